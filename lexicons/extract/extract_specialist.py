"""Writes the words, spelling variants, eponyms and Latin pairs of NLM's SPECIALIST Lexicon.

python lexicons/extract/extract_specialist.py --data DIR
"""

import argparse
import gzip
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from extract_terms import OUT, write

LONGEST_SHORT_WORD = 5
LEAST_DOCUMENTS = 10
NAME = re.compile(r"[A-Z][a-z]{3,}")
# The terms show that a name is a person's by a possessive, or by a hyphen to another name.
EPONYM = re.compile(rf"\b({NAME.pattern})(?:'s\b|-(?={NAME.pattern}))|(?<=[a-z]-)({NAME.pattern})\b")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    folder = parser.parse_args().data / "lexicon"
    forms = [line.split("\t") for line in lines_of(folder / "specialist-forms.tsv.gz")]
    terms = lines_of(folder / "specialist-terms.txt.gz")
    write("specialist.tsv", set(record_rows(forms)))
    write("eponyms.tsv", eponym_rows(terms))
    write("bound-pairs.tsv", bound_pair_rows(terms, free_words(forms)))


def lines_of(path: Path) -> list[str]:
    return gzip.decompress(path.read_bytes()).decode("utf8").splitlines()


def record_rows(forms: list[list[str]]) -> Iterator[str]:
    """A column for each spelling of a record, the main one first. Each holds a base and then its inflections."""
    records: dict[tuple[str, str], dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for form, _, base, main_spelling, record in forms:
        records[record, main_spelling][base or form].add(form)
    for (_, main_spelling), spellings in records.items():
        bases = sorted(spellings, key=lambda base: (base != main_spelling, base))
        yield "\t".join(" ".join([base, *sorted(spellings[base] - {base})]) for base in bases)


def eponym_rows(terms: list[str]) -> Iterator[str]:
    """An eponym, then each place where a term has it, such as `* sarcoma` or `kaplan *`."""
    eponyms = {first or second for term in terms for first, second in EPONYM.findall(term)}
    places = defaultdict(set)
    for term in terms:
        for first, second in pairwise(re.split(r"(?:'s?)?[ -]", term)):
            if first in eponyms and second.isalpha():
                places[first].add(f"* {second.lower()}")
            if second in eponyms and NAME.fullmatch(first):
                places[second].add(f"{first.lower()} *")
    return ("\t".join([name, *sorted(rest)]) for name, rest in places.items())


def free_words(forms: list[list[str]]) -> set[str]:
    """The words that stand alone. A short one that medical prose seldom has, as `spica`, may pass for a slip there."""
    counts = [line.split("\t") for line in (OUT / "word-counts.tsv").read_text(encoding="utf8").splitlines()]
    common = {form for form, *_, medical, general in counts if int(medical) + int(general) >= LEAST_DOCUMENTS}
    return {form for form, *_ in forms if len(form) > LONGEST_SHORT_WORD or form in common}


def bound_pair_rows(terms: list[str], words: set[str]) -> Iterator[str]:
    """A word, then each that follows it in a term where one of the two is no word alone, as in `fascia lata`."""
    followers = defaultdict(set)
    for term in terms:
        for pair in pairwise(re.split("[ -]", term)):
            if all(map(str.isalpha, pair)) and any(word.islower() and word not in words for word in pair):
                followers[pair[0].lower()].add(pair[1].lower())
    return ("\t".join([first, *sorted(rest)]) for first, rest in followers.items())


if __name__ == "__main__":
    main()
