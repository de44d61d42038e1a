"""An encoder with an adapter and a linear head, which scores each token for each tag."""

from typing import Any

import torch

from .tuning import add_adapter

# As server/src/summary/salience/tags.ts lists them.
TAGS = ("warning", "request", "diagnosis", "result", "plan", "medication", "caveat", "vital", "source", "message")
TAGGER_LAYERS = ("q", "k", "v", "o", "wi_0", "wo")
TAGGER_RANK = 8
# Most words have no tag.
_FIRST_BIAS = -2.0


class Tagger(torch.nn.Module):
    def __init__(self, model: Any, rank: int = TAGGER_RANK) -> None:
        super().__init__()
        self.encoder = model.get_encoder()
        add_adapter(self, rank, TAGGER_LAYERS)
        self.head = torch.nn.Linear(model.config.d_model, len(TAGS))
        torch.nn.init.constant_(self.head.bias, _FIRST_BIAS)

    def forward(self, tokens: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
        logits: torch.Tensor = self.head(self.encoder(tokens, mask)[0])
        return logits

    def get_output_embeddings(self) -> torch.nn.Linear:
        return self.head
