"""Turns prose into word-search queries: sentences and n-grams with some words taken out."""

import random
import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from .catalog import LABELS
from .rows import read_rows
from .trigrams import TrigramIndex

_SENTENCE_END = re.compile(r"(?<=[a-z0-9)\]%][.?!])\s+(?:- )?(?=[A-Z])|\n+(?:- )?")
_WORD = re.compile(r"(?<![^\s(\"“])[A-Za-z]+(?![^\s,.;:?!)\"”])")
_ALPHABETIC_RUN = re.compile(r"(?<!\S)[A-Za-z]+(?: [A-Za-z]+){2,}(?![^\s,.;:?!])")

# Several gaps in a sentence teach more for the same pass through the model.
_WORDS_PER_GAP = 7
# Writers seldom search for "the", so a word of five letters or more is this much likelier to be taken out.
_LONG_WORD_WEIGHT = 5
# A word that the model spells in pieces is the kind that it knows least, and that medical writers want most.
_SPLIT_WORD_WEIGHT = 12
_NGRAM_LENGTHS = (3, 3, 3, 4, 5, 5, 5, 6, 7, 9)
_MOST_OTHER_ANSWERS = 200


@dataclass(frozen=True)
class Query:
    """`answers[i]` stands between `parts[i]` and `parts[i + 1]`."""

    parts: list[str]
    answers: list[str]
    # What other texts have in a query's only gap. One pass through the model then teaches them all.
    others: list[str] = field(default_factory=list)


class Corpus:
    def __init__(self, data: Path, seed: int) -> None:
        self._random = random.Random(seed)
        prose = data / "prose"
        self._wikipedia = _sentences(prose / "wikipedia-train.jsonl.gz")
        self._sources = [
            (self._wikipedia, 0.31),
            (_sentences(prose / "pmc-trials-train.jsonl.gz"), 0.52),
            (_sentences(prose / "medquad-train.jsonl.gz"), 0.10),
            (_sentences(LABELS / "everyday.jsonl"), 0.07),
        ]
        counts = Counter(word for source, _ in self._sources for text in source[::4] for word in text.split()[1:])
        self._common_words = {word for word, count in counts.items() if count > 3 * counts[word.capitalize()]}

    def sentence_queries(self, is_split: Callable[[str], bool]) -> Iterator[Query]:
        """Whole sentences, and some that stop at a gap, as they do while they are typed."""
        sources, weights = zip(*self._sources, strict=True)
        while True:
            source = self._random.choices(sources, weights)[0]
            index = self._random.randrange(len(source))
            text = source[index]
            if self._random.random() < 0.05:
                text = f"{source[index - 1]} {text}"
            spans = self._answer_spans(text)
            if not spans:
                continue
            span_weights = [_weight_as_answer(text[start:end].lower(), is_split) for start, end in spans]
            gap_count = max(1, round(text.count(" ") / _WORDS_PER_GAP))
            gaps = sorted(set(self._random.choices(spans, span_weights, k=gap_count)))
            if self._random.random() < 0.08:
                text = text[: gaps[-1][1]]
            yield _cut(text, gaps)

    def ngram_queries(self, masked_share: float = 0) -> Iterator[Query]:
        """Runs of alphabetic words, as in the paper: one gap each, or `masked_share` of the words if that is more."""
        sources, weights = zip(*self._sources, strict=True)
        while True:
            source = self._wikipedia if self._random.random() < 0.75 else self._random.choices(sources, weights)[0]
            length = self._random.choice(_NGRAM_LENGTHS)
            runs = [run.split(" ") for run in _ALPHABETIC_RUN.findall(self._random.choice(source))]
            windows = [run[start : start + length] for run in runs for start in range(len(run) - length + 1)]
            if not windows:
                continue
            text = " ".join(self._random.choice(windows))
            spans = [match.span() for match in _WORD.finditer(text) if match[0].islower()]
            gap_count = max(1, round(length * masked_share))
            if len(spans) >= gap_count:
                yield _cut(text, sorted(self._random.sample(spans, gap_count)))

    def with_other_answers(self, query: Query) -> Query:
        if len(query.answers) > 1:
            return query
        left, right = (part.split() for part in query.parts)
        return replace(query, others=self._trigrams.answers(left, right, _MOST_OTHER_ANSWERS))

    @cached_property
    def _trigrams(self) -> TrigramIndex:
        return TrigramIndex(run for text in self._wikipedia for run in _ALPHABETIC_RUN.findall(text))

    def _answer_spans(self, text: str) -> list[tuple[int, int]]:
        """Names and numbers are never answers, so that a model cannot be searched for them."""
        return [
            match.span()
            for match in _WORD.finditer(text)
            if match[0].islower() or (match.start() == 0 and match[0].lower() in self._common_words)
        ]


def _weight_as_answer(word: str, is_split: Callable[[str], bool]) -> int:
    if len(word) < 5:
        return 1
    return _SPLIT_WORD_WEIGHT if is_split(word) else _LONG_WORD_WEIGHT


def _sentences(path: Path) -> list[str]:
    pieces = (" ".join(piece.split()) for row in read_rows(path) for piece in _SENTENCE_END.split(row["text"]))
    return list(dict.fromkeys(piece for piece in pieces if _is_prose(piece)))


def _is_prose(text: str) -> bool:
    return (
        5 <= text.count(" ") < 40
        and text[0].isupper()
        and text[-1] in ".?!"
        and sum(map(str.isalpha, text)) > 0.72 * len(text)
    )


def _cut(text: str, gaps: list[tuple[int, int]]) -> Query:
    starts = [0, *(end for _, end in gaps)]
    ends = [*(start for start, _ in gaps), len(text)]
    parts = [text[start:end] for start, end in zip(starts, ends, strict=True)]
    return Query(parts, [text[start:end].lower() for start, end in gaps])
