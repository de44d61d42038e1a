"""DistilBERT, with its output layer at the gaps alone."""

from onnx import ModelProto

from .builder import INT32, Blueprint, GraphBuilder
from .ports import EncoderPorts, give_prediction

_EPSILON = 1e-12
_EMBEDDINGS = "distilbert.embeddings"


def build(blueprint: Blueprint) -> dict[str, ModelProto]:
    graph = GraphBuilder(blueprint)
    config, ports = graph.config, EncoderPorts(graph)
    predict = graph.input("predict", INT32, ["predicted"])
    table = f"{_EMBEDDINGS}.word_embeddings.weight"
    places = graph.op("Gather", graph.weight(f"{_EMBEDDINGS}.position_embeddings.weight"), ports.positions)
    states = graph.op("Add", graph.embed(ports.tokens, table), places)
    states = graph.layer_norm(states, f"{_EMBEDDINGS}.LayerNorm", _EPSILON)
    for index in range(config.n_layers):
        layer = f"distilbert.transformer.layer.{index}"
        key, value = (graph.linear(states, f"{layer}.attention.{name}") for name in ("k_lin", "v_lin"))
        if index == config.n_layers - 1:
            states = graph.op("Gather", states, predict, axis=1)
        attended = graph.attend(graph.linear(states, f"{layer}.attention.q_lin"), key, value, config.n_heads)
        states = graph.op("Add", states, graph.linear(attended, f"{layer}.attention.out_lin"))
        states = graph.layer_norm(states, f"{layer}.sa_layer_norm", _EPSILON)
        inner = graph.activation(graph.linear(states, f"{layer}.ffn.lin1"), config.activation)
        states = graph.op("Add", states, graph.linear(inner, f"{layer}.ffn.lin2"))
        states = graph.layer_norm(states, f"{layer}.output_layer_norm", _EPSILON)
    states = graph.activation(graph.linear(states, "vocab_transform"), config.activation)
    states = graph.layer_norm(states, "vocab_layer_norm", _EPSILON)
    give_prediction(graph, graph.linear(states, "vocab_projector", table))
    return {"encoder": graph.finish()}
