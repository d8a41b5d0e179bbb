"""A hand's 21 joints, and the names for them."""

from dataclasses import dataclass

import numpy as np

FINGERS = ("thumb", "index", "middle", "ring", "little")
WRIST = 0
CHAINS = np.arange(1, 21).reshape(5, 4)
"""Each finger's joints, from its base to its tip."""
TIPS = CHAINS[:, 3]
KNUCKLES = CHAINS[1:, 0]
PALM = np.array([WRIST, *KNUCKLES])
PARENTS = np.array([0, *(0 if joint % 4 == 1 else joint - 1 for joint in range(1, 21))])
"""The joint that each joint hangs from."""


@dataclass(frozen=True, eq=False)
class Hand:
    """``points`` is ``(21, 3)`` in units of frame height: x right, y down, z away.

    A ``carried`` hand has the shape that it had on the frame before, though it may have moved.
    """

    points: np.ndarray
    presence: float = 1.0
    carried: bool = False


def palm_centre(points: np.ndarray) -> np.ndarray:
    """The middle of the palm in the picture, for one hand or an array of hands."""
    return points[..., PALM, :2].mean(axis=-2)


def hand_size(points: np.ndarray) -> np.ndarray:
    """About the palm's length, whatever the pose, for one hand or an array of hands."""
    bones = points[..., 1:, :] - points[..., PARENTS[1:], :]
    return np.sqrt((bones * bones).sum(axis=-1)).sum(axis=-1) / 8.5 + 1e-9


def same_hand(a: np.ndarray, b: np.ndarray) -> bool:
    """Whether two sets of joints lie on one hand, rather than on two that touch."""
    apart = np.linalg.norm(a[:, :2] - b[:, :2], axis=1).mean()
    return bool(apart < 0.5 * max(hand_size(a), hand_size(b)))
