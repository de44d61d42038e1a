"""Writes a model's part of a manifest folder: its graphs, its adapter, its weights' layout and its entry."""

import hashlib
import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal

import onnx
from onnx import numpy_helper
from safetensors.numpy import load_file, save_file
from tokenizers import Tokenizer

from .catalog import ADAPTER_GAIN, Checkpoint
from .graph import bart, deberta, distilbert, modernbert, t5
from .graph.builder import Blueprint
from .graph.weights import Outliers, WeightLayout
from .tagger import TAGGER_LAYERS
from .word_starts import irregular_word_starts

CHECKPOINT_FILES = ("model.safetensors", "tokenizer.json")
AdapterKind = Literal["first", "prose", "clinic", "tagger"]
_BUILDERS = {
    "distilbert": distilbert.build,
    "modernbert": modernbert.build,
    "deberta-v2": deberta.build,
    "bart": bart.build,
    "pegasus": bart.build,
    "t5": t5.build,
}
# T5 has no limit of its own, but was trained on inputs of this length.
_T5_WINDOW = 512
_WINDOWS = {"modernbert": modernbert.WINDOW}


def write_model(
    folder: Path, name: str, checkpoint: Checkpoint, config: Any, files: Path, outliers: Mapping[str, Outliers]
) -> None:
    """`files` holds the checkpoint's files."""
    (folder / name).mkdir(parents=True, exist_ok=True)
    layout = WeightLayout(files / "model.safetensors")
    for arithmetic in ("int8", "float32"):
        blueprint = Blueprint(
            config,
            layout,
            checkpoint.adapted,
            outliers,
            multiplies_in_int8=arithmetic == "int8",
            further_adapters=["prose"] * checkpoint.has_prose_adapter + ["clinic"] * checkpoint.has_clinic_adapter,
            rank=checkpoint.rank,
            tagged=TAGGER_LAYERS if checkpoint.has_tagger else (),
        )
        for part, graph in _BUILDERS[config.model_type](blueprint).items():
            (folder / name / f"{part}.{arithmetic}.onnx").write_bytes(graph.SerializeToString())
    (folder / name / "layout.json").write_text(json.dumps(layout.describe(), separators=(",", ":")) + "\n")
    tokenizer = Tokenizer.from_file(str(files / "tokenizer.json"))
    if checkpoint.group == "search":
        starts = json.dumps(irregular_word_starts(tokenizer), separators=(",", ":"))
        (folder / name / "word-starts.json").write_text(starts + "\n")
    entry = {
        "name": name,
        "group": checkpoint.group,
        "architecture": config.model_type,
        **({"replaces": checkpoint.replaces} if checkpoint.replaces else {}),
        "repository": checkpoint.repository,
        "revision": checkpoint.revision,
        "licence": checkpoint.licence,
        "files": {file: _pin(files / file) for file in CHECKPOINT_FILES},
        "weights": {"bytes": layout.size, "sha256": layout.sha256()},
        "window": _WINDOWS.get(config.model_type) or getattr(config, "max_position_embeddings", _T5_WINDOW),
        **_special_tokens(config, tokenizer),
        "prompts": {"question": checkpoint.question_prompt, "prose": checkpoint.prose_prompt},
        **({"hasProseAdapter": True} if checkpoint.has_prose_adapter else {}),
        **({"hasClinicAdapter": True} if checkpoint.has_clinic_adapter else {}),
        **({"hasTagger": True} if checkpoint.has_tagger else {}),
        **({"isJudge": True} if checkpoint.is_judge else {}),
        **({} if checkpoint.adapted else {"hasAdapter": False}),
        **({"isOptional": True} if checkpoint.is_optional else {}),
    }
    manifest = folder / "manifest.json"
    models = {each["name"]: each for each in json.loads(manifest.read_text())["models"]} if manifest.exists() else {}
    manifest.write_text(json.dumps({"format": 1, "models": list((models | {name: entry}).values())}, indent=2) + "\n")


def write_adapter(folder: Path, name: str, trained: Path, kind: AdapterKind = "first") -> None:
    """An ONNX model with tensors and no nodes. Appended to a graph's bytes, it completes that graph."""
    adapter = onnx.ModelProto()
    for key, values in load_file(trained).items():
        layer, _, half = key.partition(".lora_")
        suffix, gain = {"A": (".down", 1), "B": (".up", ADAPTER_GAIN), "": ("", 1)}[half[:1]]
        tensor = ("" if kind == "first" else f"{kind}.") + layer + suffix
        adapter.graph.initializer.append(numpy_helper.from_array((values.T * gain).astype("float16"), tensor))
    file = "adapter.onnx" if kind == "first" else f"{kind}-adapter.onnx"
    (folder / name / file).write_bytes(adapter.SerializeToString())


def save_weights(model: Any, files: Path) -> None:
    """Saves a model as a checkpoint. Of the names of a shared tensor, the first is kept."""
    tensors = dict(model.named_parameters()) | {
        name: buffer for name, buffer in model.named_buffers() if name == "final_logits_bias"
    }
    save_file({name: tensor.detach().numpy() for name, tensor in tensors.items()}, files / "model.safetensors")


def decoder_start(config: Any) -> list[int]:
    if not config.is_encoder_decoder:
        return []
    return [config.decoder_start_token_id, *([config.bos_token_id] if config.model_type == "bart" else [])]


def _special_tokens(config: Any, tokenizer: Tokenizer) -> dict[str, Any]:
    mask = tokenizer.token_to_id("<mask>" if config.is_encoder_decoder else "[MASK]")
    return {
        "decoderStart": decoder_start(config),
        "endToken": tokenizer.encode("").ids[-1],
        **({} if mask is None else {"maskToken": mask}),
    }


def _pin(path: Path) -> dict[str, Any]:
    with path.open("rb") as file:
        return {"bytes": path.stat().st_size, "sha256": hashlib.file_digest(file, "sha256").hexdigest()}
