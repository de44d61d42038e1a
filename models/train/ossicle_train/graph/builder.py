"""The layers that every architecture is made of."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from onnx import ModelProto, TensorProto, helper, numpy_helper

from .weights import WEIGHTS_FILE, WeightLayout

FLOAT, INT32 = TensorProto.FLOAT, TensorProto.INT32
_CONTRIBUTED = "com.microsoft"


@dataclass(frozen=True)
class Blueprint:
    """What a graph is built from."""

    config: Any
    layout: WeightLayout
    # The last part of the name of each layer that has an adapter branch.
    adapted: Collection[str]
    # MatMulNBits' accuracy level: 4 multiplies in int8, and 1 in float32.
    accuracy_level: int


class GraphBuilder:
    """States are shaped [1, tokens, width]. Layers are named as Transformers names them."""

    def __init__(self, blueprint: Blueprint) -> None:
        self.config = blueprint.config
        self.layout = blueprint.layout
        self._blueprint = blueprint
        self._graph = helper.make_graph([], "ossicle", [], [])
        self._declared: set[str] = set()
        self._adapter_gain = self.input("adapter_gain", FLOAT, [1])

    def input(self, name: str, kind: int, shape: Sequence[int | str]) -> str:
        self._graph.input.append(helper.make_tensor_value_info(name, kind, shape))
        return name

    def output(self, name: str, value: str) -> None:
        self._graph.node.append(helper.make_node("Identity", [value], [name]))
        self._graph.output.append(helper.make_tensor_value_info(name, FLOAT, None))

    def finish(self) -> ModelProto:
        operator_sets = [helper.make_opsetid("", 20), helper.make_opsetid(_CONTRIBUTED, 1)]
        return helper.make_model(self._graph, opset_imports=operator_sets, ir_version=10)

    def op(self, kind: str, *inputs: str, **attributes: Any) -> str:
        result = f"v{len(self._graph.node)}"
        self._graph.node.append(helper.make_node(kind, inputs, [result], **attributes))
        return result

    def constant(self, value: Any, kind: type = np.float32) -> str:
        name = f"c{len(self._graph.initializer)}"
        self._graph.initializer.append(numpy_helper.from_array(np.asarray(value, kind), name))
        return name

    def reshape(self, value: str, *shape: int) -> str:
        return self.op("Reshape", value, self.constant(shape, np.int64))

    def weight(self, name: str) -> str:
        placement = self.layout.place(name, quantized=False)
        return self._external(f"w{placement.offset}", FLOAT, placement.shape, placement.offset)

    def linear(self, states: str, layer: str, weight: str | None = None) -> str:
        data, scales, (rows, columns) = self._quantized(weight or f"{layer}.weight", "w")
        bias = ["", "", self.weight(f"{layer}.bias")] if self.layout.has(f"{layer}.bias") else []
        product = self.op(
            "MatMulNBits",
            *(states, data, scales, *bias),
            domain=_CONTRIBUTED,
            K=columns,
            N=rows,
            bits=8,
            block_size=self.layout.block_size,
            accuracy_level=self._blueprint.accuracy_level,
        )
        if layer.rpartition(".")[2] not in self._blueprint.adapted:
            return product
        down, up = (self.op("Cast", f"{layer}.{half}", to=FLOAT) for half in ("down", "up"))
        narrow = self.op("Mul", self.op("MatMul", states, down), self._adapter_gain)
        return self.op("Add", product, self.op("MatMul", narrow, up))

    def embed(self, tokens: str, weight: str) -> str:
        """Reads rows of the quantized table, which the output layer may share."""
        data, scales, (_, columns) = self._quantized(weight, "e")
        centred = self.op("Sub", self.op("Cast", self.op("Gather", data, tokens), to=FLOAT), self.constant(128))
        scale = self.reshape(self.op("Gather", scales, tokens), 0, -1, 1)
        return self.reshape(self.op("Mul", centred, scale), 1, -1, columns)

    def layer_norm(self, states: str, layer: str, epsilon: float) -> str:
        scale, bias = self.weight(f"{layer}.weight"), self.weight(f"{layer}.bias")
        return self.op("LayerNormalization", states, scale, bias, epsilon=epsilon)

    def activation(self, states: str, name: str) -> str:
        if name == "relu":
            return self.op("Relu", states)
        return self.op({"gelu": "Gelu", "gelu_new": "FastGelu"}[name], states, domain=_CONTRIBUTED)

    def attend(self, query: str, key: str, value: str, heads: int, bias: str = "", **attributes: float) -> str:
        inputs = (query, key, value, "", "", bias) if bias else (query, key, value)
        return self.op("MultiHeadAttention", *inputs, domain=_CONTRIBUTED, num_heads=heads, **attributes)

    def _quantized(self, name: str, use: str) -> tuple[str, str, list[int]]:
        # Each use has its own name: the runtime repacks a product's weights, and a look-up needs them as they are.
        placement = self.layout.place(name, quantized=True)
        assert placement.scales is not None
        rows, columns = placement.shape
        block = self.layout.block_size
        data_shape = [rows, columns // block, block]
        data = self._external(f"{use}{placement.offset}", TensorProto.UINT8, data_shape, placement.offset)
        scales = self._external(f"{use}{placement.scales}", FLOAT, data_shape[:2], placement.scales)
        return data, scales, placement.shape

    def _external(self, name: str, kind: int, shape: list[int], offset: int) -> str:
        if name not in self._declared:
            self._declared.add(name)
            tensor = self._graph.initializer.add(name=name, data_type=kind, dims=shape)
            tensor.data_location = TensorProto.EXTERNAL
            length = int(np.prod(shape)) * helper.tensor_dtype_to_np_dtype(kind).itemsize
            for key, value in (("location", WEIGHTS_FILE), ("offset", offset), ("length", length)):
                tensor.external_data.add(key=key, value=str(value))
        return name
