"""What Transformers gives for a model, for the TypeScript tests to compare with."""

from typing import Any

import torch
from tokenizers import Tokenizer
from transformers import GenerationConfig

from .bundle import decoder_start
from .judge import lay_out

_BEAM_SETTINGS: list[dict[str, Any]] = [
    {"beams": 4, "maxTokens": 16, "minTokens": 0, "lengthPenalty": 1.0, "noRepeatNgram": 0},
    {"beams": 3, "maxTokens": 24, "minTokens": 4, "lengthPenalty": 0.5, "noRepeatNgram": 2},
]
_TOKENS_COMPARED = 24


@torch.no_grad()
def reference_outputs(model: Any, tokenizer: Tokenizer, texts: list[str]) -> list[dict[str, Any]]:
    return [_reference_output(model, tokenizer, text) for text in texts]


@torch.no_grad()
def reference_tags(tagger: Any, tokenizer: Tokenizer, texts: list[str]) -> list[dict[str, Any]]:
    """Each token's logits, less those of the end token."""
    framed = [torch.tensor([tokenizer.encode(text).ids]) for text in texts]
    logits = [tagger(tokens, torch.ones_like(tokens))[0, :-1].double().round(decimals=4) for tokens in framed]
    return [{"text": text, "logits": each.tolist()} for text, each in zip(texts, logits, strict=True)]


@torch.no_grad()
def reference_verdicts(model: Any, tokenizer: Tokenizer, text: str, drafts: list[str]) -> dict[str, Any]:
    """Each draft's logits."""
    logits = model(lay_out(tokenizer, text, drafts)).double().round(decimals=4)
    return {"text": text, "drafts": drafts, "logits": logits.tolist()}


def _reference_output(model: Any, tokenizer: Tokenizer, text: str) -> dict[str, Any]:
    """Log probabilities at each of the text's tokens: read by a masked model, or fed to a decoder."""
    framed = torch.tensor([tokenizer.encode(text).ids])
    tokens = tokenizer.encode(text, add_special_tokens=False).ids
    start = decoder_start(model.config)
    if start:
        logits = model(framed, decoder_input_ids=torch.tensor([start + tokens])).logits[0, len(start) :]
    else:
        logits = model(framed).logits[0, 1:-1]
    compared = logits.log_softmax(-1)[:, :_TOKENS_COMPARED].double().round(decimals=4)
    searches = [settings | {"results": _search(model, framed, settings)} for settings in _BEAM_SETTINGS if start]
    return {"text": text, "tokens": tokens, "logProbabilities": compared.tolist(), "searches": searches}


def _search(model: Any, framed: torch.Tensor, settings: dict[str, Any]) -> list[dict[str, Any]]:
    start, end = decoder_start(model.config), int(framed[0, -1])
    # A checkpoint's own settings, such as BART-large-CNN's 56 tokens at least, must not apply.
    model.generation_config = GenerationConfig(  # type: ignore[no-untyped-call]
        decoder_start_token_id=start[0], eos_token_id=end, pad_token_id=end
    )
    output = model.generate(
        framed,
        attention_mask=torch.ones_like(framed),
        decoder_input_ids=torch.tensor([start]),
        num_beams=settings["beams"],
        num_return_sequences=settings["beams"],
        max_new_tokens=settings["maxTokens"],
        min_new_tokens=settings["minTokens"],
        length_penalty=settings["lengthPenalty"],
        no_repeat_ngram_size=settings["noRepeatNgram"],
        early_stopping=False,
        return_dict_in_generate=True,
        output_scores=True,
    )
    sequences = [[*sequence[len(start) :], end] for sequence in output.sequences.tolist()]
    return [
        {"tokens": sequence[: sequence.index(end)], "score": round(score, 4)}
        for sequence, score in zip(sequences, output.sequences_scores.tolist(), strict=True)
    ]
