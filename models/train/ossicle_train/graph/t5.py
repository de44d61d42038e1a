"""T5 and Flan-T5."""

import numpy as np
import torch
from onnx import ModelProto
from transformers.models.t5.modeling_t5 import T5Attention

from .builder import FLOAT, INT32, TAGGER_GAIN, Blueprint, GraphBuilder
from .ports import DecoderPorts, EncoderPorts, give_prediction

_TABLE = "shared.weight"


def build(blueprint: Blueprint) -> dict[str, ModelProto]:
    return {"encoder": _encoder(_Stack(blueprint), bool(blueprint.tagged)), "decoder": _decoder(_Stack(blueprint))}


class _Stack(GraphBuilder):
    def norm(self, states: str, layer: str) -> str:
        scale = self.weight(f"{layer}.weight")
        return self.op("SimplifiedLayerNormalization", states, scale, epsilon=self.config.layer_norm_epsilon)

    def position_bias(self, side: str, query_positions: str, key_positions: str) -> str:
        reach = self.config.relative_attention_max_distance
        bucket_by_distance = T5Attention._relative_position_bucket(  # type: ignore[no-untyped-call]
            torch.arange(-reach, reach + 1), side == "encoder", self.config.relative_attention_num_buckets, reach
        )
        distance = self.op("Sub", self.reshape(key_positions, 1, 1, -1), self.reshape(query_positions, 1, -1, 1))
        index = self.op("Add", distance, self.constant(reach, np.int32))
        index = self.op("Min", self.op("Max", index, self.constant(0, np.int32)), self.constant(2 * reach, np.int32))
        bucket = self.op("Gather", self.constant(bucket_by_distance.numpy(), np.int32), index)
        table = self.weight(f"{side}.block.0.layer.0.SelfAttention.relative_attention_bias.weight")
        return self.op("Transpose", self.op("Gather", table, bucket), perm=[0, 3, 1, 2])

    def keys_and_values(self, states: str, block: str) -> tuple[str, str]:
        return self.linear(states, f"{block}.k"), self.linear(states, f"{block}.v")

    def attention(self, states: str, normed: str, block: str, memory: tuple[str, str], bias: str = "") -> str:
        attended = self.attend(self.linear(normed, f"{block}.q"), *memory, self.config.num_heads, bias, scale=1.0)
        return self.op("Add", states, self.linear(attended, f"{block}.o"))

    def feed_forward(self, states: str, layer: str) -> str:
        normed, block = self.norm(states, f"{layer}.layer_norm"), f"{layer}.DenseReluDense"
        gated = self.config.is_gated_act
        inner = self.linear(normed, f"{block}.wi_0" if gated else f"{block}.wi")
        inner = self.activation(inner, self.config.dense_act_fn)
        if gated:
            inner = self.op("Mul", inner, self.linear(normed, f"{block}.wi_1"))
        return self.op("Add", states, self.linear(inner, f"{block}.wo"))


def _encode(graph: _Stack, ports: EncoderPorts) -> str:
    states = graph.embed(ports.tokens, _TABLE)
    bias = graph.position_bias("encoder", ports.positions, ports.positions)
    for index in range(graph.config.num_layers):
        layer = f"encoder.block.{index}.layer"
        normed, block = graph.norm(states, f"{layer}.0.layer_norm"), f"{layer}.0.SelfAttention"
        states = graph.attention(states, normed, block, graph.keys_and_values(normed, block), bias)
        states = graph.feed_forward(states, f"{layer}.1")
    return graph.norm(states, "encoder.final_layer_norm")


def _encoder(graph: _Stack, has_tagger: bool) -> ModelProto:
    config, ports = graph.config, EncoderPorts(graph)
    states = _encode(graph, ports)
    if has_tagger:
        graph.input(TAGGER_GAIN, FLOAT, [1])
        graph.output("logits", graph.head(states, "tagger.head"))
    for index in range(config.num_decoder_layers):
        memory = graph.keys_and_values(states, f"decoder.block.{index}.layer.1.EncDecAttention")
        ports.give_to_decoder(index, *memory, config.num_heads)
    return graph.finish()


def _decoder(graph: _Stack) -> ModelProto:
    config = graph.config
    ports = DecoderPorts(graph, config.num_heads, config.num_heads * config.d_kv)
    states = graph.embed(ports.tokens, _TABLE)
    all_positions = graph.input("all_positions", INT32, ["all"])
    bias = graph.op("Add", graph.position_bias("decoder", ports.positions, all_positions), ports.mask)
    for index in range(config.num_decoder_layers):
        layer = f"decoder.block.{index}.layer"
        normed, block = graph.norm(states, f"{layer}.0.layer_norm"), f"{layer}.0.SelfAttention"
        memory = ports.remember(index, *graph.keys_and_values(normed, block))
        states = graph.attention(states, normed, block, memory, bias)
        normed = graph.norm(states, f"{layer}.1.layer_norm")
        states = graph.attention(states, normed, f"{layer}.1.EncDecAttention", ports.source(index))
        states = graph.feed_forward(states, f"{layer}.2")
    states = graph.norm(ports.predicted_rows(states), "decoder.final_layer_norm")
    if graph.layout.has("lm_head.weight"):
        logits = graph.linear(states, "lm_head")
    else:
        logits = graph.linear(graph.op("Mul", states, graph.constant(config.d_model**-0.5)), "lm_head", _TABLE)
    give_prediction(graph, logits)
    return graph.finish()
