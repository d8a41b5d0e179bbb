"""Follows a hand by optical flow, which costs a tenth of what the landmark network does."""

from dataclasses import dataclass

import cv2
import numpy as np

from edgesign.vision.crop import Square
from edgesign.vision.hands import PALM, Hand

SIZE = 80
_WINDOW = (9, 9)
_STOP = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 6, 0.05)


@dataclass(frozen=True)
class Drift:
    """How a hand differs from its keyframe.

    ``shift`` is the palm's movement, in units of frame height. ``strain`` is how far the fingers
    have moved against the palm, in palm lengths. ``change`` is the difference in looks that
    movement does not explain, as a share of the hand's brightness.
    """

    shift: np.ndarray
    strain: float
    change: float


class Keyframe:
    """The hand as the network last saw it. Flow is measured from here, so errors never add up."""

    def __init__(self, image: np.ndarray, hand: Hand) -> None:
        points, self._size = hand.points, hand.size
        tight = Square.around(points, np.array([0.0, -1.0]), scale=1.0)
        self._square = Square(tight.x, tight.y, tight.side + 0.9 * self._size)
        self._grey = self._cut(image)
        self._joints = self._square.to_cut(points[:, :2], SIZE).astype(np.float32)
        self._level = cv2.mean(self._grey[SIZE // 3 : -SIZE // 3, SIZE // 3 : -SIZE // 3])[0] + 20

    def drift(self, image: np.ndarray) -> Drift:
        moved, _, errors = cv2.calcOpticalFlowPyrLK(
            self._grey, self._cut(image), self._joints, None, None, None, _WINDOW, 1, _STOP
        )
        flow = (moved - self._joints) * (self._square.side / SIZE)
        shift = np.sort(flow[PALM], axis=0)[len(PALM) // 2]
        # The worst joint or two may sit on blank skin, where flow means nothing.
        strain = np.sort(np.hypot(*(flow - shift).T))[-3] / self._size
        change = np.sort(np.nan_to_num(errors.ravel()))[-3] / self._level
        return Drift(shift, float(strain), float(change))

    def _cut(self, image: np.ndarray) -> np.ndarray:
        return cv2.blur(cv2.cvtColor(self._square.cut(image, SIZE), cv2.COLOR_BGR2GRAY), (2, 2))
