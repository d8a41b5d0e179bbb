"""Trains the timing network on made-up spelling. tools/train.py runs it."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from scipy.signal import lfilter
from torch import nn
from tqdm import trange

from edgesign.recognition import features
from edgesign.recognition.reading import Mode
from edgesign.recognition.shapes import OUTPUTS, softmax
from edgesign.recognition.speller import Sighting, between
from edgesign.recognition.timing import CUES, LAG, LOOK_AHEAD, TICK, WINDOW, Phase, cues
from tools.export import Graph
from tools.filming import film, phases_at
from tools.repertoire import Repertoire
from tools.sequences import Signer, random_text
from tools.train_shapes import ShapeNetwork

_BATCH, _STRETCH = 32, 96
_KERNEL, _STRIDE = 6, 3
_FRAME_RATES = (8, 10, 12, 15, 20, 20, 20, 20)


class TimingNetwork(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.near = nn.Conv1d(CUES, 64, _KERNEL)
        self.far = nn.Conv1d(64, 96, (WINDOW - _KERNEL) // _STRIDE + 1, dilation=_STRIDE)
        self.verdict = nn.ModuleList([nn.Linear(96, 64), nn.Linear(64, len(Phase))])

    def forward(self, ticks: torch.Tensor) -> torch.Tensor:
        """Logits for each window of ``(batch, ticks, CUES)``."""
        first, last = self.verdict
        seen = self.far(self.near(ticks.transpose(1, 2)).relu()).relu()
        return last(first(seen.transpose(1, 2)).relu())


def lessons(
    repertoire: Repertoire, words: Sequence[str], shapes: ShapeNetwork, count: int, seed: int
) -> tuple[np.ndarray, np.ndarray]:
    """The cues of ``count`` scripts, end to end, and the verdict that is due at each tick."""
    rng, shown, wanted = np.random.default_rng(seed), [], []
    for _ in trange(count, desc="spelling", mininterval=10):
        mode = Mode.DIGITS if rng.random() < 0.12 else Mode.LETTERS
        signer = Signer(repertoire, np.exp(rng.uniform(np.log(0.6), np.log(6))), rng)
        idle = rng.random() < 0.15
        script = signer.fidget() if idle else signer.spell(random_text(words, mode, rng), 0.04)
        if script.times[-1] < 0.3:
            continue
        seen = film(script, rng.choice(_FRAME_RATES) * rng.uniform(0.95, 1.05), rng)
        frames = list(map(Sighting, seen.t, seen.hands, _scores(seen.hands, shapes, mode, rng)))
        t = np.arange(0, seen.t[-1], TICK)
        after = np.searchsorted(seen.t, t).clip(1)
        ticks = [Sighting.of_nothing(0, mode)] * (LAG + (lead := rng.integers(4, WINDOW)))
        ticks += [between(frames[i - 1], frames[i], at) for i, at in zip(after, t, strict=True)]
        points, scores = np.array([s.points for s in ticks]), np.array([s.scores for s in ticks])
        shown.append(cues(points, scores, mode).astype(np.float16))
        wanted.append(np.r_[[Phase.IDLE] * (lead + LOOK_AHEAD), phases_at(script, t)[:-LOOK_AHEAD]])
    return np.concatenate(shown), np.concatenate(wanted)


def _scores(
    hands: np.ndarray, shapes: ShapeNetwork, mode: Mode, rng: np.random.Generator
) -> np.ndarray:
    """The shape network knows these poses, so make it as unsure as it is of a stranger's."""
    with torch.no_grad():
        logits = shapes.by_geometry(torch.from_numpy(features.geometry(hands))).numpy()
    logits = logits[:, OUTPUTS[mode]] * rng.uniform(0.6, 1.1)
    doubt = lfilter([1], [1, -0.9], rng.normal(0, rng.uniform(0, 0.45), logits.shape), axis=0)
    return softmax(logits + doubt)


def train(shown: np.ndarray, wanted: np.ndarray, steps: int, seed: int) -> TimingNetwork:
    rng = np.random.default_rng(seed)
    torch.manual_seed(seed)
    network = TimingNetwork()
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.1, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, 3e-3, total_steps=steps, pct_start=0.1
    )
    for _ in trange(steps, desc="timing", mininterval=10):
        rows = rng.integers(len(shown) - _STRETCH - WINDOW, size=(_BATCH, 1))
        rows = rows + np.arange(_STRETCH + WINDOW - 1)
        logits = network(torch.from_numpy(shown[rows]).float())
        target = torch.from_numpy(wanted[rows[:, WINDOW - 1 :]])
        loss = nn.functional.cross_entropy(
            logits.flatten(0, 1), target.flatten(), label_smoothing=0.002
        )
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
    return network.eval()


def export(network: TimingNetwork, shown: np.ndarray, int8: Path, float32: Path) -> None:
    """For one window and its mirror image, the dilation becomes a stride."""
    graph = Graph()
    near = graph.convolution(graph.input(2, 1, WINDOW, CUES), network.near, (1, _STRIDE))
    output = graph.dense(graph.convolution(near, network.far, (1, 1)), network.verdict)
    starts = np.random.default_rng(0).integers(len(shown) - WINDOW, size=(400, 2, 1, 1))
    samples = [[shown[start + np.arange(WINDOW)].astype(np.float32)] for start in starts]
    graph.save(output, samples, int8, float32)
