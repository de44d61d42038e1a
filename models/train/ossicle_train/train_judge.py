"""Tunes the judge, which tells a draft that is true to its text from one that is not."""

import argparse
import random
from functools import partial
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file

from .catalog import CHECKPOINTS, RUNS
from .judge import Case, Judge, lay_out
from .rows import prepared_rows
from .tuning import ADAPTER_FILE, BASE_TYPE, Run, add_adapter, load_base_model, load_tokenizer, ready_to_tune

SETS = ("drafts", "forum", "retuned", "twins", "faults", "more-faults", "findings", "abstracts")
_TEXTS_IN_A_STEP = 4
# The few longer cases would cost more time than they teach.
_LONGEST_CASE = 460
# How much each verdict's loss counts.
_WEIGHTS = torch.tensor([1.0, 0.5])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--sets", nargs="+", choices=SETS, default=SETS, help="one that is named twice is read twice")
    parser.add_argument("--learning-rate", type=float)
    parser.add_argument("--start", type=Path, help="an adapter.safetensors to go on from, with a new schedule")
    parser.add_argument("--run", type=Path, default=RUNS / "judge", help="a stopped run goes on from its folder")
    parser.add_argument("--average", action="store_true", help="end halfway back to --start, and so forget less")
    arguments = parser.parse_args()
    if arguments.average and not arguments.start:
        parser.error("--average needs --start")

    torch.manual_seed(0)
    checkpoint = next(each for each in CHECKPOINTS.values() if each.is_judge)
    tokenizer = load_tokenizer(checkpoint)
    examples = [
        (lay_out(tokenizer, row["text"], list(row["drafts"])), torch.tensor(list(row["drafts"].values())).float())
        for row in prepared_rows("judge", str(arguments.data), *arguments.sets)
        if row["drafts"]
    ]
    examples = [(case, targets) for case, targets in examples if len(case.tokens) <= _LONGEST_CASE]
    random.Random(len(examples)).shuffle(examples)
    batches = [examples[start : start + _TEXTS_IN_A_STEP] for start in range(0, len(examples), _TEXTS_IN_A_STEP)]

    judge = Judge(load_base_model(checkpoint, BASE_TYPE))
    add_adapter(judge, checkpoint.rank, checkpoint.adapted)
    judge.head.requires_grad_()
    run = Run(ready_to_tune(judge, arguments.start), arguments.learning_rate or checkpoint.learning_rate, arguments.run)
    print(f"{len(examples)} texts, {len(batches)} steps", flush=True)
    for step in range(run.progress.steps, len(batches)):
        run.step(partial(_draft_losses, judge, batches[step]), step / len(batches))
    run.save()
    if arguments.average:
        before, after = load_file(arguments.start), load_file(arguments.run / ADAPTER_FILE)
        save_file({name: (before[name] + after[name]) / 2 for name in after}, arguments.run / ADAPTER_FILE)


def _draft_losses(judge: Judge, batch: list[tuple[Case, torch.Tensor]]) -> torch.Tensor:
    logits = torch.cat([judge(case) for case, _ in batch]).float()
    targets = torch.cat([targets for _, targets in batch])
    return torch.nn.functional.binary_cross_entropy_with_logits(logits, targets, reduction="none") @ _WEIGHTS


if __name__ == "__main__":
    main()
