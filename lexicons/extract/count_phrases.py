"""Counts which uncommon words stand between which neighbours in the medical training prose, for word search.

pip install wordfreq==3.1.1
python lexicons/extract/count_phrases.py --data DIR
"""

import argparse
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import chain
from pathlib import Path

import wordfreq
from count_words import OUT, texts_of, write

CORPORA = ("medquad-train", "pmc-trials-train")
# server/src/search/ngram-counts.ts cuts a text and names its contexts in the same way.
TOKEN = re.compile(r"[a-z0-9]+(?:['-][a-z0-9]+)*|[!-~\n]|[^\s!-~]+")
RARE_WORD = re.compile(r"[a-z]{5,}")
# The models know commoner words better than these counts do.
MOST_ZIPF = 3.5
# A pair in the name of a disease or a phenotype counts for a little more than one use.
TERM_COUNT = 1.5
# Taken from each count and added to each total, so that a context which was seldom seen says little.
DISCOUNT, UNSEEN_COUNT = 0.5, 3
LEAST_THOUSANDTHS = 4

Counts = dict[tuple[str, str], float]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    data = parser.parse_args().data
    totals: dict[str, float] = defaultdict(float)
    counts: Counts = defaultdict(float)
    documents = (document_counts(text) for corpus in CORPORA for text in texts_of(data, corpus))
    for document in chain(documents, [term_counts()]):
        for (context, word), count in document.items():
            totals[context] += count
            if is_rare(word):
                counts[context, word] += count
    write("phrases.tsv", rows(counts, totals))


def document_counts(text: str) -> Counts:
    tokens = [".", ".", *map(general_form, TOKEN.findall(text.lower())), ".", "."]
    uses = Counter((context, tokens[at]) for at in range(2, len(tokens) - 2) for context in contexts(tokens, at))
    # One article must not make its own phrases look usual.
    return {use: count**0.5 for use, count in uses.items()}


def general_form(token: str) -> str:
    if token[0].isdigit():
        return "0"
    if token == "\n":
        return "."
    return token if token.isascii() and token not in "#*" else "~"


def contexts(tokens: list[str], at: int) -> list[str]:
    far_left, left, _, right, far_right = tokens[at - 2 : at + 3]
    return [f"{left} *", f"* {right}", f"{far_left} {left} *", f"{left} * {right}", f"* {right} {far_right}"]


def term_counts() -> Counts:
    lines = (OUT / "term-pairs.tsv").read_text(encoding="utf8").splitlines()
    pairs = [(first, second) for first, *followers in map(str.split, lines) for second in followers]
    return {use: TERM_COUNT for first, second in pairs for use in ((f"{first} *", second), (f"* {second}", first))}


@cache
def is_rare(word: str) -> bool:
    return bool(RARE_WORD.fullmatch(word)) and wordfreq.zipf_frequency(word, "en") < MOST_ZIPF


def rows(counts: Counts, totals: dict[str, float]) -> Iterator[str]:
    """A context, then each word that was seen in it more than once, with its share in thousandths."""
    shares = defaultdict(list)
    for (context, word), count in counts.items():
        thousandths = round(1000 * (count - DISCOUNT) / (totals[context] + UNSEEN_COUNT))
        if count > 1 and thousandths >= LEAST_THOUSANDTHS:
            shares[context].append(f"{word} {thousandths}")
    return ("\t".join([context, *sorted(words)]) for context, words in sorted(shares.items()))


if __name__ == "__main__":
    main()
