"""The layers that every architecture is made of."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from onnx import ModelProto, TensorProto, helper, numpy_helper

from .weights import WEIGHTS_FILE, Outliers, Placement, WeightLayout, factors_of

FLOAT, INT32 = TensorProto.FLOAT, TensorProto.INT32
TAGGER_GAIN = "tagger_gain"
_CONTRIBUTED = "com.microsoft"
# These read a feed-forward layer's activations, where the outliers are tokens and not features.
WIDE_LAYERS = (".fc2", ".lin2", ".wo", ".mlp.Wo", ".output.dense")


@dataclass(frozen=True)
class Blueprint:
    """What a graph is built from."""

    config: Any
    layout: WeightLayout
    # The last part of the name of each layer that has an adapter branch.
    adapted: Collection[str]
    outliers: Mapping[str, Outliers]
    # The CPU multiplies in int8. A GPU has no kernel for that, and turns the weights into float32 as it loads them.
    multiplies_in_int8: bool
    # The adapters beside the first, whose tensors' names start with their kind and a stop, and the rank of each.
    further_adapters: Sequence[str] = ()
    rank: int = 0
    # As `adapted`, for the tagger, which shares an encoder's graph so that its weights are held once.
    tagged: Collection[str] = ()


class GraphBuilder:
    """States are shaped [1, tokens, width]. Layers are named as Transformers names them."""

    def __init__(self, blueprint: Blueprint) -> None:
        self.config = blueprint.config
        self.layout = blueprint.layout
        self._blueprint = blueprint
        self._graph = helper.make_graph([], "ossicle", [], [])
        self._declared: set[str] = set()
        self._smoothed: dict[tuple[str, bytes], str] = {}
        self._adapter_gain = self.input("adapter_gain", FLOAT, [1 + len(blueprint.further_adapters)])
        if blueprint.further_adapters:
            owners = self.constant(np.repeat(range(1 + len(blueprint.further_adapters)), blueprint.rank), np.int32)
            self._adapter_gain = self.op("Gather", self._adapter_gain, owners)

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
        placement = self.layout.place(name, "float")
        return self._external(FLOAT, placement.shape, placement.offset)

    def linear(self, states: str, layer: str, weight: str | None = None) -> str:
        kind = layer.rpartition(".")[2]
        placement = self.layout.place(weight or f"{layer}.weight", "product", self._blueprint.outliers.get(layer))
        bias = self.weight(f"{layer}.bias") if self.layout.has(f"{layer}.bias") else ""
        product = self._product(self._smooth(states, placement), placement, bias, by_token=layer.endswith(WIDE_LAYERS))
        if kind in self._blueprint.adapted:
            down, up = self._adapter(f"{layer}.down", axis=1), self._adapter(f"{layer}.up", axis=0)
            product = self._add_branch(product, states, down, up, self._adapter_gain)
        if kind in self._blueprint.tagged and layer.startswith("encoder."):
            down, up = (self.op("Cast", f"tagger.{layer}.{half}", to=FLOAT) for half in ("down", "up"))
            product = self._add_branch(product, states, down, up, TAGGER_GAIN)
        return product

    def head(self, states: str, layer: str = "head") -> str:
        """A linear layer that ships with the adapter."""
        weight, bias = (self.op("Cast", f"{layer}.{name}", to=FLOAT) for name in ("weight", "bias"))
        return self.op("Add", self.op("MatMul", states, weight), bias)

    def embed(self, tokens: str, weight: str) -> str:
        placement = self.layout.place(weight, "table")
        levels, scales = self._quantized(placement)
        rows = self.op("Cast", self.op("Gather", levels, tokens), to=FLOAT)
        scale = self.reshape(self.op("Gather", scales, tokens), -1, 1)
        return self.reshape(self.op("Mul", rows, scale), 1, -1, placement.shape[1])

    def layer_norm(self, states: str, layer: str, epsilon: float) -> str:
        weights = [self.weight(name) for name in (f"{layer}.weight", f"{layer}.bias") if self.layout.has(name)]
        return self.op("LayerNormalization", states, *weights, epsilon=epsilon)

    def split(self, states: str, count: int) -> list[str]:
        parts = [f"v{len(self._graph.node)}.{part}" for part in range(count)]
        self._graph.node.append(helper.make_node("Split", [states], parts, axis=-1, num_outputs=count))
        return parts

    def rotate(self, states: str, positions: str, angles: tuple[str, str]) -> str:
        return self.op("RotaryEmbedding", states, positions, *angles, domain=_CONTRIBUTED)

    def activation(self, states: str, name: str) -> str:
        if name == "relu":
            return self.op("Relu", states)
        kind = {"gelu": "Gelu", "gelu_new": "FastGelu", "gelu_pytorch_tanh": "FastGelu"}[name]
        return self.op(kind, states, domain=_CONTRIBUTED)

    def attend(self, query: str, key: str, value: str, heads: int, bias: str = "", **attributes: float) -> str:
        inputs = (query, key, value, "", "", bias) if bias else (query, key, value)
        return self.op("MultiHeadAttention", *inputs, domain=_CONTRIBUTED, num_heads=heads, **attributes)

    def _add_branch(self, product: str, states: str, down: str, up: str, gain: str) -> str:
        narrow = self.op("Mul", self.op("MatMul", states, down), gain)
        return self.op("Add", product, self.op("MatMul", narrow, up))

    def _adapter(self, name: str, axis: int) -> str:
        """The adapters stand side by side in one product, and their gains choose between them."""
        first = self.op("Cast", name, to=FLOAT)
        further = [self.op("Cast", f"{kind}.{name}", to=FLOAT) for kind in self._blueprint.further_adapters]
        return self.op("Concat", first, *further, axis=axis) if further else first

    def _smooth(self, states: str, placement: Placement) -> str:
        if not placement.outliers:
            return states
        factors = factors_of(placement)
        key = (states, factors.tobytes())
        if key not in self._smoothed:
            inverses = self.op("Reciprocal", self.op("Cast", self.constant(factors, np.uint8), to=FLOAT))
            self._smoothed[key] = self.op("Mul", states, inverses)
        return self._smoothed[key]

    def _product(self, states: str, placement: Placement, bias: str, by_token: bool) -> str:
        levels, scales = self._quantized(placement)
        if not self._blueprint.multiplies_in_int8:
            product = self.op("MatMul", states, self.op("Mul", self.op("Cast", levels, to=FLOAT), scales))
        elif by_token:
            # The operator has one scale for its whole input, so each token is brought to the same size first.
            peaks = self.op("ReduceMax", self.op("Abs", states), self.constant([-1], np.int64))
            peaks = self.op("Add", peaks, self.constant(1e-6))
            even = self.op("DynamicQuantizeMatMul", self.op("Div", states, peaks), levels, scales, domain=_CONTRIBUTED)
            product = self.op("Mul", even, peaks)
        else:
            return self.op("DynamicQuantizeMatMul", states, levels, scales, "", bias, domain=_CONTRIBUTED)
        return self.op("Add", product, bias) if bias else product

    def _quantized(self, placement: Placement) -> tuple[str, str]:
        assert placement.scales is not None
        shape = placement.shape[::-1] if placement.form == "product" else placement.shape
        levels = self._external(TensorProto.INT8, shape, placement.offset)
        return levels, self._external(FLOAT, placement.shape[:1], placement.scales)

    def _external(self, kind: int, shape: list[int], offset: int) -> str:
        name = f"w{offset}"
        if name not in self._declared:
            self._declared.add(name)
            tensor = self._graph.initializer.add(name=name, data_type=kind, dims=shape)
            tensor.data_location = TensorProto.EXTERNAL
            length = int(np.prod(shape)) * helper.tensor_dtype_to_np_dtype(kind).itemsize
            for key, value in (("location", WEIGHTS_FILE), ("offset", offset), ("length", length)):
                tensor.external_data.add(key=key, value=str(value))
        return name
