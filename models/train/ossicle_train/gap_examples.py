"""Encodes a query for each search model, just as server/src/search/ does."""

from dataclasses import dataclass, field
from typing import Any

from .gaps import Query
from .ngrams import RankedQuery


@dataclass(frozen=True)
class Example:
    source: list[int]
    # The decoder's input. A masked model has none.
    target: list[int]
    # The token to predict, by position in the last of the two that the model has.
    labels: dict[int, int]
    # Tokens that are as right as the only label, and share its loss.
    others: list[int] = field(default_factory=list)


def masked_example(tokenizer: Any, query: Query) -> Example:
    """One mask stands for a whole word, and predicts its first piece."""
    source = [tokenizer.cls_token_id]
    labels: dict[int, int] = {}
    for part, answer in zip(query.parts, query.answers, strict=False):
        source += _encode(tokenizer, part)
        labels[len(source)] = _encode(tokenizer, answer)[0]
        source.append(tokenizer.mask_token_id)
    source += [*_encode(tokenizer, query.parts[-1]), tokenizer.sep_token_id]
    return Example(source, [], labels, [_encode(tokenizer, word)[0] for word in query.others])


def denoising_example(tokenizer: Any, query: Query) -> Example:
    """The decoder is given the text, and predicts each answer's pieces and the token that ends it."""
    source = [tokenizer.bos_token_id]
    target = [tokenizer.eos_token_id, tokenizer.bos_token_id]
    positions: list[int] = []
    parts = [f" {query.parts[0]}", *query.parts[1:]]
    for part, answer in zip(parts, query.answers, strict=False):
        before, pieces = _encode(tokenizer, part.rstrip(" ")), _encode(tokenizer, f" {answer}")
        source += [*before, tokenizer.mask_token_id]
        target += before
        positions += range(len(target) - 1, len(target) + len(pieces))
        target += pieces
    rest = [*_encode(tokenizer, parts[-1]), tokenizer.eos_token_id]
    target.append(rest[0])
    return Example(source + rest, target[:-1], {position: target[position + 1] for position in positions})


def infilling_example(tokenizer: Any, ranked: RankedQuery) -> Example:
    """The paper's recipe: the decoder writes the answers alone, best first."""
    source = denoising_example(tokenizer, Query(ranked.query.split("*"), ranked.answers[:1])).source
    answers = _encode(tokenizer, " " + " ".join(ranked.answers))
    target = [tokenizer.eos_token_id, tokenizer.bos_token_id, *answers, tokenizer.eos_token_id]
    return Example(source, target[:-1], dict(enumerate(target[1:])))


def _encode(tokenizer: Any, text: str) -> list[int]:
    return list(tokenizer.backend_tokenizer.encode(text, add_special_tokens=False).ids)
