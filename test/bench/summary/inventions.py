"""Lists the drugs and numbers that summaries have and their text lacks. Answers each JSON line with another.

It is a second opinion on the product's filter, so it is plain on purpose and shares no code with it. Drugs are found by
drug-named-entity-recognition, whose names are also among the lexicon's sources.
"""

import json
import re
import sys
from itertools import pairwise

from drug_named_entity_recognition import find_drugs

_SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NUMBER_WORDS = (
    {word: value for value, word in enumerate(f"{_SMALL} seventeen eighteen nineteen".split())}
    | {word: 20 + 10 * index for index, word in enumerate(_TENS.split())}
    | {"hundred": 100, "thousand": 1000, "twice": 2, "ii": 2, "iii": 3}
)
_DOSE = re.compile(r"(\d*\.?\d+)[ -]?(mg|mcg|g|ml|iu)s?\b")
_UNIT_SPELLINGS = {"µg": "mcg", "μg": "mcg", "microgram": "mcg", "milligram": "mg", "gram": "g"}


def main() -> None:
    for line in sys.stdin:
        request = json.loads(line)
        print(json.dumps([invented(request["text"], summary) for summary in request["summaries"]]), flush=True)


def invented(text: str, summary: str) -> list[str]:
    text, summary = _normalize(text), _normalize(summary)
    tokens = re.findall(r"\w+", summary)
    stated = set(re.findall(r"\w+", text)) | set(re.findall(r"[a-z]+", text))
    names = [tokens[start:end] for _, start, end in find_drugs(tokens)]
    drugs = {
        " ".join(name)
        for name in names
        if not all({word, f"{word}s", word.removesuffix("s")} & stated for word in name)
    }
    # As a word, "one" is too often a pronoun to count against a summary.
    numbers = _numbers(re.sub(r"\bone\b", "", summary)) - _numbers(text)
    doses = set(_DOSE.findall(summary)) - set(_DOSE.findall(text))
    return sorted(drugs | {f"{number:g}" for number in numbers} | {" ".join(dose) for dose in doses})


def _normalize(text: str) -> str:
    text = re.sub(r"(?<=\d),(?=\d{3}\b)", "", text.lower())
    for spelling, unit in _UNIT_SPELLINGS.items():
        text = re.sub(rf"(?<![a-z]){spelling}(?=s?\b)", unit, text)
    return text


def _numbers(text: str) -> set[float]:
    words = re.findall(r"[a-z]+", text)
    values = [_NUMBER_WORDS.get(word, -1) for word in words]
    compounds = {tens + unit for tens, unit in pairwise(values) if tens >= 20 and 0 < unit < 10}
    digits = {float(number) for number in re.findall(r"\d+(?:\.\d+)?|(?<![\w.])\.\d+", text)}
    return digits | compounds | {value for value in values if value >= 0}


if __name__ == "__main__":
    main()
