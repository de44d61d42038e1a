"""Where each checkpoint tensor goes in the assembled weights file."""

import hashlib
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Literal

import numpy as np
from safetensors import safe_open

WEIGHTS_FILE = "weights.bin"
_ALIGNMENT = 64

# A table's rows are looked up. A product's matrix is stored transposed, as the runtime multiplies by it.
Form = Literal["float", "table", "product"]
# AVX2 adds two products of bytes in 16 bits. With weights of 7 bits the sum cannot saturate.
_LARGEST_LEVEL = {"table": 127, "product": 63}
# The columns of a product's input that are far larger than the rest, each with the factor that tames it.
Outliers = list[tuple[int, int]]


@dataclass(frozen=True)
class Placement:
    tensor: str
    shape: list[int]
    form: Form
    offset: int
    # Where the scales of the rows start, or None for a tensor that stays in float32.
    scales: int | None
    # These columns are stored multiplied by their factors, and the graph divides its input by the same.
    outliers: Outliers


class WeightLayout:
    """Places tensors as the graphs ask for them. server/src/inference/assemble.ts follows the result."""

    def __init__(self, checkpoint: Path) -> None:
        self.size = 0
        self._file: Any = safe_open(checkpoint, "numpy")
        self._stored = set(self._file.keys())  # type: ignore[no-untyped-call]
        self._placements: dict[tuple[str, Form], Placement] = {}

    def has(self, name: str) -> bool:
        return self._stored_name(name) in self._stored

    def place(self, name: str, form: Form, outliers: Outliers | None = None) -> Placement:
        if (name, form) not in self._placements:
            tensor = self._stored_name(name)
            shape = self._file.get_slice(tensor).get_shape()
            count = int(np.prod(shape))
            offset = self._reserve(4 * count if form == "float" else count)
            scales = None if form == "float" else self._reserve(4 * shape[0])
            self._placements[name, form] = Placement(tensor, shape, form, offset, scales, outliers or [])
        return self._placements[name, form]

    def describe(self) -> dict[str, Any]:
        return {"tensors": [asdict(each) for each in self._placements.values()]}

    def sha256(self) -> str:
        """The hash of the assembled file. The manifest pins it, which holds TypeScript's assembly to this one."""
        assembled = np.zeros(self.size, np.uint8)
        for placement in self._placements.values():
            values = self._file.get_tensor(placement.tensor)
            pieces = [(placement.offset, values)]
            if placement.scales is not None:
                smoothed = values.astype(np.float64) * factors_of(placement)
                levels, scales = quantize(smoothed, _LARGEST_LEVEL[placement.form])
                stored = levels.T if placement.form == "product" else levels
                pieces = [(placement.offset, stored), (placement.scales, scales)]
            for offset, piece in pieces:
                assembled[offset : offset + piece.nbytes] = piece.ravel().view(np.uint8)
        return hashlib.sha256(assembled.data).hexdigest()

    def _stored_name(self, name: str) -> str:
        # BART-base was saved without its output layer, and so without the prefix.
        return name if name in self._stored else name.removeprefix("model.")

    def _reserve(self, size: int) -> int:
        offset = -(-self.size // _ALIGNMENT) * _ALIGNMENT
        self.size = offset + size
        return offset


def factors_of(placement: Placement) -> np.ndarray:
    factors = np.ones(placement.shape[1], np.uint8)
    for column, factor in placement.outliers:
        factors[column] = factor
    return factors


def quantize(rows: np.ndarray, largest_level: int) -> tuple[np.ndarray, np.ndarray]:
    """Signed bytes, and a scale for each row."""
    scales = (np.abs(rows).max(axis=1, keepdims=True) / largest_level).astype(np.float32)
    inverses = np.divide(1, scales.astype(np.float64), out=np.zeros(scales.shape), where=scales > 0)
    return np.floor(rows * inverses + 0.5).astype(np.int8), scales
