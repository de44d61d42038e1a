"""BART and Pegasus. Pegasus normalises before each block rather than after it, and counts positions from 0."""

import numpy as np
from onnx import ModelProto

from .builder import Blueprint, GraphBuilder
from .ports import DecoderPorts, EncoderPorts, give_prediction

_EPSILON = 1e-5
_BART_FIRST_POSITION = 2


def build(blueprint: Blueprint) -> dict[str, ModelProto]:
    return {"encoder": _encoder(_Stack(blueprint, "encoder")), "decoder": _decoder(_Stack(blueprint, "decoder"))}


class _Stack(GraphBuilder):
    def __init__(self, blueprint: Blueprint, side: str) -> None:
        super().__init__(blueprint)
        self.prefix = f"model.{side}"
        self.table = next(filter(self.layout.has, ("model.shared.weight", "model.decoder.embed_tokens.weight")))
        self._normalises_first = self.config.model_type == "pegasus"

    def begin(self, tokens: str, positions: str) -> str:
        states = self.embed(tokens, self.table)
        if self.config.scale_embedding:
            states = self.op("Mul", states, self.constant(self.config.d_model**0.5))
        if not self._normalises_first:
            positions = self.op("Add", positions, self.constant(_BART_FIRST_POSITION, np.int32))
        places = self.op("Gather", self.weight(f"{self.prefix}.embed_positions.weight"), positions)
        return self.leave(states, places, f"{self.prefix}.layernorm_embedding")

    def end(self, states: str) -> str:
        return self.enter(states, f"{self.prefix}.layer_norm")

    def enter(self, states: str, norm: str) -> str:
        return self.layer_norm(states, norm, _EPSILON) if self._normalises_first else states

    def leave(self, states: str, change: str, norm: str) -> str:
        total = self.op("Add", states, change)
        return total if self._normalises_first else self.layer_norm(total, norm, _EPSILON)

    def keys_and_values(self, states: str, block: str) -> tuple[str, str]:
        return self.linear(states, f"{block}.k_proj"), self.linear(states, f"{block}.v_proj")

    def attention(
        self, states: str, entered: str, block: str, memory: tuple[str, str], heads: int, mask: str = ""
    ) -> str:
        attended = self.attend(self.linear(entered, f"{block}.q_proj"), *memory, heads, mask)
        return self.leave(states, self.linear(attended, f"{block}.out_proj"), f"{block}_layer_norm")

    def feed_forward(self, states: str, layer: str) -> str:
        norm = f"{layer}.final_layer_norm"
        inner = self.activation(self.linear(self.enter(states, norm), f"{layer}.fc1"), self.config.activation_function)
        return self.leave(states, self.linear(inner, f"{layer}.fc2"), norm)


def _encoder(graph: _Stack) -> ModelProto:
    config, ports = graph.config, EncoderPorts(graph)
    states = graph.begin(ports.tokens, ports.positions)
    for index in range(config.encoder_layers):
        layer = f"model.encoder.layers.{index}"
        entered = graph.enter(states, f"{layer}.self_attn_layer_norm")
        memory = graph.keys_and_values(entered, f"{layer}.self_attn")
        states = graph.attention(states, entered, f"{layer}.self_attn", memory, config.encoder_attention_heads)
        states = graph.feed_forward(states, layer)
    states = graph.end(states)
    for index in range(config.decoder_layers):
        memory = graph.keys_and_values(states, f"model.decoder.layers.{index}.encoder_attn")
        ports.give_to_decoder(index, *memory, config.decoder_attention_heads)
    return graph.finish()


def _decoder(graph: _Stack) -> ModelProto:
    config, heads = graph.config, graph.config.decoder_attention_heads
    ports = DecoderPorts(graph, heads, config.d_model)
    states, mask = graph.begin(ports.tokens, ports.positions), ports.mask
    for index in range(config.decoder_layers):
        layer = f"model.decoder.layers.{index}"
        entered = graph.enter(states, f"{layer}.self_attn_layer_norm")
        memory = ports.remember(index, *graph.keys_and_values(entered, f"{layer}.self_attn"))
        if index == config.decoder_layers - 1:
            states, entered = ports.predicted_rows(states), ports.predicted_rows(entered)
            mask = ports.predicted_rows(mask, axis=2)
        states = graph.attention(states, entered, f"{layer}.self_attn", memory, heads, mask)
        entered = graph.enter(states, f"{layer}.encoder_attn_layer_norm")
        states = graph.attention(states, entered, f"{layer}.encoder_attn", ports.source(index), heads)
        states = graph.feed_forward(states, layer)
    logits = graph.linear(graph.end(states), "lm_head", graph.table)
    if graph.layout.has("final_logits_bias"):
        logits = graph.op("Add", logits, graph.weight("final_logits_bias"))
    give_prediction(graph, logits)
    return graph.finish()
