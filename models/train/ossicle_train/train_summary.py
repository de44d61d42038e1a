"""Tunes a summarizer to turn a patient's message into one short question, or prose into a short statement."""

import argparse
import random
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

import torch
from tokenizers import Tokenizer

from .batches import batches_of_like_length
from .bundle import decoder_start
from .catalog import CHECKPOINTS, RUNS, Checkpoint
from .prose import PROSE_SETS, read_prose
from .questions import DEFAULT_SETS, SETS, Summarized, read_questions
from .teacher_forcing import LONGEST_SOURCE, token_losses
from .tuning import Run, load_adapted_model, load_tokenizer

EPOCHS = 2
_BATCH_TOKENS = 900


@dataclass(frozen=True)
class _Example:
    source: list[int]
    targets: list[list[int]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", choices=[name for name, each in CHECKPOINTS.items() if each.has_prose_adapter])
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--mode", choices=["question", "prose"], default="question")
    parser.add_argument("--sets", nargs="+", choices=sorted({*SETS, *PROSE_SETS}))
    parser.add_argument("--epochs", type=float, default=EPOCHS)
    parser.add_argument("--learning-rate", type=float)
    parser.add_argument("--start", type=Path, help="an adapter.safetensors to go on from, with a new schedule")
    parser.add_argument("--run", type=Path, help="the run's folder; a stopped run goes on from it")
    arguments = parser.parse_args()
    if arguments.mode == "prose":
        texts = read_prose(arguments.data, arguments.sets or list(PROSE_SETS))
    else:
        texts = read_questions(arguments.data, arguments.sets or list(DEFAULT_SETS))
    folder = arguments.run or RUNS / (arguments.model + ("-prose" if arguments.mode == "prose" else ""))
    checkpoint = CHECKPOINTS[arguments.model]
    checkpoint = replace(checkpoint, learning_rate=arguments.learning_rate or checkpoint.learning_rate)
    train(checkpoint, texts, arguments.epochs, folder, arguments.start, arguments.mode)


def train(
    checkpoint: Checkpoint,
    texts: list[Summarized],
    epochs: float,
    folder: Path,
    start: Path | None = None,
    mode: str = "question",
) -> None:
    torch.manual_seed(0)
    model, tokenizer = load_adapted_model(checkpoint, start), load_tokenizer(checkpoint)
    prompt = checkpoint.prose_prompt if mode == "prose" else checkpoint.question_prompt
    encoded = [_encode(tokenizer, prompt, decoder_start(model.config), text) for text in texts]
    examples = [example for example in encoded if len(example.source) <= LONGEST_SOURCE]
    # Each model sees its own order, which makes their errors less alike.
    order = random.Random(f"{checkpoint.repository} {start is None}")
    passes = [batches_of_like_length(examples, _cost, _BATCH_TOKENS, order) for _ in range(int(epochs) + 1)]
    batches = [batch for each in passes for batch in each][: round(epochs * len(passes[0]))]
    run = Run(model, checkpoint.learning_rate, folder)
    print(f"{len(examples)} texts, {len(batches)} steps", flush=True)
    for step in range(run.progress.steps, len(batches)):
        run.step(partial(_token_losses, model, batches[step]), step / len(batches))
    run.save()


def _encode(tokenizer: Tokenizer, prompt: str, start: list[int], summarized: Summarized) -> _Example:
    source = tokenizer.encode(prompt + summarized.text).ids
    summaries = [tokenizer.encode(text, add_special_tokens=False).ids for text in summarized.summaries]
    return _Example(source, [[*start, *tokens, source[-1]] for tokens in summaries])


def _cost(example: _Example) -> int:
    return len(example.source) + 16


def _token_losses(model: Any, batch: list[_Example]) -> torch.Tensor:
    return torch.cat(token_losses(model, [each.source for each in batch], [each.targets for each in batch]))


if __name__ == "__main__":
    main()
