"""DeBERTa with an adapter and a linear head, which reads a text once and scores each of its drafts."""

from dataclasses import dataclass
from typing import Any

import torch
from tokenizers import Tokenizer
from transformers.models.deberta_v2.modeling_deberta_v2 import make_log_bucket_position

# The head's outputs, as server/src/summary/judge.ts reads them.
VERDICTS = ("is true", "is apt")
_HIDDEN = -1e9
_TEXT = -1


@dataclass(frozen=True)
class Case:
    """A text and its drafts in one row. A draft sees the text and itself, and the text sees no draft."""

    tokens: torch.Tensor
    # Each draft is placed as if it alone followed the text, with its own opening token before that.
    positions: torch.Tensor
    # The number of each token's draft.
    owners: torch.Tensor
    openings: torch.Tensor


def lay_out(tokenizer: Tokenizer, text: str, drafts: list[str]) -> Case:
    """As server/src/inference/child/draft-layout.ts does."""
    tokens = tokenizer.encode(text).ids
    length = len(tokens)
    positions, owners, openings = list(range(length)), [_TEXT] * length, []
    for number, draft in enumerate(drafts):
        own = tokenizer.encode(draft).ids
        openings.append(len(tokens))
        tokens += own
        positions += [0, *range(length, length + len(own) - 1)]
        owners += [number] * len(own)
    return Case(*(torch.tensor(each) for each in (tokens, positions, owners, openings)))


def bucket_by_distance(config: Any) -> torch.Tensor:
    """The row of the relative embeddings for each distance, from the furthest behind to the furthest ahead."""
    reach = config.max_position_embeddings
    buckets = make_log_bucket_position(torch.arange(1 - reach, reach), config.position_buckets, reach)
    return torch.clamp(buckets.long() + config.position_buckets, 0, 2 * config.position_buckets - 1)


class Judge(torch.nn.Module):
    """Transformers' own forward pass takes no positions, and projects every relative embedding at each step."""

    def __init__(self, model: Any) -> None:
        super().__init__()
        self.config, self.deberta, self.pooler = model.config, model.deberta, model.pooler
        self._buckets = bucket_by_distance(model.config)
        self.head = torch.nn.Linear(model.config.hidden_size, len(VERDICTS))
        # Both verdicts start as the odds of entailment.
        entailment = model.config.label2id["entailment"]
        for own, published in ((self.head.weight, model.classifier.weight), (self.head.bias, model.classifier.bias)):
            own.data[:] = published[entailment] - published.mean(0)

    def forward(self, case: Case) -> torch.Tensor:
        embeddings, encoder = self.deberta.embeddings, self.deberta.encoder
        distances = case.positions[:, None] - case.positions + self.config.max_position_embeddings - 1
        buckets = self._buckets[distances]
        relative = encoder.get_rel_embedding()[buckets.min() : buckets.max() + 1]
        buckets = (buckets - buckets.min()).expand(self.config.num_attention_heads, -1, -1)
        mask = torch.where((case.owners == _TEXT) | (case.owners == case.owners[:, None]), 0, _HIDDEN)
        states = embeddings.LayerNorm(embeddings.word_embeddings(case.tokens))
        for layer in encoder.layer:
            attended = self._attend(layer.attention.self, states, relative, buckets, mask)
            states = layer.attention.output(attended, states)
            states = layer.output(layer.intermediate(states), states)
        logits: torch.Tensor = self.head(self.pooler(states[case.openings, None]))
        return logits

    def _attend(
        self, block: Any, states: torch.Tensor, relative: torch.Tensor, buckets: torch.Tensor, mask: torch.Tensor
    ) -> torch.Tensor:
        def by_head(rows: torch.Tensor) -> torch.Tensor:
            return rows.view(len(rows), self.config.num_attention_heads, -1).transpose(0, 1)

        query, key, value = (by_head(each(states)) for each in (block.query_proj, block.key_proj, block.value_proj))
        to_position = (query @ by_head(block.key_proj(relative)).mT).gather(2, buckets)
        from_position = (key @ by_head(block.query_proj(relative)).mT).gather(2, buckets.mT).mT
        scores = ((query @ key.mT).float() + to_position + from_position) / (3 * query.shape[-1]) ** 0.5
        attended: torch.Tensor = ((scores + mask).softmax(-1) @ value).transpose(0, 1).flatten(1)
        return attended

    def get_output_embeddings(self) -> torch.nn.Linear:
        return self.head
