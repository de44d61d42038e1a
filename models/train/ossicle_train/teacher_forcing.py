"""Scores given outputs of a summarizer, token by token."""

from typing import Any

import torch

from .batches import pad
from .bundle import decoder_start

# The few longer texts would cost more time than they teach, so the trainers leave them out.
LONGEST_SOURCE = 256


def token_losses(model: Any, sources: list[list[int]], targets: list[list[list[int]]]) -> tuple[torch.Tensor, ...]:
    """The cross-entropy at each token of each target of each source, a tensor for a target."""
    padding = model.config.pad_token_id
    source = pad(sources, padding)
    mask = source != padding
    states = model.get_encoder()(source, mask)[0]
    rows = [row for row, each in enumerate(targets) for _ in each]
    written = pad([target for each in targets for target in each], padding)
    # A text's keys and values are projected once, however many targets it has.
    hooks = []
    for name, module in model.named_modules():
        if name.endswith(("encoder_attn.k_proj", "encoder_attn.v_proj", "EncDecAttention.k", "EncDecAttention.v")):
            hooks.append(module.register_forward_pre_hook(lambda *_: (states,)))
            hooks.append(module.register_forward_hook(lambda _, __, projected: projected[rows]))
    logits = model(
        encoder_outputs=(states.detach()[rows],),
        attention_mask=mask[rows],
        decoder_input_ids=written[:, :-1],
        use_cache=False,
    ).logits
    for hook in hooks:
        hook.remove()
    labels = written[:, 1:]
    learnt = labels != padding
    learnt[:, : len(decoder_start(model.config)) - 1] = False
    losses = torch.nn.functional.cross_entropy(logits[learnt].float(), labels[learnt], reduction="none")
    return torch.split(losses, learnt.sum(1).tolist())
