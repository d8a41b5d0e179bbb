"""The word network in torch, how it learns, and how it becomes an int8 file."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
import torch
from ai_edge_litert import schema_py_generated as schema
from torch import nn
from torch.nn import functional
from torch.nn.utils import fuse_linear_bn_eval
from tqdm import trange

from edgesign.recognition.words.features import FEATURES, STEPS
from edgesign.recognition.words.network import BATCH, SHARPNESS, Kind
from tools.export import Graph
from tools.words.batches import KINDS, SIGNS, Batches, blend

HAND, WIDTH, DESCRIPTION = 128, 256, 192
MARGIN = 0.1
DECAY = 0.2
SLIGHT = 0.2


class _Layer(nn.Module):
    """A convolution over ``(batch, hands, steps, channels)``, batch norm and a ReLU.

    It runs as one matrix product, which a CPU does three times as fast at this size.
    """

    def __init__(self, inputs: int, outputs: int, kernel: tuple[int, int], stride: int = 1) -> None:
        super().__init__()
        self.kernel, self.stride, self.margin = kernel, stride, (kernel[1] - stride) // 2
        self.linear = nn.Linear(kernel[0] * kernel[1] * inputs, outputs, bias=False)
        self.norm = nn.BatchNorm1d(outputs)

    def forward(self, values: torch.Tensor) -> torch.Tensor:
        if self.margin:
            steps = values.shape[2]
            hands = functional.pad(values, (0, 0, self.margin, self.margin)).split(1, dim=1)
            shifts = range(self.kernel[1])
            values = torch.cat(
                [hand[:, :, s : s + steps : self.stride] for hand in hands for s in shifts], 3
            )
        found = self.norm(self.linear(values.flatten(0, 2))).relu_()
        return found.unflatten(0, values.shape[:3])

    def convolution(self) -> nn.Conv2d:
        fused = fuse_linear_bn_eval(self.linear, self.norm)
        weights = fused.weight.unflatten(1, (*self.kernel, -1)).permute(0, 3, 1, 2)
        convolution = nn.Conv2d(weights.shape[1], len(weights), self.kernel)
        convolution.load_state_dict({"weight": weights, "bias": fused.bias})
        return convolution


class WordModel(nn.Module):
    """One layer reads each hand alone, the next joins them, and the rest run over time."""

    def __init__(self, signs: int) -> None:
        super().__init__()
        self.stem = nn.Sequential(_Layer(FEATURES, HAND, (1, 1)), _Layer(HAND, WIDTH, (2, 4), 2))
        self.blocks = nn.ModuleList(_Layer(WIDTH, WIDTH, (1, 3)) for _ in range(2))
        self.wide = _Layer(WIDTH, 2 * WIDTH, (1, 1))
        self.dropout = nn.Dropout(0.2)
        self.head = nn.Linear(2 * WIDTH, len(Kind) + DESCRIPTION)
        self.signs = nn.Parameter(0.02 * torch.randn(signs, DESCRIPTION))

    def forward(self, features: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        """The cosine with each sign, and the logits of each ``Kind``."""
        values = self.stem(features)
        for block in self.blocks:
            values = values + block(values)
        found = self.head(self.dropout(self.wide(values).mean(dim=(1, 2))))
        described = functional.normalize(found[:, len(Kind) :])
        return described @ functional.normalize(self.signs).T, found[:, : len(Kind)]


def learn(
    model: WordModel,
    batches: Batches,
    weights: np.ndarray,
    rates: np.ndarray,
    rng: np.random.Generator,
) -> None:
    """A step at each of the learning ``rates``."""
    model.train()
    hidden = [layer.linear.weight for layer in model.modules() if isinstance(layer, _Layer)]
    others = [p for p in model.parameters() if all(p is not weights for weights in hidden)]
    optimisers = [
        torch.optim.Muon(hidden, weight_decay=DECAY, ns_steps=3, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(others, weight_decay=0.1, fused=True),
    ]
    for step in trange(len(rates), desc="words", mininterval=30):
        features, labels = batches.draw(weights)
        shares = blend(features[:SIGNS], rng)
        with torch.autocast("cpu", enabled=torch.cpu._is_avx512_bf16_supported()):
            cosines, logits = model(torch.from_numpy(features))
        loss = _loss(
            cosines[:SIGNS].float(), logits.float(), *map(torch.from_numpy, (labels, shares))
        )
        model.zero_grad()
        loss.backward()
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = float(rates[step]) * min(1, (step + 1) / 100)
            optimiser.step()
    model.eval()


def _loss(
    cosines: torch.Tensor, logits: torch.Tensor, labels: torch.Tensor, shares: torch.Tensor
) -> torch.Tensor:
    """``shares`` says how much of each sign is the one before it."""
    both = torch.stack([labels, labels.roll(1)], dim=1)
    wanted = torch.zeros_like(cosines).scatter_add(1, both, torch.stack([1 - shares, shares], 1))
    loss = functional.cross_entropy(
        SHARPNESS * (cosines - MARGIN * wanted), wanted, label_smoothing=0.1
    )
    # Parts of two signs are a fragment, so only a slight blend may stand for a whole sign.
    counts = torch.ones(len(KINDS))
    counts[:SIGNS] = (whole := (shares < SLIGHT).float()) / whole.mean()
    kinds = functional.cross_entropy(
        logits, torch.from_numpy(KINDS), reduction="none", label_smoothing=0.01
    )
    return loss + (counts * kinds).mean()


class _Graph(Graph):
    def layer(self, source: int, layer: _Layer) -> int:
        if layer.margin:
            source = self._padded(source, layer.margin)
        return self.convolution(source, layer.convolution(), (1, layer.stride))

    def _padded(self, source: int, margin: int) -> int:
        margins = self._constant(np.zeros((4, 2)))
        tensor = self._graph.tensors[margins]
        tensor.type = schema.TensorType.INT32
        values = np.array([0, 0, 0, 0, margin, margin, 0, 0], "<i4")
        self._model.buffers[tensor.buffer].data = values.view(np.uint8)
        batch, rows, steps, channels = self._graph.tensors[source].shape
        shape = (batch, rows, steps + 2 * margin, channels)
        code, kind = schema.BuiltinOperator.PAD, schema.BuiltinOptions.PadOptions
        return self._operator(code, kind, schema.PadOptionsT(), [source, margins], shape)

    def mean(self, source: int) -> int:
        batch, _, steps, channels = self._graph.tensors[source].shape
        options = schema.Pool2DOptionsT(schema.Padding.VALID, 1, 1, steps, 1)
        code, kind = schema.BuiltinOperator.AVERAGE_POOL_2D, schema.BuiltinOptions.Pool2DOptions
        return self._operator(code, kind, options, [source], (batch, 1, 1, channels))


def export(
    model: WordModel, words: Sequence[str], samples: Iterable[np.ndarray], path: Path
) -> None:
    """Writes the network, and beside it the signs. ``words`` name the first of them."""
    graph = _Graph()
    values = graph.input(BATCH, 2, STEPS, FEATURES)
    for layer in model.stem:
        values = graph.layer(values, layer)
    for block in model.blocks:
        values = graph.sum(values, graph.layer(values, block))
    output = graph.dense(graph.mean(graph.layer(values, model.wide)), [model.head])
    batches = [[rows] for sample in samples for rows in sample[::4][:88].reshape(-1, *_INPUT)]
    graph.save(output, batches, path, floats := path.with_suffix(".float32"))
    floats.unlink()
    signs = model.signs.detach().numpy()
    signs = np.rint(127 * signs / np.abs(signs).max(axis=1, keepdims=True)).astype(np.int8)
    np.savez_compressed(path.with_suffix(".npz"), words=np.array(words), signs=signs)


_INPUT = (BATCH, 2, STEPS, FEATURES)
