"""Tunes a summarizer of questions to find its better drafts likelier, and its false ones least likely."""

import argparse
import random
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import torch
from tokenizers import Tokenizer

from .batches import batches_of_like_length
from .bundle import decoder_start
from .catalog import CHECKPOINTS, RUNS
from .rows import prepared_rows
from .teacher_forcing import LONGEST_SOURCE, token_losses
from .tuning import Run, load_adapted_model, load_tokenizer

SETS = ("drafts", "forum", "retuned")
_BATCH_TOKENS = 700
# A text's further drafts would cost more time than they teach.
_MOST_FALSE, _MOST_TRUE = 3, 4
# As in SimPO (Meng, Xia and Chen 2024): a draft's reward is its mean log probability, this many times over.
_REWARD_SCALE = 5.0
_REFERENCE_WEIGHT = 0.6


@dataclass(frozen=True)
class _Example:
    source: list[int]
    # The drafts, one for each worth, and then the references.
    targets: list[list[int]]
    worths: list[float]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", choices=[name for name, each in CHECKPOINTS.items() if each.has_prose_adapter])
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--sets", nargs="+", choices=SETS, default=SETS)
    parser.add_argument("--learning-rate", type=float)
    parser.add_argument("--start", type=Path, required=True, help="the adapter.safetensors of train_summary")
    parser.add_argument("--run", type=Path, help="the run's folder; a stopped run goes on from it")
    arguments = parser.parse_args()

    torch.manual_seed(0)
    checkpoint = CHECKPOINTS[arguments.model]
    model, tokenizer = load_adapted_model(checkpoint, arguments.start), load_tokenizer(checkpoint)
    order = random.Random(checkpoint.repository)
    encode = partial(_encode, tokenizer, checkpoint.question_prompt, decoder_start(model.config), order)
    encoded = map(encode, prepared_rows("judge", str(arguments.data), *arguments.sets))
    examples = [each for each in encoded if len(each.source) <= LONGEST_SOURCE and len(set(each.worths)) > 1]
    batches = batches_of_like_length(examples, lambda each: len(each.source) + 100, _BATCH_TOKENS, order)
    folder = arguments.run or RUNS / f"{arguments.model}-preference"
    run = Run(model, arguments.learning_rate or checkpoint.learning_rate, folder)
    print(f"{len(examples)} texts, {len(batches)} steps", flush=True)
    for step in range(run.progress.steps, len(batches)):
        run.step(partial(_text_losses, model, batches[step]), step / len(batches))
    run.save()


def _encode(tokenizer: Tokenizer, prompt: str, start: list[int], order: random.Random, row: dict[str, Any]) -> _Example:
    worths = row["worths"]
    drafts = order.sample(list(worths), len(worths))
    false = [draft for draft in drafts if worths[draft] == 0][:_MOST_FALSE]
    ranked = false + [draft for draft in drafts if worths[draft] > 0][:_MOST_TRUE]
    source = tokenizer.encode(prompt + row["text"]).ids
    encodings = tokenizer.encode_batch(ranked + row["references"], add_special_tokens=False)
    targets = [[*start, *encoding.ids, source[-1]] for encoding in encodings]
    return _Example(source, targets, [worths[draft] for draft in ranked])


def _text_losses(model: Any, batch: list[_Example]) -> torch.Tensor:
    means = mean_log_probabilities(model, [each.source for each in batch], [each.targets for each in batch])
    return torch.stack(
        [preference_loss(mean, torch.tensor(each.worths)) for mean, each in zip(means, batch, strict=True)]
    )


def preference_loss(means: torch.Tensor, worths: torch.Tensor) -> torch.Tensor:
    """A logistic loss on each pair of drafts, weighted by the gap in their worth, and the references' cross-entropy."""
    rewards, references = _REWARD_SCALE * means[: len(worths)], means[len(worths) :]
    gaps = (worths[:, None] - worths).clamp(min=0)
    pairs = (torch.nn.functional.softplus(rewards - rewards[:, None]) * gaps).sum() / gaps.count_nonzero()
    return pairs - _REFERENCE_WEIGHT * references.sum() / max(1, len(references))


def mean_log_probabilities(model: Any, sources: list[list[int]], targets: list[list[list[int]]]) -> list[torch.Tensor]:
    """For each source, the mean over the tokens of each of its targets."""
    means = torch.stack([-each.mean() for each in token_losses(model, sources, targets)])
    return list(torch.split(means, [len(each) for each in targets]))


if __name__ == "__main__":
    main()
