"""What the hand-shape network is shown. Training and reading share these functions."""

import cv2
import numpy as np

from edgesign.vision.hands import PARENTS, WRIST, hand_size, lengths
from edgesign.vision.outline import SIZE, Outline

PICTURE_SIZE = 32
GEOMETRY_SIZE = 63 + 63 + 60 + 210
_ONE, _OTHER = np.triu_indices(21, 1)
_MIRROR = np.array([-1, 1, 1], np.float32)


def geometry(points: np.ndarray) -> np.ndarray:
    """``(hands, 21, 3)`` joints to values within 2 of zero, whatever the hand's place and size.

    They are the joints as the camera sees them, the joints as the palm sees them, the bones'
    directions, and the distance between each pair of joints.
    """
    points = (points - points.mean(axis=1, keepdims=True)) / hand_size(points)[:, None, None]
    along = _unit(points[:, 9] + points[:, 13] - 2 * points[:, WRIST])
    across = points[:, 5] - points[:, 17]
    across = _unit(across - along * (across * along).sum(axis=1, keepdims=True))
    through = (
        along[:, [1, 2, 0]] * across[:, [2, 0, 1]] - along[:, [2, 0, 1]] * across[:, [1, 2, 0]]
    )
    on_palm = (points - points[:, 9:10]) @ np.stack([along, across, through], axis=2)
    bones = _unit(points[:, 1:] - points[:, PARENTS[1:]])
    products = points @ points.transpose(0, 2, 1)
    squares = products[:, _ONE, _ONE] + products[:, _OTHER, _OTHER] - 2 * products[:, _ONE, _OTHER]
    # The root spreads out the short distances, which are what tell one fist from another.
    distances = 3 * np.sqrt(np.sqrt(np.maximum(squares, 0))) - 2.4
    parts = [part.reshape(len(points), -1) for part in (1.5 * points, 1.5 * on_palm, bones)]
    return np.concatenate([*parts, distances], axis=1, dtype=np.float32).clip(-2, 2)


def picture(outline: Outline | None) -> np.ndarray:
    """Silhouette, skeleton and fingertips as three uint8 planes; blank when there is no outline."""
    planes = np.zeros((SIZE, SIZE, 3), np.uint8)
    if outline is not None:
        for x, y in outline.tips[np.isfinite(outline.tips[:, 0])]:
            cv2.circle(planes, (int(x), int(y)), 3, (0, 0, 255), -1)
        planes[..., 0] = outline.silhouette * 255
        planes[..., 1] = outline.skeleton * 255
    return cv2.resize(planes, (PICTURE_SIZE, PICTURE_SIZE), interpolation=cv2.INTER_AREA)


def mirrored(points: np.ndarray) -> np.ndarray:
    return points * _MIRROR


def _unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / (lengths(vectors)[..., None] + 1e-6)
