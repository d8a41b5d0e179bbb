"""Finds palms in a view of the picture with Google's palm detector."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from edgesign.networks import store
from edgesign.networks.interpreter import Network, as_int8
from edgesign.vision.crop import Square
from edgesign.vision.light import brightened

WIDE, NARROW = 192, 128
"""Pixels. A narrow view costs under half, and shows a palm that is a seventh of its side."""
MOST_PALMS = 4
_WRIST, _MIDDLE_KNUCKLE = 0, 2


@dataclass(frozen=True)
class Palm:
    """A likely palm, and the square that should hold its whole hand."""

    score: float
    centre: np.ndarray
    hand: Square


def anchors(size: int) -> np.ndarray:
    """Two for each cell of 8 pixels, then six for each cell of 16."""
    grids = ((np.mgrid[:size:step, :size:step] + step / 2, n) for step, n in ((8, 2), (16, 6)))
    return np.concatenate([grid[::-1].reshape(2, -1).T.repeat(n, axis=0) for grid, n in grids])


def network_view(image: np.ndarray, view: Square, size: int) -> np.ndarray:
    """The picture that the network is shown."""
    return brightened(view.cut(image, size, cv2.BORDER_CONSTANT), margin=0.2)


class PalmFinder:
    def __init__(self, size: int = WIDE) -> None:
        self._network = Network(store.int8_network(store.PALM, size))
        self._size, self._anchors = size, anchors(size)

    def find(self, image: np.ndarray, view: Square, least_score: float) -> list[Palm]:
        """The palms in ``view``, the likeliest first."""
        boxes, logits = self._network(as_int8(network_view(image, view, self._size)))
        logits = logits.ravel()
        rows = np.flatnonzero(logits > math.log(least_score / (1 - least_score)))
        scores = 1 / (1 + np.exp(-logits[rows]))
        # Each row: the box's centre, its width and height, then seven points.
        found = boxes[0, rows].reshape(-1, 9, 2)
        found[:, [0, *range(2, 9)]] += self._anchors[rows, None]
        palms: list[Palm] = []
        while len(scores) and len(palms) < MOST_PALMS:
            best = found[scores.argmax()]
            near = np.linalg.norm(found[:, 0] - best[0], axis=1) <= 0.5 * abs(best[1, 0])
            merged = np.average(found[near], axis=0, weights=scores[near])
            palms.append(_palm(merged, float(scores.max()), view, self._size))
            found, scores = found[~near], scores[~near]
        return palms


def _palm(row: np.ndarray, score: float, view: Square, size: int) -> Palm:
    points = view.to_frame(row, size)
    width = float(row[1].max()) * view.side / size
    up = points[2 + _MIDDLE_KNUCKLE] - points[2 + _WRIST]
    angle = math.atan2(up[0], -up[1])
    x, y = points[0] + 0.5 * width * np.array([math.sin(angle), -math.cos(angle)])
    return Palm(score, points[0], Square(float(x), float(y), max(2.6 * width, 1e-3), angle))
