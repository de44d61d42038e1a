"""Frozen linear layers whose products, forward and backward, run in int8: twice as fast as fp32 with AVX2 alone."""

from typing import Any

import torch

# AVX2 adds two products in 16 bits. With weights this small the sum cannot saturate.
_WEIGHT_RANGE = 63
_INPUT_RANGE = 127
_INPUT_ZERO = 128
# A few features are far larger than the rest, and would take up the whole range. They stay in fp32.
_OUTLIER_COUNT = 16


class Int8Linear(torch.nn.Linear):
    def __init__(self, layer: torch.nn.Linear) -> None:
        super().__init__(layer.in_features, layer.out_features, device="meta")
        self.weight, self.bias = layer.weight, layer.bias
        self.products = _Product(self.weight.detach()), _Product(self.weight.detach().T)

    def forward(self, input: torch.Tensor) -> torch.Tensor:
        output: torch.Tensor = _FrozenLinear.apply(input, self)
        return output


def use_int8(model: Any) -> None:
    """Not in the output layer: most of its gradient is in thousands of tiny values, which would all round to zero."""
    output_layer = model.get_output_embeddings()
    for name, module in list(model.named_modules()):
        if isinstance(module, torch.nn.Linear) and not module.weight.requires_grad and module is not output_layer:
            model.set_submodule(name, Int8Linear(module))


class _Product:
    """`rows @ weight.T`, with a scale for each row of either."""

    def __init__(self, weight: torch.Tensor) -> None:
        self._weight = weight
        self._scales = weight.abs().amax(1).clamp_min(1e-12) / _WEIGHT_RANGE
        self._zeros = torch.zeros(len(weight), dtype=torch.long)
        rounded = (weight / self._scales[:, None]).round_().to(torch.int8).contiguous()
        self._packed = torch.ops.onednn.qlinear_prepack(rounded, None)

    def __call__(self, values: torch.Tensor) -> torch.Tensor:
        rows = values.reshape(-1, values.shape[-1])
        sizes = rows.abs()
        outliers = sizes.amax(0).topk(_OUTLIER_COUNT, sorted=False).indices
        scales = sizes.index_fill_(1, outliers, 0).amax(1, keepdim=True).clamp_min_(1e-20) / _INPUT_RANGE
        shifted = torch.addcdiv(torch.tensor(_INPUT_ZERO + 0.5), rows, scales, out=sizes)
        rounded = shifted.index_fill_(1, outliers, _INPUT_ZERO).to(torch.int16).to(torch.uint8)  # Faster than one cast.
        product: torch.Tensor = torch.ops.onednn.qlinear_pointwise(
            rounded,
            1.0,
            _INPUT_ZERO,
            self._packed,
            self._scales,
            self._zeros,
            None,
            1.0,
            0,
            torch.float32,
            "none",
            [],
            "",
        )
        product.mul_(scales).addmm_(rows.index_select(1, outliers), self._weight.index_select(1, outliers).T)
        return product.view(*values.shape[:-1], -1)


class _FrozenLinear(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, values: torch.Tensor, layer: Int8Linear) -> torch.Tensor:
        context.layer = layer
        output = layer.products[0](values)
        return output if layer.bias is None else output.add_(layer.bias)

    @staticmethod
    def backward(context: Any, *gradients: torch.Tensor) -> tuple[torch.Tensor, None]:
        return context.layer.products[1](gradients[0]), None
