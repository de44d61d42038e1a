"""Copies wordfreq's commonest words of the other languages that are written in Latin letters.

pip install wordfreq==3.1.1
python lexicons/extract/extract_languages.py
"""

from collections.abc import Iterator

import wordfreq
from count_words import write

# The least Zipf frequency that is taken. Languages that share many words with English need more of their own.
LEAST_ZIPF = dict.fromkeys(["es", "fr", "de", "it", "pt", "nl"], 3.5) | dict.fromkeys(
    ["ca", "cs", "da", "fi", "fil", "hu", "id", "nb", "pl", "ro", "sh", "sv", "tr", "vi"], 4.4
)


def main() -> None:
    write("other-languages.tsv", (row for language in LEAST_ZIPF for row in rows(language)))


def rows(language: str) -> Iterator[str]:
    """A language, a Zipf frequency, and the words that have it."""
    bands = wordfreq.get_frequency_list(language, "small")
    for start in range(0, len(bands), 10):
        zipf = 9 - start / 100
        words = [word for band in bands[start : start + 10] for word in band if word.isalpha() and len(word) > 1]
        if words and zipf > LEAST_ZIPF[language]:
            yield "\t".join([language, f"{zipf:.1f}", *words])


if __name__ == "__main__":
    main()
