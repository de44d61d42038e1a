"""Ranked answers from the Netspeak sample, for the paper's infilling recipe."""

import gzip
import zlib
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

# The paper keeps Netspeak's top 30.
_ANSWERS_KEPT = 30


@dataclass(frozen=True)
class RankedQuery:
    query: str
    answers: list[str]


def ranked_training_queries(data: Path) -> list[RankedQuery]:
    counts: dict[str, list[tuple[int, str]]] = defaultdict(list)
    with gzip.open(data / "ngrams" / "netspeak-sample.tsv.gz", "rt", encoding="utf-8") as lines:
        for line in lines:
            phrase, count = line.rstrip("\n").split("\t")
            words = phrase.split(" ")
            if len(words) < 3 or not all(word.isalpha() for word in words) or is_held_out(phrase):
                continue
            for index, word in enumerate(words):
                if word.islower():
                    counts[" ".join([*words[:index], "*", *words[index + 1 :]])].append((int(count), word))
    return [
        RankedQuery(query, [word for _, word in sorted(answers, reverse=True)[:_ANSWERS_KEPT]])
        for query, answers in counts.items()
    ]


def is_held_out(phrase: str) -> bool:
    """A fifth of the sample, by first word, is kept for the benchmark, which uses the same rule."""
    return zlib.crc32(phrase.split(" ")[0].lower().encode()) % 5 == 0
