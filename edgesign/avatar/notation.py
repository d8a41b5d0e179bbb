"""How a word sign is written down, and the moves that it stands for."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from edgesign.avatar.figure import RESTING, Arm, Arms
from edgesign.avatar.hand import Pose
from edgesign.avatar.shapes import (
    CLOSED,
    FIST,
    HELD,
    INDEX,
    MIDDLE,
    SHAPES,
    SPREAD,
    THUMB_LOOSE,
    THUMB_OUT,
    TIP,
    UP,
    Shape,
    Touch,
)
from edgesign.avatar.timeline import Move

_TOGETHER = (-4, -1, 1, 3)
_PAIRED = (-4, 1, -6, -10)
_THUMB_ALONGSIDE = (17, 8, 5, 16, 0)
_TO_TWO_TIPS = Touch(((INDEX, TIP), (MIDDLE, TIP)), (0.0, -0.15, -0.06), (0.6, -0.6, 0.5), 0.2)
_LIFTED, _DIPPED = (6, 12, 8), (42, 26, 12)
_WORD_SHAPES = {
    "flat": Shape((UP,) * 4, _THUMB_ALONGSIDE, _TOGETHER),
    "flat, thumb out": Shape((UP,) * 4, THUMB_LOOSE, _TOGETHER),
    "bent": Shape(((62, 14, 6),) * 4, (34, 14, 5, 5, -5), _TOGETHER),
    "flat O": Shape(((66, 22, 8),) * 3 + ((58, 18, 8),), _TO_TWO_TIPS, (-5, 0, 5, 11)),
    "curved": Shape(((14, 20, 12),) * 4, THUMB_LOOSE, SPREAD),
    "claw": Shape(((14, 62, 48),) * 4, (46, 28, 25, 20, 40), SPREAD),
    "wiggle": Shape((_LIFTED, _DIPPED) * 2, THUMB_LOOSE, SPREAD),
    "wiggle back": Shape((_DIPPED, _LIFTED) * 2, THUMB_LOOSE, SPREAD),
    "open 8": Shape((UP, (62, 22, 8), (8, 6, 3), UP), THUMB_OUT, SPREAD),
    "thumb": Shape((FIST,) * 4, (58, 10, 5, -2, -18), CLOSED),
    "bent L": Shape(((14, 78, 52), FIST, FIST, FIST), THUMB_OUT, CLOSED),
    "point": Shape(((48, 12, 4), FIST, FIST, FIST), SHAPES["1"][0].thumb, CLOSED),
    "bent U": Shape(((52, 24, 10),) * 2 + (HELD,) * 2, SHAPES["U"][0].thumb, _PAIRED),
    "hooked U": Shape(((12, 62, 34),) * 2 + (HELD,) * 2, SHAPES["U"][0].thumb, _PAIRED),
    "beak open": Shape(((20, 6, 3),) * 2 + (FIST,) * 2, (28, 52, 60, 0, -8), _PAIRED),
    "beak shut": Shape(((68, 18, 6),) * 2 + (FIST,) * 2, _TO_TWO_TIPS, _PAIRED),
    "pen": Shape(
        ((52, 48, 18), FIST, FIST, FIST),
        Touch(((INDEX, TIP),), (0.03, -0.13, 0.0), (1, -0.25, 0.35), 0.3),
        CLOSED,
    ),
}
POSES: dict[str, Pose] = {
    name: shape.pose()
    for name, shape in ({name: forms[0] for name, forms in SHAPES.items()} | _WORD_SHAPES).items()
}

# The middle of some joints, then a step toward the thumb's side and one out of the palm.
PARTS: dict[str, tuple[tuple[int, ...], float, float]] = {
    "middle": ((0, 9), 0, 0),
    "palm": ((0, 9, 13, 5), 0, 0.16),
    "back": ((0, 9, 13, 5), 0, -0.16),
    "heel": ((0,), 0, 0.2),
    "back of wrist": ((0,), 0, -0.2),
    "edge": ((17, 17, 0), -0.16, 0.05),
    "knuckles": ((9, 13), 0, 0),
    "fist": ((11, 15), 0, 0.1),
    "fingers": ((10, 14), 0, 0.1),
    "back of fingers": ((10, 14), 0, -0.1),
    "tips": ((8, 12, 16), 0, 0),
    "two tips": ((8, 12), 0, 0),
    "top of two": ((6, 7), 0.1, 0),
    "under two": ((10, 11), -0.1, 0),
    "back of two": ((6, 7, 10, 11), 0, -0.1),
    "inside two": ((6, 7, 10, 11), 0, 0.1),
    "thumb": ((4,), 0, 0),
    "index": ((8,), 0, 0),
    "middle finger": ((12,), 0, 0),
}
_MIRROR = np.array([-1.0, 1.0, 1.0])
_FORMED_SECONDS, _ENDED_SECONDS = 0.1, 0.2


@dataclass(frozen=True, eq=False)
class Key:
    """A moment of one hand: its ``shape``, the ways that its ``fingers`` (wrist to knuckles) and
    ``palm`` face, and which ``part`` of it is ``at`` which place.

    With ``on``, the place is measured from that part of the weak hand.
    """

    shape: str
    fingers: np.ndarray
    palm: np.ndarray
    part: str = "middle"
    at: np.ndarray = field(default_factory=lambda: np.zeros(3))
    on: str | None = None

    def by(self, step: np.ndarray) -> "Key":
        return replace(self, at=self.at + step)

    def formed(self, shape: str) -> "Key":
        return replace(self, shape=shape)

    def turned(self, fingers: np.ndarray, palm: np.ndarray) -> "Key":
        return replace(self, fingers=fingers, palm=palm)

    def arm(self, weak: Arm = RESTING) -> Arm:
        arm = Arm.facing(POSES[self.shape], self.fingers, self.palm, np.zeros(3))
        start = place_of(self.on, weak) * _MIRROR if self.on else 0.0
        return arm.moved(start + self.at - place_of(self.part, arm))


@dataclass(frozen=True, eq=False)
class Sign:
    """Keys that come ``step`` seconds apart. The weak hand has as many, or one, or none.

    A ``flowing`` sign does not stop at each key.
    """

    strong: Sequence[Key]
    weak: Sequence[Key] = ()
    step: float = 0.2
    flowing: bool = False

    @cached_property
    def moves(self) -> list[Move[Arms]]:
        """The first holds the opening stance."""
        weak = [key.arm() for key in self.weak] or [RESTING]
        weak *= len(self.strong) // len(weak)
        keys = [Arms(key.arm(arm), arm) for key, arm in zip(self.strong, weak, strict=True)]
        strokes = (Move(self.step, arms, not self.flowing) for arms in keys[1:])
        return [Move(_FORMED_SECONDS, keys[0]), *strokes, Move(_ENDED_SECONDS, keys[-1])]


def place_of(part: str, arm: Arm) -> np.ndarray:
    joints, thumbward, out = PARTS[part]
    return arm.hand.points[list(joints)].mean(axis=0) + arm.turn @ [thumbward, 0, -out]


def both(keys: Sequence[Key], step: float = 0.2, flowing: bool = False) -> Sign:
    """A sign in which each hand mirrors the other."""
    return Sign(keys, keys, step, flowing)


def tapping(key: Key, away: np.ndarray) -> list[Key]:
    return [key.by(away), key] * 2


def shaking(key: Key, swing: np.ndarray) -> list[Key]:
    return [key.by(swing), key.by(-swing)] * 2 + [key.by(swing)]


def circling(key: Key, first: np.ndarray, second: np.ndarray, turns: float = 2) -> list[Key]:
    """Twelve keys a turn about ``key``, starting at ``first`` and going toward ``second``."""
    angles = (math.tau * step / 12 for step in range(round(12 * turns) + 1))
    return [key.by(math.cos(angle) * first + math.sin(angle) * second) for angle in angles]
