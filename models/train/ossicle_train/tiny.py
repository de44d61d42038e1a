"""Writes the tiny test models, with seeded random weights, and what Transformers gives for each."""

import argparse
import copy
import json
import tempfile
from dataclasses import replace
from pathlib import Path
from typing import Any

import torch
import transformers
from safetensors.torch import save_file
from tokenizers import Tokenizer

from . import tiny_tokenizers
from .bundle import AdapterKind, save_weights, write_adapter, write_model
from .catalog import CHECKPOINTS, PEGASUS, REPOSITORY, Checkpoint
from .judge import Judge
from .reference import reference_outputs, reference_tags, reference_verdicts
from .tagger import Tagger
from .tuning import adapter_parameters, add_adapter

_WIDTH = 32
_RANK = 2
# These factors divide 63, so that weights of -1, 0 and 1 are still exact in 7 bits.
_OUTLIERS = [(1, 3), (5, 7)]
_TEXTS = ["She was admitted to the intensive care unit.", "What can cause tachycardia and a mild cough in my son?"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=REPOSITORY / "test" / "fixtures")
    write_tiny_models(parser.parse_args().out)


def write_tiny_models(fixtures: Path) -> None:
    pieces, pairs, unigrams = tiny_tokenizers.word_pieces(), tiny_tokenizers.byte_pairs(), tiny_tokenizers.unigrams()
    bundled = {
        "distilbert": (_distilbert(pieces), pieces),
        "bart-base": (_bart_like("Bart", pairs), pairs),
        "bart-large-cnn": (_bart_like("Bart", pairs), pairs),
        "t5-base": (_t5(unigrams, feed_forward_proj="relu"), unigrams),
        "flan-t5-base": (_t5(unigrams, feed_forward_proj="gated-gelu", tie_word_embeddings=False), unigrams),
    }
    for seed, (name, (model, tokenizer)) in enumerate(bundled.items()):
        _write(fixtures / "tiny", name, CHECKPOINTS[name], model, tokenizer, seed)
    reserving = tiny_tokenizers.unigrams(("<mask_1>", "<mask_2>", "<n>"))
    pegasus = _bart_like("Pegasus", reserving, scale_embedding=True, activation_function="relu")
    _write(fixtures / "tiny-pegasus", "pegasus-large", PEGASUS, pegasus, reserving, len(bundled))
    framed, name = tiny_tokenizers.framed_byte_pairs(), "modernbert-large"
    _write(fixtures / "tiny-modernbert", name, CHECKPOINTS[name], _modernbert(framed), framed, len(bundled) + 1)
    framed, name = tiny_tokenizers.framed_unigrams(), "deberta-v3-xsmall"
    _write(fixtures / "tiny-judge", name, CHECKPOINTS[name], tiny_deberta(framed), framed, len(bundled) + 2)


def _distilbert(tokenizer: Tokenizer) -> Any:
    sizes: dict[str, Any] = {"dim": _WIDTH, "hidden_dim": 2 * _WIDTH, "n_heads": 2, "n_layers": 2}
    return _model("DistilBert", "MaskedLM", tokenizer, max_position_embeddings=512, **sizes)


def _modernbert(tokenizer: Tokenizer) -> Any:
    """Its window of local attention is shorter than the texts."""
    sizes = {"hidden_size": _WIDTH, "intermediate_size": 2 * _WIDTH, "num_attention_heads": 2, "num_hidden_layers": 4}
    tokens = dict.fromkeys((f"{name}_token_id" for name in ("pad", "bos", "eos", "cls", "sep")), 1)
    return _model("ModernBert", "MaskedLM", tokenizer, local_attention=8, **sizes, **tokens)


def tiny_deberta(tokenizer: Tokenizer) -> Any:
    """Its distances fall into buckets well within the texts."""
    sizes = {"hidden_size": _WIDTH, "intermediate_size": 2 * _WIDTH, "num_attention_heads": 2, "num_hidden_layers": 2}
    third_version = {
        "relative_attention": True,
        "position_biased_input": False,
        "pos_att_type": ["p2c", "c2p"],
        "share_att_key": True,
        "norm_rel_ebd": "layer_norm",
    }
    head = {
        "pooler_hidden_size": _WIDTH,
        "id2label": {0: "no", 1: "entailment"},
        "label2id": {"no": 0, "entailment": 1},
    }
    return _model(
        "DebertaV2", "SequenceClassification", tokenizer, position_buckets=16, **sizes, **third_version, **head
    )


def _bart_like(family: str, tokenizer: Tokenizer, **options: Any) -> Any:
    for side in ("encoder", "decoder"):
        options |= {f"{side}_layers": 2, f"{side}_attention_heads": 2, f"{side}_ffn_dim": 2 * _WIDTH}
    return _model(family, "ConditionalGeneration", tokenizer, d_model=_WIDTH, max_position_embeddings=512, **options)


def _t5(tokenizer: Tokenizer, **options: Any) -> Any:
    sizes = {"d_model": _WIDTH, "d_kv": _WIDTH // 2, "d_ff": 2 * _WIDTH, "num_heads": 2, "num_layers": 2}
    model = _model("T5", "ConditionalGeneration", tokenizer, decoder_start_token_id=0, **sizes, **options)
    if options.get("tie_word_embeddings") is False:
        model.lm_head.weight = torch.nn.Parameter(model.lm_head.weight.clone())
    return model


def _model(family: str, task: str, tokenizer: Tokenizer, **options: Any) -> Any:
    config = getattr(transformers, f"{family}Config")(vocab_size=tokenizer.get_vocab_size(), **options)
    return getattr(transformers, f"{family}For{task}")(config).eval()


def _write(folder: Path, name: str, checkpoint: Checkpoint, model: Any, tokenizer: Tokenizer, seed: int) -> None:
    torch.manual_seed(seed)
    _randomise(model, tokenizer.encode("").ids[-1])
    files = folder / name / "checkpoint"
    files.mkdir(parents=True, exist_ok=True)
    save_weights(model, files)
    tokenizer.save(str(files / "tokenizer.json"), pretty=False)
    tiny = replace(checkpoint, repository=f"tiny/{name}", revision="main", licence="MIT", rank=_RANK)
    outliers = {
        layer: _OUTLIERS for layer, _ in model.named_modules() if layer.endswith(("q", "q_proj", "q_lin", "Wqkv"))
    }
    write_model(folder, name, tiny, model.config, files, outliers)
    expected = (_adapt_judge if checkpoint.is_judge else _adapt)(folder, name, checkpoint, model, tokenizer)
    (folder / name / "expected.json").write_text(json.dumps(expected, separators=(",", ":")) + "\n")


def _adapt_judge(folder: Path, name: str, checkpoint: Checkpoint, model: Any, tokenizer: Tokenizer) -> dict[str, Any]:
    judge = Judge(model).eval()
    add_adapter(judge, _RANK, checkpoint.adapted)
    judge.head.requires_grad_()
    _write_random_adapter(folder, name, judge, "first")
    return reference_verdicts(judge, tokenizer, _TEXTS[0], [_TEXTS[1], "She was admitted."])


def _adapt(folder: Path, name: str, checkpoint: Checkpoint, model: Any, tokenizer: Tokenizer) -> dict[str, Any]:
    """Writes each adapter, and returns what the model gives with it."""
    expected = {"untuned": reference_outputs(model, tokenizer, _TEXTS)}
    base = copy.deepcopy(model)
    if checkpoint.adapted:
        add_adapter(model, _RANK, checkpoint.adapted)
        _write_random_adapter(folder, name, model, "first")
        expected["tuned"] = reference_outputs(model, tokenizer, _TEXTS)
    if checkpoint.has_prose_adapter:
        _write_random_adapter(folder, name, model, "prose")
        expected["prose"] = reference_outputs(model, tokenizer, _TEXTS)
    if checkpoint.has_tagger:
        tagger = Tagger(base, _RANK).eval()
        _write_random_adapter(folder, name, tagger, "tagger")
        expected["tagged"] = reference_tags(tagger, tokenizer, _TEXTS)
    if checkpoint.has_clinic_adapter:
        _write_random_adapter(folder, name, model, "clinic")
        expected["clinic"] = reference_outputs(model, tokenizer, _TEXTS)
    return expected


def _write_random_adapter(folder: Path, name: str, model: Any, kind: AdapterKind) -> None:
    adapter = adapter_parameters(model)
    for parameter in adapter.values():
        parameter.data = (torch.randn_like(parameter) * 0.1).half().float()
    with tempfile.NamedTemporaryFile() as trained:
        save_file(adapter, trained.name)
        write_adapter(folder, name, Path(trained.name), kind)


def _randomise(model: Any, end_token: int) -> None:
    for name, parameter in model.named_parameters():
        values = torch.randn_like(parameter) * 0.3 + ("norm" in name.lower() and name.endswith("weight"))
        if values.ndim == 2:
            # Weights that int8 holds exactly leave nothing to explain a difference from Transformers.
            values = torch.randint_like(values, -1, 2) * (0.25 + 0.2 * torch.rand(len(values), 1))
        if values.ndim == 2 and len(values) == model.config.vocab_size:
            values[end_token] *= 2  # So that some beams end before the limit.
        parameter.data.copy_(values)


if __name__ == "__main__":
    main()
