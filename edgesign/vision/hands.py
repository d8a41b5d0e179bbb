"""A hand's 21 joints, and the names for them."""

from dataclasses import dataclass
from functools import cached_property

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
    A ``steady`` one has been placed twice in the same spot: it is holding its shape.
    A ``travelling`` one is moving too fast to be holding any.
    """

    points: np.ndarray
    presence: float = 1.0
    carried: bool = False
    steady: bool = False
    travelling: bool = False

    @cached_property
    def size(self) -> float:
        return float(hand_size(self.points))

    @cached_property
    def centre(self) -> np.ndarray:
        return palm_centre(self.points)

    def distance(self, other: "Hand") -> float:
        """Between the same joints of the two, in the picture, on average."""
        return float(np.hypot(*(self.points - other.points)[:, :2].T).sum()) / len(self.points)

    def is_on(self, other: "Hand") -> bool:
        """Whether the two sets of joints lie on one hand, rather than on two that touch."""
        return self.distance(other) < 0.5 * max(self.size, other.size)

    def carried_by(self, shift: np.ndarray) -> "Hand":
        points = self.points.copy()
        points[:, :2] += shift
        return Hand(points, self.presence, carried=True)


def lengths(vectors: np.ndarray) -> np.ndarray:
    """Along the last axis. On arrays as small as a hand, np.linalg.norm takes twice as long."""
    return np.sqrt((vectors * vectors).sum(axis=-1))


def palm_centre(points: np.ndarray) -> np.ndarray:
    """The middle of the palm in the picture, for one hand or an array of hands."""
    return points.take(PALM, axis=-2)[..., :2].sum(axis=-2) / len(PALM)


def hand_size(points: np.ndarray) -> np.ndarray:
    """About the palm's length, whatever the pose, for one hand or an array of hands."""
    bones = points - points.take(PARENTS, axis=-2)
    return lengths(bones).sum(axis=-1) / 8.5 + 1e-9
