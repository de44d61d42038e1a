"""Finds every word that a corpus has in the gap of a three-word query."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import count

import numpy as np

_LENGTH = 3


class TrigramIndex:
    def __init__(self, runs: Iterable[str]) -> None:
        """Each run is words with single spaces between them."""
        numbers: dict[str, int] = defaultdict(count().__next__)
        break_number = numbers[""]
        text = np.fromiter((numbers[word] for run in runs for word in f"{run} ".split(" ")), np.int64)
        self._numbers, self._words = dict(numbers), list(numbers)
        trigrams = np.lib.stride_tricks.sliding_window_view(text, _LENGTH)
        trigrams = trigrams[(trigrams != break_number).all(axis=1)]
        may_answer = np.array([word.islower() for word in self._words])
        self._by_gap = [self._sorted_by_context(trigrams[may_answer[trigrams[:, gap]]], gap) for gap in range(_LENGTH)]

    def answers(self, left: list[str], right: list[str], most: int) -> list[str]:
        """Lower-case words, each as often as it stands there. Of more than `most`, an even sample."""
        context = [self._numbers.get(word) for word in left + right]
        if len(context) != _LENGTH - 1 or context[0] is None or context[1] is None:
            return []
        keys, answers = self._by_gap[len(left)]
        key = context[0] * len(self._words) + context[1]
        start, end = keys.searchsorted([key, key + 1])
        places = np.linspace(start, end, min(most, end - start), endpoint=False).astype(int)
        return [self._words[number] for number in answers[places]]

    def _sorted_by_context(self, trigrams: np.ndarray, gap: int) -> tuple[np.ndarray, np.ndarray]:
        first, second = np.delete(trigrams, gap, axis=1).T
        keys = first * len(self._words) + second
        order = keys.argsort(kind="stable")
        return keys[order], trigrams[order, gap]
