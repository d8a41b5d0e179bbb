"""Trains the hand-shape network. tools/train.py runs it."""

import logging
from collections import Counter
from pathlib import Path

import numpy as np
import torch
from torch import nn
from tqdm import trange

from edgesign.recognition import features
from edgesign.recognition.reading import Mode
from edgesign.recognition.shapes import OUTPUTS, SHAPES
from tools import augment
from tools.examples import Examples
from tools.export import Graph

log = logging.getLogger(__name__)

BATCH = 256
PICTURE_WEIGHT = 0.25
IGNORED = -100
# What a shape counts as in each mode, where that is not itself. Shapes that are neither named
# here nor the mode's own count as no sign; a blank is too close to call.
_COUNTS_AS = {
    Mode.LETTERS: {"J": "I", "0": "O", "1": "D", "2": "V", "6": "W", "9": "F", "Z": "", "4": ""},
    Mode.DIGITS: {"O": "0", "D": "1", "Z": "1", "V": "2", "W": "6", "F": "9"}
    | dict.fromkeys(["B", "C", "K", "L", "R", "U", "open", "rest"], ""),
}
# A person weighs 1. Ankara is 150 people in one room; the jointed model is any number.
_WEIGHTS = {
    "ankara_digits": 3.0,
    "anmol_jaggi": 0.5,
    "david_lee": 2.0,
    "jointed": 4.0,
    "rendered": 8.0,
}


class ShapeNetwork(nn.Module):
    """Two branches, each trained to answer alone, whose answers are added.

    Trained as one, the network leans on the picture, and with so few people learns them by sight.
    """

    def __init__(self) -> None:
        super().__init__()
        outputs = OUTPUTS[Mode.DIGITS].stop
        self.convolutions = nn.ModuleList(
            [nn.Conv2d(3, 12, 4, 2), nn.Conv2d(12, 24, 3, 2), nn.Conv2d(24, 32, 3, 2)]
        )
        self.picture = nn.ModuleList([nn.Linear(3 * 3 * 32, 64), nn.Linear(64, outputs)])
        self.geometry = nn.ModuleList(
            [nn.Linear(features.GEOMETRY_SIZE, 256), nn.Linear(256, 192), nn.Linear(192, outputs)]
        )
        self.dropout = nn.Dropout(0.25)

    def forward(self, geometry: torch.Tensor, pictures: torch.Tensor) -> torch.Tensor:
        return self.by_geometry(geometry) + PICTURE_WEIGHT * self.by_picture(pictures)

    def by_geometry(self, values: torch.Tensor) -> torch.Tensor:
        first, second, last = self.geometry
        return last(second(self.dropout(first(values).relu())).relu())

    def by_picture(self, pictures: torch.Tensor) -> torch.Tensor:
        planes = pictures.permute(0, 3, 1, 2) / 255
        for convolution in self.convolutions:
            planes = convolution(planes).relu()
        first, last = self.picture
        return last(first(self.dropout(planes.permute(0, 2, 3, 1).flatten(1))).relu())


class Batches:
    """Draws varied examples, evenly over people and over each person's shapes."""

    def __init__(self, examples: Examples, rng: np.random.Generator) -> None:
        self._examples, self._rng = examples, rng
        self._hands = augment.normalised(examples.points)
        self.targets = np.stack([targets(examples.labels, mode) for mode in SHAPES], axis=1)
        groups = list(zip(examples.sources, examples.labels, strict=True))
        sizes = Counter(groups)
        self._chances = np.cumsum([_WEIGHTS.get(g[0], 1.0) / sizes[g] for g in groups])
        self._by_label = np.argsort(examples.labels, kind="stable")
        ordered = examples.labels[self._by_label]
        self._kin = [np.searchsorted(ordered, examples.labels, side) for side in ("left", "right")]

    def draw(self, count: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        rng = self._rng
        rows = np.searchsorted(self._chances, rng.random(count) * self._chances[-1])
        hands, pictures = self._hands[rows], self._examples.pictures[rows]
        # Part of the way to someone else's form of the same sign is still that sign.
        kin = self._hands[self._by_label[rng.integers(self._kin[0][rows], self._kin[1][rows])]]
        kin = augment.facing_like(kin, hands)
        alike = np.abs(kin - hands).mean(axis=(1, 2)) < 0.2
        share = rng.uniform(-0.25, 0.5, count) * alike
        hands = augment.reshaped(augment.blended(hands, kin, share[:, None]), rng)
        hands = augment.refilmed(augment.turned(hands, rng, (20, 28, 13)), rng)
        flip = rng.random(count) < 0.5
        hands[flip], pictures[flip] = features.mirrored(hands[flip]), pictures[flip, :, ::-1]
        pictures = np.roll(pictures, rng.integers(-1, 2, 2), axis=(1, 2))
        return features.geometry(hands), pictures, self.targets[rows]


def targets(labels: np.ndarray, mode: Mode) -> np.ndarray:
    """Each label's output in the mode."""
    numbers = {shape: number for number, shape in enumerate(SHAPES[mode])} | {"": IGNORED}
    none = len(SHAPES[mode])
    return np.array([numbers.get(_COUNTS_AS[mode].get(x, x), none) for x in map(str, labels)])


def train(examples: Examples, steps: int, seed: int) -> ShapeNetwork:
    rng = np.random.default_rng(seed)
    torch.manual_seed(seed)
    network, batches = ShapeNetwork(), Batches(examples, rng)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.1, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, 3e-3, total_steps=steps, pct_start=0.1
    )
    for _ in trange(steps, desc="hand shapes", mininterval=10):
        geometry, pictures, wanted = map(torch.from_numpy, batches.draw(BATCH))
        shown = pictures.flatten(1).amax(dim=1) > 0
        loss = _loss(network.by_geometry(geometry), wanted)
        if shown.any():
            loss += _loss(network.by_picture(pictures[shown]), wanted[shown])
            # A track file has no picture, and a blank one must favour no sign over another.
            loss += 0.1 * network.by_picture(pictures[:1] * 0).square().mean()
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
    return network.eval()


def _loss(logits: torch.Tensor, wanted: torch.Tensor) -> torch.Tensor:
    losses = [
        nn.functional.cross_entropy(logits[:, OUTPUTS[mode]], target, label_smoothing=0.02)
        for mode, target in zip(SHAPES, wanted.T, strict=True)
    ]
    return torch.stack(losses).sum()


def chances(network: ShapeNetwork, geometry: np.ndarray, pictures: np.ndarray) -> np.ndarray:
    """Every output, as a chance within its own mode."""
    with torch.no_grad():
        logits = network(torch.from_numpy(geometry), torch.from_numpy(pictures))
    return torch.cat([logits[:, OUTPUTS[mode]].softmax(1) for mode in SHAPES], 1).numpy()


def without_mislabelled(examples: Examples, seed: int) -> Examples:
    """Drop what a briefly trained network, too young to have learnt it by heart, flatly denies."""
    network = train(examples, 1000, seed)
    found = np.concatenate(
        [
            chances(network, features.geometry(examples.points[rows]), examples.pictures[rows])
            for rows in np.array_split(np.arange(len(examples.labels)), 50)
        ]
    )
    keep = np.ones(len(found), bool)
    for mode in SHAPES:
        wanted = targets(examples.labels, mode)
        own = np.flatnonzero(
            (wanted != IGNORED) & (np.char.isdigit(examples.labels) == (mode == Mode.DIGITS))
        )
        keep[own] = found[own, OUTPUTS[mode].start + wanted[own]] > 0.02
    log.info("Dropped as mislabelled: %s", dict(Counter(examples.sources[~keep].tolist())))
    return examples[keep]


def export(network: ShapeNetwork, examples: Examples, int8: Path, float32: Path) -> None:
    """The network takes a hand and its mirror image as a batch of two."""
    graph, side = Graph(), features.PICTURE_SIZE
    geometry, planes = graph.input(2, features.GEOMETRY_SIZE), graph.input(2, side, side, 3)
    for convolution in network.convolutions:
        planes = graph.convolution(planes, convolution, convolution.stride)
    output = graph.sum(
        graph.dense(geometry, network.geometry),
        graph.dense(planes, network.picture, PICTURE_WEIGHT),
    )
    batches = Batches(examples, np.random.default_rng(0))
    drawn = (batches.draw(2) for _ in range(300))
    graph.save(output, [(g, p * np.float32(1 / 255)) for g, p, _ in drawn], int8, float32)
