"""Loads a checkpoint with a LoRA adapter, and tunes the adapter with checkpoints along the way."""

import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from peft import LoraConfig, inject_adapter_in_model
from peft.tuners.lora import LoraLayer
from safetensors.torch import load_file, save_file
from tokenizers import Tokenizer
from transformers import AutoConfig, AutoModelForMaskedLM, AutoModelForSeq2SeqLM, AutoModelForSequenceClassification
from transformers.utils.hub import cached_file

from .catalog import ADAPTER_GAIN, Checkpoint
from .int8 import use_int8

ADAPTER_FILE = "adapter.safetensors"
_WARM_UP_SHARE = 0.04
_SECONDS_BETWEEN_SAVES = 120

# bf16 products are about four times as fast where the CPU has them, and far slower where it does not.
BASE_TYPE = torch.bfloat16 if torch.cpu._is_avx512_bf16_supported() else torch.float32


@dataclass
class Progress:
    """How far a run has come. It is saved with the optimizer, so that a stopped run goes on."""

    steps: int = 0
    answers: int = 0
    seconds: float = 0
    cpu_seconds: float = 0


def load_adapted_model(checkpoint: Checkpoint, start: Path | None = None) -> Any:
    model = load_base_model(checkpoint, BASE_TYPE)
    add_adapter(model, checkpoint.rank, checkpoint.adapted)
    return ready_to_tune(model, start)


def ready_to_tune(model: Any, start: Path | None) -> Any:
    for module in model.modules():
        if isinstance(module, LoraLayer):
            module.cast_input_dtype_enabled = False  # Autocast would only cast it back.
    if torch.float32 == BASE_TYPE and torch.cpu._is_avx2_supported():
        use_int8(model)
    if start:
        model.load_state_dict(load_file(start), strict=False)
    return model.eval()  # No dropout: the runs are too short to overfit, and it costs time.


def load_base_model(checkpoint: Checkpoint, dtype: torch.dtype = torch.float32) -> Any:
    config = AutoConfig.from_pretrained(checkpoint.repository, revision=checkpoint.revision)
    if getattr(config, "dense_act_fn", None) == "gelu_new":
        config.dense_act_fn = "gelu_pytorch_tanh"  # The same function in one kernel.
    reader = AutoModelForSequenceClassification if checkpoint.is_judge else AutoModelForMaskedLM
    kind = AutoModelForSeq2SeqLM if config.is_encoder_decoder else reader
    return kind.from_pretrained(
        checkpoint.repository, revision=checkpoint.revision, config=config, dtype=dtype, attn_implementation="eager"
    )


def load_tokenizer(checkpoint: Checkpoint) -> Tokenizer:
    """From the same file that the product reads."""
    path = cached_file(checkpoint.repository, "tokenizer.json", revision=checkpoint.revision)
    return Tokenizer.from_file(str(path))


def add_adapter(model: Any, rank: int, adapted: Iterable[str]) -> None:
    inject_adapter_in_model(LoraConfig(r=rank, lora_alpha=ADAPTER_GAIN * rank, target_modules=list(adapted)), model)
    for parameter in adapter_parameters(model).values():
        parameter.data = parameter.data.float()


def adapter_parameters(model: Any) -> dict[str, torch.Tensor]:
    return {name: parameter for name, parameter in model.named_parameters() if parameter.requires_grad}


class Run:
    """One training run, kept in a folder."""

    def __init__(self, model: Any, learning_rate: float, folder: Path) -> None:
        self.progress = Progress()
        self._parameters = adapter_parameters(model)
        self._learning_rate = learning_rate
        self._folder = folder
        self._optimizer = torch.optim.AdamW(self._parameters.values(), weight_decay=0.01, fused=True)
        self._losses: list[float] = []
        if (folder / "state.pt").exists():
            state = torch.load(folder / "state.pt")
            model.load_state_dict(state["adapter"], strict=False)
            self._optimizer.load_state_dict(state["optimizer"])
            self.progress = Progress(**state["progress"])
        self._saved_at = self.progress.seconds

    def step(self, token_losses: Callable[[], torch.Tensor], share_done: float) -> None:
        """Takes one step. The learning rate warms up, then falls to zero as `share_done` reaches 1."""
        started, cpu_started = time.monotonic(), time.process_time()
        schedule = min(0.02 + share_done / _WARM_UP_SHARE, (1 - share_done) / (1 - _WARM_UP_SHARE))
        self._optimizer.param_groups[0]["lr"] = self._learning_rate * schedule
        with torch.autocast("cpu", torch.bfloat16, enabled=torch.bfloat16 == BASE_TYPE):
            losses = token_losses()
        losses.mean().backward()  # type: ignore[no-untyped-call]
        torch.nn.utils.clip_grad_norm_(self._parameters.values(), 1.0)
        self._optimizer.step()
        self._optimizer.zero_grad()
        self._losses.append(losses.mean().item())
        self.progress.steps += 1
        self.progress.answers += len(losses)
        self.progress.seconds += time.monotonic() - started
        self.progress.cpu_seconds += time.process_time() - cpu_started
        if self.progress.seconds - self._saved_at > _SECONDS_BETWEEN_SAVES:
            self.save()

    def save(self) -> None:
        self._folder.mkdir(parents=True, exist_ok=True)
        adapter = {name: parameter.detach() for name, parameter in self._parameters.items()}
        partial = self._folder / "partial"
        save_file(adapter, partial)
        partial.replace(self._folder / ADAPTER_FILE)
        state = {"adapter": adapter, "optimizer": self._optimizer.state_dict(), "progress": vars(self.progress)}
        torch.save(state, partial)
        partial.replace(self._folder / "state.pt")
        if self._losses:
            print(f"{self.progress} loss={sum(self._losses) / len(self._losses):.3f}", flush=True)
        self._losses.clear()
        self._saved_at = self.progress.seconds
