"""Reads JSON Lines."""

import gzip
import json
import subprocess
from pathlib import Path
from typing import Any

from .catalog import REPOSITORY


def read_rows(path: Path) -> list[dict[str, Any]]:
    opener = gzip.open if path.suffix == ".gz" else open
    with opener(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def prepared_rows(script: str, *arguments: str) -> list[dict[str, Any]]:
    """The rows that a script in examples/ prints. It prepares each text with the product's own code."""
    path = REPOSITORY / "models" / "train" / "examples" / f"{script}.ts"
    command = [str(REPOSITORY / "node_modules" / ".bin" / "tsx"), str(path), *arguments]
    printed = subprocess.run(command, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout
    return [json.loads(line) for line in printed.strip().split("\n")]
