"""Counts words and pairs of words in the training prose, and copies wordfreq's English frequencies.

pip install wordfreq==3.1.1
python lexicons/extract/count_words.py --data DIR
"""

import argparse
import gzip
import json
import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import Path

import wordfreq

OUT = Path(__file__).parent.parent / "extracted"
TOKEN = re.compile(r"\w+(?:'\w+)*|[^\w\s]|\n")
WORD = re.compile(r"[^\W\d_]+(?:'[a-z]+)?")
PLAIN = re.compile(r"[a-z]+(?:'[a-z]+)?")
CORPORA = ("medquad-train", "pmc-trials-train", "wikipedia-train")
# Rarer words and pairs say little, and would double the size of the files.
LEAST_ZIPF = 1.2
LEAST_PAIR_COUNT = 3
LEAST_RARE_PAIR_ASSOCIATION = 3.0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    data = parser.parse_args().data
    counts: list[Counter[str]] = [Counter() for _ in CORPORA]
    documents: list[Counter[str]] = [Counter() for _ in CORPORA]
    forms: Counter[str] = Counter()
    pairs: Counter[tuple[str, str]] = Counter()
    medical_pairs: Counter[tuple[str, str]] = Counter()
    for index, corpus in enumerate(CORPORA):
        for tokens in map(TOKEN.findall, texts_of(data, corpus)):
            lower = [token.lower() for token in tokens]
            # One article on a rare subject must not make its words look common.
            counts[index].update({word: round(count**0.8) for word, count in Counter(lower).items()})
            documents[index].update(set(lower))
            # A capital says something of the word only inside a sentence.
            forms.update({token for before, token in pairwise(tokens) if before not in '.?!:"\n-'})
            (pairs if corpus.startswith("wikipedia") else medical_pairs).update(pairwise(lower))
    write("word-counts.tsv", word_rows(counts, documents, forms))
    # Medical prose counts twice: it is what our users write.
    write("word-pairs.tsv", pair_rows(pairs + medical_pairs + medical_pairs, pairs + medical_pairs))
    write("wordfreq.tsv", wordfreq_rows())


def texts_of(data: Path, corpus: str) -> Iterator[str]:
    with gzip.open(data / "prose" / f"{corpus}.jsonl.gz", "rt", encoding="utf8") as file:
        for line in file:
            yield json.loads(line)["text"].replace("\u2019", "'")


def word_rows(counts: list[Counter[str]], documents: list[Counter[str]], forms: Counter[str]) -> Iterator[str]:
    """The usual form of a word, its count in each corpus, and how many medical and other documents have it."""
    usual: dict[str, str] = {}
    for form, _ in sorted(forms.items(), key=lambda row: (-row[1] * (4 if row[0].islower() else 1), row[0])):
        usual.setdefault(form.lower(), form)
    for word in sorted(usual):
        medical, general = documents[0][word] + documents[1][word], documents[2][word]
        if WORD.fullmatch(word) and (medical > 0 or general > 1):
            yield "\t".join(map(str, [usual[word], *(count[word] for count in counts), medical, general]))


def pair_rows(weights: Counter[tuple[str, str]], counts: Counter[tuple[str, str]]) -> Iterator[str]:
    """A word, then each word that follows it with their pointwise mutual information, in half nats."""
    totals: Counter[str] = Counter()
    for (first, _), weight in weights.items():
        totals[first] += weight
    size = totals.total()
    followers = defaultdict(list)
    for (first, second), count in counts.items():
        if count >= LEAST_PAIR_COUNT and totals[second] and PLAIN.fullmatch(first) and PLAIN.fullmatch(second):
            expected = totals[first] * totals[second] / size
            association = math.log(weights[first, second] * (1 - 1 / count) / expected)
            if count > LEAST_PAIR_COUNT or association > LEAST_RARE_PAIR_ASSOCIATION:
                followers[first].append(f"{second} {round(2 * association)}")
    return ("\t".join([first, *sorted(rest)]) for first, rest in sorted(followers.items()))


def wordfreq_rows() -> Iterator[str]:
    """A Zipf frequency, then the words that have it."""
    for centibels, words in enumerate(wordfreq.get_frequency_list("en", "large")):
        zipf = 9 - centibels / 100
        if zipf >= LEAST_ZIPF and (plain := [word for word in words if PLAIN.fullmatch(word)]):
            yield "\t".join([f"{zipf:.2f}", *plain])


def write(name: str, rows: Iterable[str]) -> None:
    (OUT / name).write_text("".join(f"{row}\n" for row in rows), encoding="utf8")


if __name__ == "__main__":
    main()
