"""Writes what Python's tokenizers and Transformers give for the real checkpoints, for test/models to compare with."""

import json
from typing import Any

import torch

from .bundle import decoder_start
from .catalog import CHECKPOINTS, REPOSITORY, Checkpoint
from .tuning import load_base_model, load_tokenizer

_HARD_TEXTS = [
    "Sj\u00f6gren's and Sjo\u0308gren\u2019s, Ménière, naïve, Behçet, Ångström, Œdema",
    "5 \u00b5g/kg, 75 mg/m\u00b2, 37.5 °C, p<0.05, ≥ 3 ± ½, \u03b2-blocker, TNF-\u03b1, Lipitor\u00ae\u2122",
    "no\u00a0break\u2009thin\u202fnarrow\u3000wide\ttab\nline\r\nend",
    "  two  spaces   and one at each end ",
    "zero\u200bwidth soft\u00adhyphen \ufb01brosis \ufeffmark non\u200cjoiner",
    "\u201cquoted\u201d \u2014 dash\u2013range\u2026 \U0001f642 \u5fc3\u810f \u0441\u0435\u0440\u0434\u0446\u0435",
    "doesn't  I'M HbA1c 120/80 q.i.d. (n=12)",
]
_SOURCE = (
    "A man of 60 came in with chest pain and shortness of breath. His troponin was raised, and he was given aspirin."
)
_MASK_EVERY = 3
_WRITTEN = "A man with chest pain was given aspirin."


def main() -> None:
    expected = {name: _reference(checkpoint) for name, checkpoint in CHECKPOINTS.items()}
    (REPOSITORY / "test" / "models" / "expected.json").write_text(json.dumps(expected, separators=(",", ":")) + "\n")


@torch.no_grad()
def _reference(checkpoint: Checkpoint) -> dict[str, Any]:
    """The untuned model's likeliest token, and its probability, at each token of a text."""
    tokenizer = load_tokenizer(checkpoint)
    if checkpoint.is_judge:
        return {"tokenized": {text: tokenizer.encode(text, add_special_tokens=False).ids for text in _HARD_TEXTS}}
    model = load_base_model(checkpoint)
    framed = torch.tensor([tokenizer.encode(_SOURCE).ids])
    if model.config.model_type == "modernbert":
        # It learnt to predict at masks alone. Elsewhere a rounding can turn its output over.
        framed[0, 2:-1:_MASK_EVERY] = tokenizer.get_vocab()["[MASK]"]
    source, written, *hard = (
        tokenizer.encode(text, add_special_tokens=False).ids for text in [_SOURCE, _WRITTEN, *_HARD_TEXTS]
    )
    if start := decoder_start(model.config):
        logits = model(framed, decoder_input_ids=torch.tensor([start + written])).logits[0, len(start) :]
    else:
        source, logits = framed[0, 1:-1].tolist(), model(framed).logits[0, 1:-1]
    probabilities, tokens = logits.softmax(-1).max(-1)
    return {
        "tokenized": dict(zip(_HARD_TEXTS, hard, strict=True)),
        "source": source,
        "written": written,
        "likeliest": tokens.tolist(),
        "probabilities": probabilities.double().round(decimals=3).tolist(),
    }


if __name__ == "__main__":
    main()
