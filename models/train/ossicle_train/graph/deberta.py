"""DeBERTa-v3 as the judge, with its head at each draft's opening token."""

import numpy as np
from onnx import ModelProto

from ..judge import bucket_by_distance
from .builder import FLOAT, INT32, Blueprint, GraphBuilder

_ENCODER = "deberta.encoder"


def build(blueprint: Blueprint) -> dict[str, ModelProto]:
    graph = GraphBuilder(blueprint)
    config, epsilon = graph.config, graph.config.layer_norm_eps
    states = graph.embed(graph.input("tokens", INT32, ["source"]), "deberta.embeddings.word_embeddings.weight")
    states = graph.layer_norm(states, "deberta.embeddings.LayerNorm", epsilon)
    attention = _Attention(graph)
    for index in range(config.num_hidden_layers):
        layer = f"{_ENCODER}.layer.{index}"
        attended = attention.attend(states, f"{layer}.attention.self")
        states = graph.op("Add", states, graph.linear(attended, f"{layer}.attention.output.dense"))
        states = graph.layer_norm(states, f"{layer}.attention.output.LayerNorm", epsilon)
        inner = graph.activation(graph.linear(states, f"{layer}.intermediate.dense"), config.hidden_act)
        states = graph.op("Add", states, graph.linear(inner, f"{layer}.output.dense"))
        states = graph.layer_norm(states, f"{layer}.output.LayerNorm", epsilon)
    states = graph.op("Gather", states, graph.input("openings", INT32, ["drafts"]), axis=1)
    graph.output("logits", graph.head(graph.activation(graph.linear(states, "pooler.dense"), config.pooler_hidden_act)))
    return {"encoder": graph.finish()}


class _Attention:
    """Disentangled attention: a score is of two tokens' contents, and of each one's content with their distance."""

    def __init__(self, graph: GraphBuilder) -> None:
        config = graph.config
        self._graph, self._heads = graph, config.num_attention_heads
        self._scale = (3 * config.hidden_size // self._heads) ** -0.5
        self._mask = graph.input("mask", FLOAT, [1, 1, "source", "source"])
        # Each distance that occurs, and for each pair of tokens the place of theirs among those.
        distances = graph.input("distances", INT32, ["distances"])
        places = graph.input("distance_places", INT32, [1, "source", "source"])
        self._by_query, self._by_key = (
            graph.op("Concat", *[each] * self._heads, axis=0)
            for each in (places, graph.op("Transpose", places, perm=[0, 2, 1]))
        )
        rows = graph.op("Add", distances, graph.constant(config.max_position_embeddings - 1, np.int32))
        buckets = graph.op("Gather", graph.constant(bucket_by_distance(config).numpy(), np.int32), rows)
        relative = graph.op("Gather", graph.weight(f"{_ENCODER}.rel_embeddings.weight"), buckets)
        relative = graph.reshape(relative, 1, -1, config.hidden_size)
        self._relative = graph.layer_norm(relative, f"{_ENCODER}.LayerNorm", config.layer_norm_eps)

    def attend(self, states: str, block: str) -> str:
        graph = self._graph
        query, key, value = (graph.linear(states, f"{block}.{name}_proj") for name in ("query", "key", "value"))
        to_distance = self._with_distances(query, f"{block}.key_proj", self._by_query)
        from_distance = self._with_distances(key, f"{block}.query_proj", self._by_key)
        bias = graph.op("Add", to_distance, graph.op("Transpose", from_distance, perm=[0, 2, 1]))
        return graph.attend(query, key, value, self._heads, graph.op("Add", self._mask, bias), scale=self._scale)

    def _with_distances(self, contents: str, projection: str, places: str) -> str:
        graph = self._graph
        distances = graph.op("Mul", graph.linear(self._relative, projection), graph.constant(self._scale))
        products = graph.op("MatMul", self._by_head(contents, [1, 0, 2]), self._by_head(distances, [1, 2, 0]))
        return graph.op("GatherElements", products, places, axis=2)

    def _by_head(self, states: str, order: list[int]) -> str:
        width = self._graph.config.hidden_size // self._heads
        return self._graph.op("Transpose", self._graph.reshape(states, -1, self._heads, width), perm=order)
