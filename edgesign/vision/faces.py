"""Finds a face with Google's short-range face detector."""

from dataclasses import dataclass

import cv2
import numpy as np

from edgesign.networks import store
from edgesign.networks.interpreter import Network
from edgesign.vision.crop import Square
from edgesign.vision.light import brightened
from edgesign.vision.palms import anchors

SIZE = 128
_LEAST_LOGIT = 0.4
_MOUTH = 5


@dataclass(frozen=True, eq=False)
class Face:
    """In units of frame height."""

    centre: np.ndarray
    width: float
    mouth: np.ndarray


class FaceFinder:
    def __init__(self) -> None:
        self._network = Network(store.face_network())
        self._anchors = anchors(SIZE)

    def find(self, image: np.ndarray, view: Square) -> Face | None:
        """The face nearest the middle of ``view``."""
        cut = brightened(view.cut(image, SIZE, cv2.BORDER_CONSTANT), margin=0.2)
        boxes, logits = self._network(cv2.cvtColor(cut, cv2.COLOR_BGR2RGB) / np.float32(127.5) - 1)
        rows = np.flatnonzero(logits.ravel() > _LEAST_LOGIT)
        if not len(rows):
            return None
        # Each row: the box's centre, its width and height, the eyes, nose, mouth and ears.
        found = boxes[0, rows].reshape(-1, 8, 2)
        found[:, [0, *range(2, 8)]] += self._anchors[rows, None]
        best = found[(np.abs(found[:, 0, 0] - SIZE / 2) - found[:, 1, 0]).argmin()]
        face = found[np.linalg.norm(found[:, 0] - best[0], axis=1) <= best[1, 0] / 2].mean(axis=0)
        points = view.to_frame(face, SIZE)
        return Face(points[0], float(face[1, 0]) * view.side / SIZE, points[_MOUTH])
