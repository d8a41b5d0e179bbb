"""Turned squares of a picture, cut out at the size that a network expects."""

import math
from dataclasses import dataclass

import cv2
import numpy as np


@dataclass(frozen=True)
class Square:
    """A square in units of frame height, turned clockwise by ``angle`` radians."""

    x: float
    y: float
    side: float
    angle: float = 0.0
    mirrored: bool = False

    @classmethod
    def around(cls, points: np.ndarray, up: np.ndarray, scale: float, lift: float = 0) -> "Square":
        """Enclose ``points`` with the direction ``up`` on top.

        The square is ``scale`` times their extent, and moved up by ``lift`` of their height.
        """
        angle = math.atan2(up[0], -up[1])
        turn = _rotation(angle)
        upright = points[:, :2] @ turn
        low, high = upright.min(axis=0), upright.max(axis=0)
        x, y = turn @ ((low + high) / 2 - (0, lift * (high[1] - low[1])))
        return cls(float(x), float(y), float((high - low).max()) * scale + 1e-6, angle)

    def matrix(self, size: int) -> np.ndarray:
        """The 2x3 map from the coordinates of a ``size``-pixel cut to those of the frame."""
        step = self.side / size
        cos, sin = math.cos(self.angle) * step, math.sin(self.angle) * step
        flip, half = (-1 if self.mirrored else 1), size / 2
        return np.array(
            [
                [flip * cos, -sin, self.x - (flip * cos - sin) * half],
                [flip * sin, cos, self.y - (flip * sin + cos) * half],
            ]
        )

    def to_frame(self, points: np.ndarray, size: int) -> np.ndarray:
        matrix = self.matrix(size)
        return points @ matrix[:, :2].T + matrix[:, 2]

    def to_cut(self, points: np.ndarray, size: int) -> np.ndarray:
        matrix = self.matrix(size)
        return (points - matrix[:, 2]) @ matrix[:, :2] * (size / self.side) ** 2

    def pixel_matrix(self, size: int, frame_height: int) -> np.ndarray:
        """``matrix`` as OpenCV wants it: in pixels, counted from the middle of the first."""
        matrix = self.matrix(size) * frame_height
        matrix[:, 2] += (matrix[:, 0] + matrix[:, 1] - 1) / 2
        return matrix

    def cut(
        self,
        image: np.ndarray,
        size: int,
        border: int = cv2.BORDER_REPLICATE,
        sampling: int = cv2.INTER_LINEAR,
    ) -> np.ndarray:
        matrix = self.pixel_matrix(size, len(image))
        flags = sampling | cv2.WARP_INVERSE_MAP
        return cv2.warpAffine(image, matrix, (size, size), flags=flags, borderMode=border)


def _rotation(angle: float) -> np.ndarray:
    cos, sin = math.cos(angle), math.sin(angle)
    return np.array([[cos, -sin], [sin, cos]])
