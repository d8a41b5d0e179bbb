"""Says where the picture has changed, so that the search for hands can skip the rest."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from edgesign.capture.frame import Frame
from edgesign.vision.crop import Square
from edgesign.vision.hands import Hand

RISING = 0.3
"""Frame heights a second. Hands come up faster than this; heads and passers-by do not."""
_ROWS, _CELL = 40, 3
_LEAST_CELLS, _MOST_FOLLOWED = 3, 48
_STOP = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 5, 0.1)


@dataclass(frozen=True)
class Movement:
    """The square around what moved or, if something is ``rising``, around that alone."""

    square: Square
    rising: bool


class Motion:
    def __init__(self) -> None:
        self._before: tuple[float, np.ndarray, np.ndarray] | None = None

    def since_last_call(self, frame: Frame, known: Sequence[Hand]) -> Movement | None:
        """What moved apart from the known hands, if anything did."""
        height, width = frame.image.shape[:2]
        columns = max(1, round(_ROWS * width / height))
        size = (_CELL * columns, _CELL * _ROWS)
        sampled = cv2.resize(frame.image, size, interpolation=cv2.INTER_NEAREST)
        fine = cv2.cvtColor(sampled, cv2.COLOR_BGR2GRAY)
        coarse = cv2.resize(fine, (columns, _ROWS), interpolation=cv2.INTER_AREA)
        before, self._before = self._before, (frame.t, fine, coarse)
        if before is None:
            return None
        then, fine_then, coarse_then = before
        moved = cv2.absdiff(coarse, coarse_then) > 4 + 0.08 * cv2.mean(coarse)[0]
        for hand in known:
            margin = 0.6 * hand.size
            left, top = ((hand.points[:, :2].min(axis=0) - margin) * _ROWS).clip(0).astype(int)
            right, bottom = ((hand.points[:, :2].max(axis=0) + margin) * _ROWS).clip(0).astype(int)
            moved[top : bottom + 1, left : right + 1] = False
        places = (np.argwhere(moved)[:, ::-1] + 0.5) / _ROWS
        if len(places) < _LEAST_CELLS:
            return None
        risen = _risen(places, fine, fine_then, RISING * (frame.t - then))
        rising = len(risen) >= _LEAST_CELLS
        square = Square.around(risen if rising else places, np.array([0.0, -1.0]), scale=1.0)
        return Movement(square, rising)


def _risen(places: np.ndarray, now: np.ndarray, before: np.ndarray, least: float) -> np.ndarray:
    """Of a spread of these places, those whose content came from at least so far below."""
    places = places[:: 1 + len(places) // _MOST_FOLLOWED]
    pixels = (places * len(now)).astype(np.float32)
    earlier, _, _ = cv2.calcOpticalFlowPyrLK(
        now, before, pixels, None, None, None, (7, 7), 2, _STOP
    )
    across, below = (earlier - pixels).T / len(now)
    return places[below > np.maximum(least, np.abs(across))]
