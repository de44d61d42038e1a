"""ModernBERT, with its output layer at the gaps alone.

A token may serve as a key at several positions, and `mask` says which keys each token sees. So one run can hold runs of
masks of several lengths in the same gap, each at its right distance from the text after it.
"""

import numpy as np
from onnx import ModelProto, TensorProto

from .builder import FLOAT, INT32, Blueprint, GraphBuilder
from .ports import EncoderPorts, give_prediction

# It could read 8,192 tokens. The graph holds a table of angles for each position.
WINDOW = 512
# The operator refuses more keys than its table has rows, and a text's tokens serve up to four times each.
_ANGLE_ROWS = 5 * WINDOW
_HIDDEN = -1e30
_TABLE = "model.embeddings.tok_embeddings.weight"


def build(blueprint: Blueprint) -> dict[str, ModelProto]:
    graph = GraphBuilder(blueprint)
    config, ports = graph.config, EncoderPorts(graph)
    predict = graph.input("predict", INT32, ["predicted"])
    attention = _Attention(graph, ports.positions)
    states = graph.layer_norm(graph.embed(ports.tokens, _TABLE), "model.embeddings.norm", config.norm_eps)
    for index, kind in enumerate(config.layer_types):
        layer = f"model.layers.{index}"
        normed = graph.layer_norm(states, f"{layer}.attn_norm", config.norm_eps) if index else states
        attended = attention.attend(graph.linear(normed, f"{layer}.attn.Wqkv"), kind)
        if index == config.num_hidden_layers - 1:
            states, attended = (graph.op("Gather", each, predict, axis=1) for each in (states, attended))
        states = graph.op("Add", states, graph.linear(attended, f"{layer}.attn.Wo"))
        normed = graph.layer_norm(states, f"{layer}.mlp_norm", config.norm_eps)
        inner, gate = graph.split(graph.linear(normed, f"{layer}.mlp.Wi"), 2)
        gated = graph.op("Mul", graph.activation(inner, config.hidden_activation), gate)
        states = graph.op("Add", states, graph.linear(gated, f"{layer}.mlp.Wo"))
    states = graph.linear(graph.layer_norm(states, "model.final_norm", config.norm_eps), "head.dense")
    states = graph.layer_norm(graph.activation(states, config.classifier_activation), "head.norm", config.norm_eps)
    give_prediction(graph, graph.linear(states, "decoder", _TABLE))
    return {"encoder": graph.finish()}


class _Attention:
    """What the layers share: the rotary angles and the mask of each kind of layer."""

    def __init__(self, graph: GraphBuilder, positions: str) -> None:
        self._graph = graph
        self._key_rows = graph.input("key_rows", INT32, ["keys"])
        key_positions = graph.input("key_positions", INT32, ["keys"])
        mask = graph.input("mask", FLOAT, [1, 1, "source", "keys"])
        self._query_positions, self._key_positions = (
            graph.reshape(graph.op("Cast", each, to=TensorProto.INT64), 1, -1) for each in (positions, key_positions)
        )
        queries, keys = (graph.op("Cast", each, to=FLOAT) for each in (positions, key_positions))
        distances = graph.op("Abs", graph.op("Sub", graph.reshape(queries, -1, 1), keys))
        is_far = graph.op("Greater", distances, graph.constant(graph.config.local_attention // 2))
        self._masks = {
            "full_attention": mask,
            "sliding_attention": graph.op("Where", is_far, graph.constant(_HIDDEN), mask),
        }
        self._angles = {kind: self._angle_tables(kind) for kind in self._masks}

    def attend(self, projected: str, kind: str) -> str:
        graph, heads = self._graph, self._graph.config.num_attention_heads
        query, key, value = graph.split(projected, 3)
        key, value = (graph.op("Gather", each, self._key_rows, axis=1) for each in (key, value))
        query = graph.rotate(query, self._query_positions, self._angles[kind])
        key = graph.rotate(key, self._key_positions, self._angles[kind])
        return graph.attend(query, key, value, heads, self._masks[kind])

    def _angle_tables(self, kind: str) -> tuple[str, str]:
        """Cosines and sines, which the runtime works out once as it loads the graph."""
        graph, config = self._graph, self._graph.config
        width = config.hidden_size // config.num_attention_heads
        frequencies = config.rope_parameters[kind]["rope_theta"] ** -(np.arange(0, width, 2) / width)
        rows = graph.op("Range", graph.constant(0), graph.constant(_ANGLE_ROWS), graph.constant(1))
        angles = graph.op("Mul", graph.reshape(rows, -1, 1), graph.constant(frequencies))
        return graph.op("Cos", angles), graph.op("Sin", angles)
