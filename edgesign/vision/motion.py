"""Says where the picture has changed, so that the search for hands can skip the rest."""

from collections.abc import Sequence

import cv2
import numpy as np

from edgesign.vision.crop import Square
from edgesign.vision.hands import Hand, hand_size

_ROWS = 40
_LEAST_CELLS = 3


class Motion:
    def __init__(self) -> None:
        self._before: np.ndarray | None = None

    def since_last_call(self, image: np.ndarray, known: Sequence[Hand]) -> Square | None:
        """The square around what moved, leaving out the known hands, or None if nothing did."""
        columns = max(1, round(_ROWS * image.shape[1] / image.shape[0]))
        sampled = cv2.resize(image, (3 * columns, 3 * _ROWS), interpolation=cv2.INTER_NEAREST)
        grey = cv2.cvtColor(sampled, cv2.COLOR_BGR2GRAY)
        now = cv2.resize(grey, (columns, _ROWS), interpolation=cv2.INTER_AREA)
        before, self._before = self._before, now
        if before is None:
            return None
        moved = cv2.absdiff(now, before) > 4 + 0.08 * cv2.mean(now)[0]
        for hand in known:
            margin = 0.6 * hand_size(hand.points)
            left, top = ((hand.points[:, :2].min(axis=0) - margin) * _ROWS).clip(0).astype(int)
            right, bottom = ((hand.points[:, :2].max(axis=0) + margin) * _ROWS).clip(0).astype(int)
            moved[top : bottom + 1, left : right + 1] = False
        cells = np.argwhere(moved)[:, ::-1]
        if len(cells) < _LEAST_CELLS:
            return None
        return Square.around((cells + 0.5) / _ROWS, np.array([0.0, -1.0]), scale=1.0)
