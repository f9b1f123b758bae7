"""The `convert` step: a checkpoint becomes an int8 CTranslate2 model folder.

In torch, decoder step i simply takes the state of word i. CTranslate2 has only attention for
that, so each state gets extra channels that hold a code of its position and that no layer writes
to, and the decoder's cross-attention is set by hand to look its own code up.
"""

import shutil
from pathlib import Path
from typing import Any

import torch
from ctranslate2 import specs
from ctranslate2.specs.attention_spec import MultiHeadAttentionSpec
from torch import Tensor, nn
from torch.nn import functional

from koncovka.calibration import Calibration
from koncovka.features import MAX_TOKENS
from koncovka.model_folder import write_description
from koncovka.network import ANSWERS, NEVER, SPECIAL_TOKENS
from model_build.network import NORM_EPSILON, ROTARY_BASE, EncoderLayer, FeedForward, Network
from model_build.train import load_network

_CODE_WIDTH = 16
_POINTER_SHARPNESS = 400.0


def convert(checkpoints: list[Path], prepared: Path, folder: Path) -> None:
    """The mean of a run's checkpoints has learned less by heart than the last one."""
    (network, *others), (layout, *other_layouts) = zip(*map(load_network, checkpoints), strict=True)
    if any(other != layout for other in other_layouts):
        raise OSError("the checkpoints were trained on different prepared data")
    for own, *theirs in zip(*(n.parameters() for n in (network, *others)), strict=True):
        own.copy_(torch.stack([own, *theirs]).mean(0))
    spec = specs.TransformerSpec(_encoder(network), _decoder(network))
    for vocabulary in layout["vocabularies"].values():
        spec.register_source_vocabulary(vocabulary)
    spec.register_target_vocabulary([*ANSWERS, *SPECIAL_TOKENS])
    spec.validate()
    spec.optimize(quantization="int8")
    (folder / "network").mkdir(parents=True, exist_ok=True)
    spec.save(str(folder / "network"))
    shutil.copytree(prepared / "morphology", folder / "morphology", dirs_exist_ok=True)
    write_description(folder, Calibration.untuned())


def _position_codes(width: int) -> Tensor:
    """64 codes that overlap by a quarter at most. Their length plays the norms' epsilon."""
    hadamard = torch.ones(1, 1)
    while len(hadamard) < _CODE_WIDTH:
        hadamard = torch.kron(torch.tensor([[1.0, 1.0], [1.0, -1.0]]), hadamard)
    codes = torch.cat([torch.eye(_CODE_WIDTH), hadamard / _CODE_WIDTH**0.5])
    codes = torch.cat([codes, -codes])[:MAX_TOKENS] * (NORM_EPSILON * width) ** 0.5
    return functional.pad(codes, (width, 0))


def _widened(weight: Tensor) -> Tensor:
    return functional.pad(weight, (0, _CODE_WIDTH))


def _set_norm(spec: Any, norm: nn.RMSNorm) -> None:
    width = len(norm.weight)
    spec.gamma = _widened(norm.weight * (width / (width + _CODE_WIDTH)) ** 0.5)


def _set_feed_forward(spec: Any, block: FeedForward) -> None:
    _set_norm(spec.layer_norm, block.norm)
    spec.linear_0.weight = _widened(block.up.weight)
    spec.linear_1.weight = _widened(block.down.weight.T).T.contiguous()


def _encoder(network: Network) -> Any:
    sizes = network.sizes
    head_size = sizes.width // sizes.heads
    spec = specs.TransformerEncoderSpec(
        sizes.layers,
        sizes.heads,
        no_final_norm=True,
        num_source_embeddings=len(network.factors),
        embeddings_merge=specs.EmbeddingsMerge.ADD,
        rms_norm=True,
        head_dim=head_size,
        rotary_dim=head_size,
        rotary_interleave=False,
        rotary_base=ROTARY_BASE,
    )
    spec.scale_embeddings = False
    for embeddings, table in zip(spec.embeddings, network.factors.values(), strict=True):
        embeddings.weight = _widened(torch.as_tensor(table.weight))
    spec.embeddings[-1].weight[1:] += _position_codes(sizes.width)
    for layer_spec, layer in zip(spec.layer, network.layers, strict=True):
        assert isinstance(layer, EncoderLayer)
        attention, weights = layer_spec.self_attention, layer.state_dict()
        _set_norm(attention.layer_norm, layer.norm)
        projections = [weights[f"{name}.weight"] for name in ("query", "key", "value")]
        attention.linear[0].weight = _widened(torch.cat(projections))
        biases = [weights["query.bias"], weights["key.bias"], torch.zeros(sizes.width)]
        attention.linear[0].bias = torch.cat(biases)
        attention.linear[1].weight = _widened(weights["out.weight"].T).T.contiguous()
        _set_feed_forward(layer_spec.ffn, layer.feed_forward)
    return spec


def _decoder(network: Network) -> Any:
    width = network.sizes.width
    full = width + _CODE_WIDTH
    spec = specs.TransformerDecoderSpec(1, 1, rms_norm=True)
    spec.scale_embeddings = False
    specials = torch.zeros(len(SPECIAL_TOKENS), width)
    spec.embeddings.weight = _widened(torch.cat([network.previous.weight, specials]))
    spec.position_encodings.encodings = _position_codes(width)
    layer = spec.layer[0]

    # CTranslate2 insists on self-attention here; it is made tiny and adds nothing.
    layer.self_attention = MultiHeadAttentionSpec(True, rms_norm=True, head_dim=_CODE_WIDTH)
    layer.self_attention.layer_norm.gamma = torch.ones(full)
    layer.self_attention.linear[0].weight = torch.zeros(3 * _CODE_WIDTH, full)
    layer.self_attention.linear[1].weight = torch.zeros(full, _CODE_WIDTH)

    code = torch.diag(torch.arange(full) >= width).float()
    layer.attention.layer_norm.gamma = code.diag()
    layer.attention.linear[0].weight = _POINTER_SHARPNESS * code
    layer.attention.linear[1].weight = torch.cat([code, torch.eye(full) - code])
    layer.attention.linear[2].weight = torch.eye(full)

    _set_feed_forward(layer.ffn, network.head.feed_forward)
    _set_norm(spec.layer_norm, network.head.norm)
    spec.projection.weight = _widened(torch.cat([network.output_weight, specials[1:]]))
    spec.projection.bias = functional.pad(
        torch.zeros(len(ANSWERS)), (0, len(specials)), value=NEVER
    )
    return spec
