"""Answers each JSON line `{"original": PATH, "reviewed": PATH}` with what python-docx finds in the two files."""

import json
import sys
from collections.abc import Iterator
from typing import Any

import docx
from docx.oxml.ns import qn

OURS = "Ossicle"
CHANGES = {qn(f"w:{name}") for name in ("ins", "del", "moveFrom", "moveTo")}
TEXTS = {qn("w:t"), qn("w:delText")}


def formatting(run: Any) -> list[Any]:
    properties = run.find(qn("w:rPr"))
    elements = [] if properties is None else properties.iter()
    return [(each.tag, sorted(item for item in each.items() if item[0] != qn("w:id"))) for each in elements]


def rejecting_ours(document: Any) -> Iterator[Any]:
    """Each character of the body, with its formatting and the changes of others that it is in."""
    for text in document.element.body.iter(*TEXTS):
        changes = [(each.tag, each.get(qn("w:author"))) for each in text.iterancestors(*CHANGES)]
        if (qn("w:ins"), OURS) not in changes:
            state = (formatting(text.getparent()), [change for change in changes if change[1] != OURS])
            yield from ((character, state) for character in text.text or "")


def comments(document: Any, *, ours: bool) -> list[tuple[str, str]]:
    return [(each.author, each.text) for each in document.comments if (each.author == OURS) == ours]


def compare(original_path: str, reviewed_path: str) -> dict[str, Any]:
    original, reviewed = docx.Document(original_path), docx.Document(reviewed_path)
    return {
        "text": "\n".join(paragraph.text for paragraph in original.paragraphs),
        "comments": len(comments(reviewed, ours=True)),
        "isSameOnceRejected": list(rejecting_ours(original)) == list(rejecting_ours(reviewed)),
        "keepsComments": comments(original, ours=False) == comments(reviewed, ours=False),
    }


for line in sys.stdin:
    request = json.loads(line)
    print(json.dumps(compare(request["original"], request["reviewed"])), flush=True)
