"""Which token starts a word, where that cannot be told from the vocabulary alone."""

from collections import defaultdict

from tokenizers import Tokenizer

from .catalog import REPOSITORY

_WORD_COUNTS = REPOSITORY / "lexicons" / "extracted" / "word-counts.tsv"
_WORD_START = "Ġ"


def irregular_word_starts(tokenizer: Tokenizer) -> dict[str, list[str]]:
    """Byte pairs start a third of long words with less than the longest token that fits: `t`, `achy`, `card`, `ia`."""
    vocabulary = tokenizer.get_vocab()
    rows = (line.partition("\t")[0] for line in _WORD_COUNTS.read_text(encoding="utf-8").splitlines())
    irregular = defaultdict(list)
    for word in (word for word in rows if word.isascii() and word.isalpha() and word.islower()):
        first = tokenizer.encode(f" {word}", add_special_tokens=False).tokens[0]
        spelt = _WORD_START + word
        has_longer = any(spelt[:end] in vocabulary for end in range(len(first) + 1, len(spelt) + 1))
        if has_longer and len(first) > 1:
            irregular[first.removeprefix(_WORD_START)].append(word)
    return irregular
