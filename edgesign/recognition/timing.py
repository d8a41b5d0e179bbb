"""Tells from movement when a letter is being made. It knows nothing of which letter that is."""

import math
from enum import IntEnum
from pathlib import Path

import numpy as np

from edgesign import paths
from edgesign.networks.interpreter import Network
from edgesign.recognition.reading import Mode
from edgesign.recognition.shapes import J_START, softmax
from edgesign.vision.hands import PALM, TIPS, WRIST, hand_size, lengths

NETWORK = "timing.tflite"
TICK = 0.05
"""Seconds. Every source is resampled to ticks, so that the frame rate does not matter."""
WINDOW = 36
LOOK_AHEAD = 2
"""The network's verdict is on the tick this many before the newest."""
LAG = 4
"""Ticks over which slow change is measured."""
CUES = 34
MIRROR = np.array([-1] * 7 + [1] * (CUES - 7), np.float32)


class Phase(IntEnum):
    IDLE = 0
    CHANGING = 1
    HOLDING = 2
    DOUBLING = 3
    TRACING_J = 4
    TRACING_Z = 5


def cues(points: np.ndarray, scores: np.ndarray, mode: Mode) -> np.ndarray:
    """What the network is shown of each tick after the first ``LAG``, within 2 of zero.

    ``points`` is ``(ticks, 21, 3)`` and ``scores`` holds the shape scores; both are NaN where
    there is no hand. The first seven cues change sign in a mirror.
    """
    size = hand_size(points)[:, None, None]
    palm = points[:, PALM].mean(axis=1, keepdims=True)
    shape = (points - palm) / size
    reach = lengths(shape[:, TIPS] - shape[:, WRIST, None])
    along, across = shape[:, 9] - shape[:, WRIST], shape[:, 5] - shape[:, 17]
    facing = along[:, 0] * across[:, 1] - along[:, 1] * across[:, 0]
    little = shape[:, 20] - shape[:, 17]
    roots = np.sqrt(scores)
    now, before, earlier = slice(LAG, None), slice(LAG - 1, -1), slice(None, -LAG)
    marks = np.concatenate([palm, points[:, [8, 20]]], axis=1)
    moves = _spread((marks[now] - marks[before]) / size[now])
    turn = along[before, 0] * along[now, 1] - along[before, 1] * along[now, 0]
    flat = shape[..., :2]
    columns = [
        *moves[..., 0].T,
        _spread(turn),
        along[now, 0],
        2 * facing[now],
        little[now, 0],
        *moves[..., 1].T,
        along[now, 1],
        little[now, 1],
        _spread(np.log(size[now, 0, 0] / size[before, 0, 0])),
        *(reach[now].T - 1),
        *_spread(reach[now] - reach[before]).T,
        *(_spread(lengths(flat[now] - flat[then]).mean(axis=1)) for then in (before, earlier)),
        _spread(lengths(palm[now, 0] - palm[earlier, 0]) / size[now, 0, 0] / LAG),
        *(lengths(roots[now] - roots[then]) for then in (before, earlier)),
        scores[now, :-1].max(axis=1),
        scores[now, -1],
        roots[now, J_START] * (mode == Mode.LETTERS),
        size[now, 0, 0] * 0 + 1,
        size[before, 0, 0] * 0 + 1,
        size[now, 0, 0] * 0 + (mode == Mode.DIGITS),
    ]
    table = np.array(columns, np.float32).T
    return np.where(np.isnan(table), 0, table.clip(-2, 2))


class Throttle:
    """Frames that come faster than the ticks would add cost and nothing else."""

    def __init__(self) -> None:
        self._due = -math.inf

    def admits(self, t: float) -> bool:
        if t < self._due - TICK / 5:
            return False
        self._due = max(self._due + TICK, t)
        return True


class Timing:
    def __init__(self, network: Path | None = None) -> None:
        self._network = Network(network or paths.shipped_model(NETWORK))

    def phases(self, window: np.ndarray) -> np.ndarray:
        """The chance of each ``Phase``, from the last ``WINDOW`` ticks' cues."""
        (logits,) = self._network(np.stack([window, window * MIRROR]))
        return softmax(logits.mean(axis=0))


def _spread(speeds: np.ndarray) -> np.ndarray:
    """Give the slow end, where a hold differs from a slide, most of the range."""
    return 0.5 * np.arcsinh(30 * speeds)
