"""Finds palms in a view of the picture with Google's palm detector."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from edgesign.networks import store
from edgesign.networks.interpreter import Network
from edgesign.vision.crop import Square
from edgesign.vision.light import brightened

SIZE = 192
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


class PalmFinder:
    def __init__(self) -> None:
        self._network = Network(store.palm_network())
        self._anchors = anchors(SIZE)

    def find(self, image: np.ndarray, view: Square, least_score: float) -> list[Palm]:
        """The palms in ``view``, the likeliest first."""
        cut = brightened(view.cut(image, SIZE, cv2.BORDER_CONSTANT), margin=0.2)
        boxes, logits = self._network(cv2.cvtColor(cut, cv2.COLOR_BGR2RGB) * np.float32(1 / 255))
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
            palms.append(_palm(merged, float(scores.max()), view))
            found, scores = found[~near], scores[~near]
        return palms


def _palm(row: np.ndarray, score: float, view: Square) -> Palm:
    points = view.to_frame(row, SIZE)
    width = float(row[1].max()) * view.side / SIZE
    up = points[2 + _MIDDLE_KNUCKLE] - points[2 + _WRIST]
    angle = math.atan2(up[0], -up[1])
    x, y = points[0] + 0.5 * width * np.array([math.sin(angle), -math.cos(angle)])
    return Palm(score, points[0], Square(float(x), float(y), max(2.6 * width, 1e-3), angle))
