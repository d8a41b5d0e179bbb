"""Follows the signer's head: the face detector places it, and optical flow measures movement."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from edgesign.capture.frame import Frame
from edgesign.vision.crop import Square
from edgesign.vision.faces import Face, FaceFinder
from edgesign.vision.hands import Hand
from edgesign.vision.search import whole_view

# Seconds.
DETECT_EVERY, RETRY_AFTER, REMEMBER = 0.5, 0.2, 3.0
_LONGEST_STEP = 0.3

_SIZE, _SPAN = 72, 1.6
"""Flow is measured on a cut of this many pixels, and this many face widths."""
_GRID = _SIZE / 2 + _SIZE / _SPAN * np.mgrid[-0.27:0.27:5j, -0.27:0.27:5j].reshape(2, -1).T
_LEAST_POINTS = 8
_MOST_ERROR = 14.0


@dataclass(frozen=True, eq=False)
class Head:
    """``mouth`` is in units of frame height. ``step`` is the face's movement since the frame
    before, in face widths; it is zero where that cannot be seen."""

    mouth: np.ndarray
    step: np.ndarray


class HeadTracker:
    def __init__(self, faces: FaceFinder) -> None:
        self._faces = faces
        self._face: Face | None = None
        self._found_at = self._due = self._seen_at = -math.inf
        self._misses = 0
        self._before: tuple[Square, np.ndarray] | None = None
        self._covered = np.zeros(len(_GRID), bool)

    def track(self, frame: Frame, hands: Sequence[Hand] = ()) -> Head | None:
        """The head of whoever has these hands, or None if there is no face."""
        step = self._flow(frame, hands)
        if frame.t - self._found_at > REMEMBER:
            self._face = None
        if self._face:
            shift = step * self._face.width
            self._face = Face(self._face.centre + shift, self._face.width, self._face.mouth + shift)
        if frame.t >= self._due:
            self._detect(frame, hands)
        if not self._face:
            self._before = None
            return None
        x, y = self._face.centre.tolist()
        square = Square(x, y, _SPAN * self._face.width)
        self._before, self._seen_at = (square, _grey(frame, square)), frame.t
        return Head(self._face.mouth, step)

    def _detect(self, frame: Frame, hands: Sequence[Hand]) -> None:
        view = whole_view(frame.image)
        if self._face:
            x, y = self._face.centre.tolist()
            view = Square(x, y, 4 * self._face.width)
        elif hands and self._misses % 2 == 0:
            x, y = np.mean([hand.centre for hand in hands], axis=0).tolist()
            palm = hands[0].size
            view = Square(x, y - 2.5 * palm, 11 * palm)
        elif self._misses % 4 > 1:
            view = Square(view.x, 0.35, 0.8)
        face = self._faces.find(frame.image, view)
        # Someone in the background has a face too small for these hands.
        if face and all(face.width > 0.6 * hand.size for hand in hands[:1]):
            self._face, self._found_at, self._misses = face, frame.t, 0
        else:
            self._misses += 1
        self._due = frame.t + (RETRY_AFTER if 0 < self._misses < 4 else DETECT_EVERY)

    def _flow(self, frame: Frame, hands: Sequence[Hand]) -> np.ndarray:
        if not self._before or frame.t - self._seen_at > _LONGEST_STEP:
            return np.zeros(2)
        square, before = self._before
        # A hand in front of the face would pass its own movement off as the head's.
        places, covered = square.to_frame(_GRID, _SIZE), np.zeros(len(_GRID), bool)
        for hand in hands:
            apart = np.linalg.norm(places[:, None] - hand.points[:, :2], axis=2).min(axis=1)
            covered |= apart < 0.45 * hand.size
        clear, self._covered = ~(covered | self._covered), covered
        points = _GRID.astype(np.float32)
        moved, found, errors = cv2.calcOpticalFlowPyrLK(
            before, _grey(frame, square), points, None, winSize=(11, 11), maxLevel=2
        )
        clear &= (found.ravel() == 1) & (errors.ravel() < _MOST_ERROR)
        if clear.sum() < _LEAST_POINTS:
            return np.zeros(2)
        return np.median((moved - points)[clear], axis=0) * _SPAN / _SIZE


def _grey(frame: Frame, square: Square) -> np.ndarray:
    return cv2.blur(cv2.cvtColor(square.cut(frame.image, _SIZE), cv2.COLOR_BGR2GRAY), (2, 2))
