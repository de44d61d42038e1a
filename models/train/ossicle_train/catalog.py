"""The checkpoints that Ossicle builds on, and the shape of the adapter that each one gets."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

REPOSITORY = Path(__file__).resolve().parents[3]
LABELS = REPOSITORY / "models" / "train" / "labels"
RUNS = REPOSITORY / ".cache" / "runs"


@dataclass(frozen=True)
class Checkpoint:
    repository: str
    revision: str
    licence: str
    group: Literal["search", "summary"]
    rank: int
    # The layers that have an adapter branch. With none, the model runs as it was published.
    adapted: tuple[str, ...]
    learning_rate: float
    # What stands before the input, by the kind of text. T5 names its task this way.
    question_prompt: str = ""
    prose_prompt: str = ""
    # The bundled model whose seat this one takes.
    replaces: str = ""
    # Whether a second adapter, of the same shape, summarizes prose.
    has_prose_adapter: bool = False
    # Whether a third does so for messages to a clinic.
    has_clinic_adapter: bool = False
    # Whether its encoder also serves the tagger, under an adapter of its own.
    has_tagger: bool = False
    # Whether it writes nothing, and scores the others' drafts.
    is_judge: bool = False
    # Whether its group also works without it.
    is_optional: bool = False


# Each adapter's product is added twice over: LoRA's alpha is this many times its rank.
ADAPTER_GAIN = 2

_BART_ATTENTION = ("q_proj", "k_proj", "v_proj", "out_proj")
_T5_ATTENTION = ("q", "k", "v", "o")

CHECKPOINTS: dict[str, Checkpoint] = {
    "distilbert": Checkpoint(
        "distilbert/distilbert-base-uncased",
        "12040accade4e8a0f71eabdb258fecc2e7e948be",
        "Apache-2.0",
        "search",
        rank=16,
        adapted=("q_lin", "v_lin", "lin1", "lin2"),
        learning_rate=6e-4,
    ),
    "bart-base": Checkpoint(
        "facebook/bart-base",
        "aadd2ab0ae0c8268c7c9693540e9904811f36177",
        "Apache-2.0",
        "search",
        rank=16,
        adapted=("q_proj", "v_proj", "fc1", "fc2"),
        learning_rate=6e-4,
    ),
    "modernbert-large": Checkpoint(
        "answerdotai/ModernBERT-large",
        "45bb4654a4d5aaff24dd11d4781fa46d39bf8c13",
        "Apache-2.0",
        "search",
        rank=0,
        adapted=(),
        learning_rate=0,
        is_optional=True,
    ),
    "bart-large-cnn": Checkpoint(
        "facebook/bart-large-cnn",
        "37f520fa929c961707657b28798b30c003dd100b",
        "MIT",
        "summary",
        rank=8,
        adapted=_BART_ATTENTION,
        learning_rate=5e-4,
        has_prose_adapter=True,
        has_clinic_adapter=True,
    ),
    "t5-base": Checkpoint(
        "google-t5/t5-base",
        "a9723ea7f1b39c1eae772870f3b547bf6ef7e6c1",
        "Apache-2.0",
        "summary",
        rank=8,
        adapted=_T5_ATTENTION,
        learning_rate=1e-3,
        question_prompt="summarize: ",
        prose_prompt="summarize: ",
        has_prose_adapter=True,
        has_clinic_adapter=True,
    ),
    "flan-t5-base": Checkpoint(
        "google/flan-t5-base",
        "7bcac572ce56db69c1ea7c8af255c5d7c9672fc2",
        "Apache-2.0",
        "summary",
        rank=8,
        adapted=_T5_ATTENTION,
        learning_rate=1e-3,
        question_prompt="Rewrite as one short question: ",
        prose_prompt="Summarize the following text in one sentence: ",
        has_prose_adapter=True,
        has_clinic_adapter=True,
        has_tagger=True,
    ),
    "deberta-v3-xsmall": Checkpoint(
        "cross-encoder/nli-deberta-v3-xsmall",
        "a150876415327c80daeff35ca6f68f5ed8cf5c24",
        "Apache-2.0",
        "summary",
        rank=16,
        adapted=("query_proj", "key_proj", "value_proj", "dense"),
        learning_rate=8e-4,
        is_judge=True,
        is_optional=True,
    ),
}

# Not bundled: pegasus.py trains it for whoever can download it, and pins the files that it got.
PEGASUS = Checkpoint(
    "google/pegasus-large",
    "main",
    "Apache-2.0",
    "summary",
    rank=8,
    adapted=_BART_ATTENTION,
    learning_rate=5e-4,
    replaces="flan-t5-base",
)
