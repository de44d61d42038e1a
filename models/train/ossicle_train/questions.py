"""The questions that the summarizers learn from, each with all of its summaries."""

import re
import subprocess
from dataclasses import dataclass, replace
from pathlib import Path

from .catalog import LABELS, REPOSITORY
from .rows import read_rows

SETS = ("meqsum", "written", "library", "messages", "validation", "rqe")
DEFAULT_SETS = ("meqsum", "written")

# The validation set is small, and the closest to what experts write.
_VALIDATION_REPEATS = 2
# No other set teaches a model to keep two requests apart.
_MESSAGE_REPEATS = 3
# As in server/src/summary/clinic-message.ts.
_TO_A_CLINIC = "Patient portal: "
_MARK = re.compile(r"\[\[\w!?\|(.*?)\]\]")


@dataclass(frozen=True)
class Summarized:
    text: str
    summaries: list[str]


def read_questions(data: Path, sets: list[str]) -> list[Summarized]:
    folder = data / "summaries"
    paths = {
        "written": [LABELS / "written-questions.jsonl"],
        "validation": [folder / "mediqa-validation.jsonl"] * _VALIDATION_REPEATS,
        "rqe": [folder / "rqe-clinical.jsonl"],
    }
    rows = [row for name in sets for path in paths.get(name, []) for row in read_rows(path)]
    questions = [Summarized(row["question"], [row["summary"]]) for row in rows]
    if "library" in sets:
        for row in read_rows(LABELS / "written-library.jsonl"):
            questions.append(Summarized(_MARK.sub(r"\1", row["marked"]), row["summaries"]))
    if "messages" in sets:
        for row in read_rows(LABELS / "written-messages.jsonl") * _MESSAGE_REPEATS:
            questions.append(Summarized(_TO_A_CLINIC + _MARK.sub(r"\1", row["marked"]), [row["summary"]]))
    if "meqsum" in sets:
        # MeQSum's own summaries teach boilerplate, so its questions are paired with two other wordings.
        wordings = [
            {row["id"]: row["summary"] for row in read_rows(path)}
            for path in (folder / "meqsum-restyled.jsonl", LABELS / "meqsum-reworded.jsonl")
        ]
        for row in read_rows(folder / "meqsum.jsonl"):
            questions.append(Summarized(row["question"], [wording[row["id"]] for wording in wordings]))
    return _corrected(questions)


def _corrected(questions: list[Summarized]) -> list[Summarized]:
    """The models learn from what they will be given: the product's corrector has been over the text."""
    lines = "\n".join(" ".join(question.text.split()) for question in questions)
    command = ["node", str(REPOSITORY / "dist" / "cli.js"), "check", "-", "--fix", "--language", "plaintext"]
    checked = subprocess.run(command, input=lines, capture_output=True, encoding="utf-8", check=False)
    if checked.returncode not in (0, 1) or not checked.stdout:
        raise RuntimeError(f"The corrector failed. Has `npm ci` been run?\n{checked.stderr}")
    texts = checked.stdout.split("\n")
    return [replace(question, text=text) for question, text in zip(questions, texts, strict=True)]
