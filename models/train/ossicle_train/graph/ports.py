"""The inputs and outputs that all encoders share, and those that all decoders share."""

from .builder import FLOAT, INT32, GraphBuilder


class EncoderPorts:
    def __init__(self, graph: GraphBuilder) -> None:
        self.tokens = graph.input("tokens", INT32, ["source"])
        self.positions = graph.input("positions", INT32, ["source"])
        self._graph = graph

    def give_to_decoder(self, layer: int, key: str, value: str, heads: int) -> None:
        """Cross-attention's keys and values are made once, and split by head as the operator reads them."""
        graph = self._graph
        for name, states in (("key", key), ("value", value)):
            by_head = graph.op("Transpose", graph.reshape(states, 0, 0, heads, -1), perm=[0, 2, 1, 3])
            graph.output(f"source_{name}_{layer}", by_head)


class DecoderPorts:
    """New tokens attend to all tokens so far through `mask`, so that one run can grow any branches of a tree."""

    def __init__(self, graph: GraphBuilder, heads: int, width: int) -> None:
        self.tokens = graph.input("tokens", INT32, ["new"])
        self.positions = graph.input("positions", INT32, ["new"])
        self.mask = graph.input("mask", FLOAT, [1, 1, "new", "all"])
        self._predict = graph.input("predict", INT32, ["predicted"])
        self._graph, self._heads, self._width = graph, heads, width

    def remember(self, layer: int, key: str, value: str) -> tuple[str, str]:
        """Hands the new keys and values to the cache, and returns them after the cached ones."""
        return self._remember(f"key_{layer}", key), self._remember(f"value_{layer}", value)

    def source(self, layer: int) -> tuple[str, str]:
        shape: list[int | str] = [1, self._heads, "source", self._width // self._heads]
        key, value = (self._graph.input(f"source_{name}_{layer}", FLOAT, shape) for name in ("key", "value"))
        return key, value

    def predicted_rows(self, states: str, axis: int = 1) -> str:
        """Past the last layer's keys and values, only the tokens that predict need any work."""
        return self._graph.op("Gather", states, self._predict, axis=axis)

    def _remember(self, name: str, states: str) -> str:
        self._graph.output(name, states)
        past = self._graph.input(f"past_{name}", FLOAT, [1, "past", self._width])
        return self._graph.op("Concat", past, states, axis=1)


def give_prediction(graph: GraphBuilder, logits: str) -> None:
    graph.output("log_probabilities", graph.op("LogSoftmax", logits))
