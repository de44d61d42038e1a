"""The prose that the summarizers learn from: a text's key sentences, with its summary."""

from pathlib import Path

from .questions import Summarized
from .rows import prepared_rows

PROSE_SETS = ("conclusions", "written")


def read_prose(data: Path, sets: list[str]) -> list[Summarized]:
    return [Summarized(row["text"], [row["summary"]]) for row in prepared_rows("prose", str(data), *sets)]
