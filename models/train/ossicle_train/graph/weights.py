"""Where each checkpoint tensor goes in the assembled weights file."""

import hashlib
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import safe_open

WEIGHTS_FILE = "weights.bin"
_ALIGNMENT = 64


@dataclass(frozen=True)
class Placement:
    tensor: str
    shape: list[int]
    offset: int
    # Where the scales of a quantized tensor start, or None for one that stays in float32.
    scales: int | None


class WeightLayout:
    """Places tensors as the graphs ask for them. server/src/inference/assemble.ts follows the result."""

    def __init__(self, checkpoint: Path, block_size: int) -> None:
        self.block_size = block_size
        self.size = 0
        self._file: Any = safe_open(checkpoint, "numpy")
        self._stored = set(self._file.keys())
        self._placements: dict[str, Placement] = {}

    def has(self, name: str) -> bool:
        return self._stored_name(name) in self._stored

    def place(self, name: str, quantized: bool) -> Placement:
        if name not in self._placements:
            tensor = self._stored_name(name)
            shape = self._file.get_slice(tensor).get_shape()
            count = int(np.prod(shape))
            offset = self._reserve(count if quantized else 4 * count)
            scales = self._reserve(4 * count // self.block_size) if quantized else None
            self._placements[name] = Placement(tensor, shape, offset, scales)
        return self._placements[name]

    def describe(self) -> dict[str, Any]:
        return {"blockSize": self.block_size, "tensors": [asdict(each) for each in self._placements.values()]}

    def sha256(self) -> str:
        """The hash of the assembled file. The manifest pins it, which holds TypeScript's assembly to this one."""
        assembled = np.zeros(self.size, np.uint8)
        for placement in self._placements.values():
            values = self._file.get_tensor(placement.tensor)
            pieces = [(placement.offset, values)]
            if placement.scales is not None:
                pieces = list(zip((placement.offset, placement.scales), quantize(values, self.block_size), strict=True))
            for offset, piece in pieces:
                assembled[offset : offset + piece.nbytes] = piece.reshape(-1).view(np.uint8)
        return hashlib.sha256(assembled.data).hexdigest()

    def _stored_name(self, name: str) -> str:
        # BART-base was saved without its output layer, and so without the prefix.
        return name if name in self._stored else name.removeprefix("model.")

    def _reserve(self, size: int) -> int:
        offset = -(-self.size // _ALIGNMENT) * _ALIGNMENT
        self.size = offset + size
        return offset


def quantize(values: np.ndarray, block_size: int) -> tuple[np.ndarray, np.ndarray]:
    """Bytes about 128, and a scale for each block: the format of MatMulNBits with 8 bits."""
    blocks = values.reshape(-1, block_size).astype(np.float64)
    scales = (np.abs(blocks).max(axis=1, keepdims=True) / 127).astype(np.float32)
    inverses = np.divide(1, scales.astype(np.float64), out=np.zeros(scales.shape), where=scales > 0)
    return (blocks * inverses + 128.5).astype(np.uint8), scales
