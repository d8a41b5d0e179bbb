"""One hand's silhouette, skeleton and fingertips."""

from dataclasses import dataclass

import cv2
import numpy as np

from edgesign.capture.frame import Frame
from edgesign.vision import depth, silhouette
from edgesign.vision.crop import Square
from edgesign.vision.fingertips import extended_fingers, find_fingertips
from edgesign.vision.hands import FINGERS, WRIST, Hand, hand_size
from edgesign.vision.light import brightened
from edgesign.vision.thinning import thin

SIZE = 64


@dataclass(frozen=True, eq=False)
class Outline:
    """Masks of 0 and 1 over ``square``, in which the hand is upright.

    ``tips`` holds each finger's x and y in the masks, NaN unless it is extended.
    """

    square: Square
    silhouette: np.ndarray
    skeleton: np.ndarray
    tips: np.ndarray

    def fingertips(self) -> dict[str, np.ndarray]:
        """Each extended finger's tip, in units of frame height."""
        tips = self.square.to_frame(self.tips, SIZE)
        return {name: tip for name, tip in zip(FINGERS, tips, strict=True) if np.isfinite(tip[0])}


def outline_of(frame: Frame, hand: Hand) -> Outline:
    points = hand.points
    size = float(hand_size(points))
    tight = Square.around(points, points[9, :2] - points[WRIST, :2], scale=1.0)
    square = Square(tight.x, tight.y, max(tight.side, 1.2 * size) + 0.6 * size, tight.angle)
    joints = square.to_cut(points[:, :2], SIZE)
    extended = extended_fingers(points)
    mask = _silhouette(frame, square, joints, size * SIZE / square.side)
    mask = silhouette.part_fingers(mask, joints, extended)
    skeleton = thin(mask)
    return Outline(square, mask, skeleton, find_fingertips(mask, skeleton, joints, extended))


def _silhouette(frame: Frame, square: Square, joints: np.ndarray, size: float) -> np.ndarray:
    """By depth where there is any that shows the hand, and otherwise by colour."""
    if frame.depth is not None:
        cut = square.cut(frame.depth, SIZE, cv2.BORDER_CONSTANT, cv2.INTER_NEAREST)
        if (mask := depth.silhouette(cut, joints, size)) is not None:
            return mask
    return silhouette.by_colour(brightened(square.cut(frame.image, SIZE), 0.3), joints, size)
