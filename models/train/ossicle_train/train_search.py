"""Tunes DistilBERT or BART-base to fill gaps."""

import argparse
import random
from collections.abc import Iterator
from functools import cache, partial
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
# By count. Sentences are longer than n-grams, and so are most of what either model reads.
_SENTENCE_SHARE = {"bart": 0.35, "distilbert": 0.2}
_PAPER_MASKED_SHARE = 0.3
_NO_LABEL = -1


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    tuned = [name for name, each in CHECKPOINTS.items() if each.group == "search" and each.adapted]
    parser.add_argument("model", choices=tuned)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--minutes", type=float, default=60, help="of processor time, summed over threads")
    parser.add_argument("--recipe", choices=["gaps", "paper"], default="gaps")
    parser.add_argument("--start", type=Path, help="another run's adapter, to go on from with a new schedule")
    parser.add_argument("--learning-rate", type=float)
    parser.add_argument("--seed", type=int, default=0, help="another seed draws other queries")
    parser.add_argument("--run", type=Path, help="the run's folder; a stopped run goes on from it")
    arguments = parser.parse_args()

    torch.manual_seed(0)
    checkpoint = CHECKPOINTS[arguments.model]
    model = load_adapted_model(checkpoint, arguments.start)
    tokenizer = AutoTokenizer.from_pretrained(checkpoint.repository, revision=checkpoint.revision)
    run = Run(model, arguments.learning_rate or checkpoint.learning_rate, arguments.run or RUNS / arguments.model)
    order = random.Random(f"{arguments.seed} {run.progress.steps}")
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
    sentence_count = 0 if recipe == "paper" else round(_POOL * _SENTENCE_SHARE["bart" if has_decoder else "distilbert"])
    sentences = corpus.sentence_queries(cache(lambda word: len(tokenizer.tokenize(f" {word}")) > 1))
    ngrams = corpus.ngram_queries(_PAPER_MASKED_SHARE if recipe == "paper" else 0)
    if recipe == "gaps" and not has_decoder:
        ngrams = map(corpus.with_other_answers, ngrams)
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
    labels = [[label, *example.others] for example in batch for label in example.labels.values()]
    wanted = pad(labels, _NO_LABEL)
    losses = -logits.float().log_softmax(-1).gather(1, wanted.clamp_min(0))
    is_label = wanted != _NO_LABEL
    return torch.sum(losses * is_label, 1) / is_label.sum(1)


if __name__ == "__main__":
    main()
