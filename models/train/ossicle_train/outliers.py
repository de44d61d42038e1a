"""Finds the input features that would take up the whole range of int8, as SmoothQuant does (Xiao et al. 2023)."""

import json
from functools import partial
from pathlib import Path
from typing import Any

import torch
from tokenizers import Tokenizer

from .bundle import decoder_start
from .catalog import LABELS
from .graph.builder import WIDE_LAYERS
from .graph.weights import Outliers
from .rows import read_rows

_TEXTS = 12
_LARGEST_FACTOR = 255


def read_outliers(layout: Path) -> dict[str, Outliers]:
    """By layer, as a model's layout.json has them. An embedding table that is multiplied by is the output layer."""
    products = [each for each in json.loads(layout.read_text())["tensors"] if each["form"] == "product"]
    outliers: dict[str, Outliers] = {}
    for each in products:
        layer = each["tensor"].removesuffix(".weight")
        names = ["lm_head"] if layer.endswith(("shared", "embed_tokens")) else [layer, f"model.{layer}"]
        if layer.endswith("word_embeddings"):
            names = ["vocab_projector"]
        if layer.endswith("tok_embeddings"):
            names = ["decoder"]
        outliers |= dict.fromkeys(names, each["outliers"])
    return outliers


@torch.no_grad()
def find_outliers(model: Any, tokenizer: Tokenizer) -> dict[str, Outliers]:
    """By layer. The input and the weights each take half of a feature's excess over the median one."""
    peaks: dict[str, torch.Tensor] = {}

    def record(name: str, _: Any, inputs: tuple[torch.Tensor]) -> None:
        peak = inputs[0].abs().flatten(0, -2).amax(0)
        peaks[name] = torch.maximum(peak, peaks.get(name, peak))

    hooks = [
        layer.register_forward_pre_hook(partial(record, name))
        for name, layer in model.named_modules()
        if isinstance(layer, torch.nn.Linear) and not name.endswith(WIDE_LAYERS)
    ]
    start = decoder_start(model.config)
    for row in read_rows(LABELS / "written-questions.jsonl")[:_TEXTS]:
        source = tokenizer.encode(row["question"]).ids[: getattr(model.config, "max_position_embeddings", None)]
        target = start + tokenizer.encode(row["summary"], add_special_tokens=False).ids
        model(torch.tensor([source]), **({"decoder_input_ids": torch.tensor([target])} if start else {}))
    for hook in hooks:
        hook.remove()
    factors = {name: (peak / peak.median()).sqrt().round().clamp(1, _LARGEST_FACTOR) for name, peak in peaks.items()}
    return {
        name: [(column, int(factor)) for column, factor in enumerate(each.tolist()) if factor > 1]
        for name, each in factors.items()
    }
