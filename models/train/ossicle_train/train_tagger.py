"""Tunes the tagger, which finds the warnings, requests and other words that a summary must not hide."""

import argparse
import random
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import torch
from tokenizers import Tokenizer

from .batches import batches_of_like_length, pad
from .catalog import CHECKPOINTS, RUNS
from .rows import prepared_rows
from .tagger import TAGS, Tagger
from .tuning import BASE_TYPE, Run, load_base_model, load_tokenizer, ready_to_tune

_BATCH_TOKENS = 640
_UNKNOWN = -1
# How much each tag's loss counts. Warnings are rare, and matter most; a whole text shares its `message`.
_WEIGHTS = {"warning": 6.0, "vital": 3.0, "message": 0.2}


@dataclass(frozen=True)
class _Example:
    tokens: list[int]
    # For each token and tag: 1, 0 or _UNKNOWN.
    targets: torch.Tensor


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--epochs", type=int, default=1)
    parser.add_argument("--learning-rate", type=float, default=1.5e-3)
    parser.add_argument("--start", type=Path, help="an adapter.safetensors to go on from, with a new schedule")
    parser.add_argument("--seed", type=int, default=0, help="the number of the first epoch")
    parser.add_argument("--run", type=Path, default=RUNS / "tagger", help="a stopped run goes on from its folder")
    arguments = parser.parse_args()

    torch.manual_seed(arguments.seed)
    checkpoint = next(each for each in CHECKPOINTS.values() if each.has_tagger)
    tokenizer = load_tokenizer(checkpoint)
    batches = []
    for epoch in range(arguments.seed, arguments.seed + arguments.epochs):
        examples = [_encode(tokenizer, row) for row in prepared_rows("tagger", str(arguments.data), str(epoch))]
        batches += batches_of_like_length(examples, lambda each: len(each.tokens), _BATCH_TOKENS, random.Random(epoch))
    tagger = ready_to_tune(Tagger(load_base_model(checkpoint, BASE_TYPE)), arguments.start)
    run = Run(tagger, arguments.learning_rate, arguments.run)
    print(f"{len(batches)} steps", flush=True)
    for step in range(run.progress.steps, len(batches)):
        run.step(partial(_token_losses, tagger, batches[step]), step / len(batches))
    run.save()


def _encode(tokenizer: Tokenizer, row: dict[str, Any]) -> _Example:
    """Each token takes its word's targets."""
    encoding = tokenizer.encode(row["words"], is_pretokenized=True)
    unknown = [_UNKNOWN] * len(TAGS)
    targets = [unknown if word is None else row["targets"][word] for word in encoding.word_ids]
    return _Example(encoding.ids, torch.tensor(targets, dtype=torch.float32))


def _token_losses(tagger: Tagger, batch: list[_Example]) -> torch.Tensor:
    tokens = pad([example.tokens for example in batch], 0)
    targets = torch.nn.utils.rnn.pad_sequence([example.targets for example in batch], True, _UNKNOWN)
    logits = tagger(tokens, tokens != 0).float()
    losses = torch.nn.functional.binary_cross_entropy_with_logits(logits, targets.clamp_min(0), reduction="none")
    weights = torch.tensor([_WEIGHTS.get(tag, 1.0) for tag in TAGS]) * (targets != _UNKNOWN)
    return (losses * weights).sum(-1)[tokens != 0]


if __name__ == "__main__":
    main()
