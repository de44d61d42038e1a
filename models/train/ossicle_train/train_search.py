"""Tunes DistilBERT or BART-base to fill gaps."""

import argparse
import random
from collections.abc import Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

import torch
from transformers import AutoTokenizer

from .batches import batches_of_like_length, pad
from .catalog import CHECKPOINTS, RUNS
from .gap_examples import Example, denoising_example, infilling_example, masked_example
from .gaps import Corpus
from .ngrams import ranked_training_queries
from .tuning import Run, load_adapted_model

_BATCH_TOKENS = 1024
_POOL = 4000
# By count. Sentences hold more gaps than n-grams do, and so are most of the answers.
_SENTENCE_SHARE = 0.35
_PAPER_MASKED_SHARE = 0.3


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", choices=[name for name, each in CHECKPOINTS.items() if each.group == "search"])
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--minutes", type=float, default=60, help="of processor time, summed over threads")
    parser.add_argument("--recipe", choices=["gaps", "paper"], default="gaps")
    parser.add_argument("--run", type=Path, help="the run's folder; a stopped run goes on from it")
    arguments = parser.parse_args()

    torch.manual_seed(0)
    checkpoint = CHECKPOINTS[arguments.model]
    model = load_adapted_model(checkpoint)
    tokenizer = AutoTokenizer.from_pretrained(checkpoint.repository, revision=checkpoint.revision)
    run = Run(model, checkpoint.learning_rate, arguments.run or RUNS / arguments.model)
    order = random.Random(run.progress.steps)
    for pool in _pools(arguments.recipe, arguments.data, tokenizer, model.config.is_encoder_decoder, order):
        for batch in batches_of_like_length(pool, _length, _BATCH_TOKENS, order):
            share_done = run.progress.cpu_seconds / 60 / arguments.minutes
            if share_done >= 1:
                run.save()
                return
            run.step(partial(_token_losses, model, batch), share_done)


def _pools(recipe: str, data: Path, tokenizer: Any, has_decoder: bool, order: random.Random) -> Iterator[list[Example]]:
    if recipe == "paper" and has_decoder:
        ranked = ranked_training_queries(data)
        while True:
            yield [infilling_example(tokenizer, query) for query in order.sample(ranked, _POOL)]
    corpus = Corpus(data, order.getrandbits(32))
    encode = denoising_example if has_decoder else masked_example
    sentence_count = 0 if recipe == "paper" else round(_POOL * _SENTENCE_SHARE)
    sentences = corpus.sentence_queries()
    ngrams = corpus.ngram_queries(_PAPER_MASKED_SHARE if recipe == "paper" else 0)
    while True:
        queries = [*islice(sentences, sentence_count), *islice(ngrams, _POOL - sentence_count)]
        yield [encode(tokenizer, query) for query in queries]


def _length(example: Example) -> int:
    return max(len(example.source), len(example.target))


def _token_losses(model: Any, batch: list[Example]) -> torch.Tensor:
    """The output layer is the largest product by far, so it runs at the gaps alone."""
    padding = model.config.pad_token_id
    source = pad([example.source for example in batch], padding)
    rows = [row for row, example in enumerate(batch) for _ in example.labels]
    columns = [column for example in batch for column in example.labels]
    if model.config.is_encoder_decoder:
        target = pad([example.target for example in batch], padding)
        states = model.model(source, source != padding, decoder_input_ids=target, use_cache=False)[0]
        logits = model.lm_head(states[rows, columns]) + model.final_logits_bias
    else:
        states = model.distilbert(source, source != padding)[0][rows, columns]
        logits = model.vocab_projector(model.vocab_layer_norm(model.activation(model.vocab_transform(states))))
    labels = torch.tensor([label for example in batch for label in example.labels.values()])
    return torch.nn.functional.cross_entropy(logits.float(), labels, reduction="none")


if __name__ == "__main__":
    main()
