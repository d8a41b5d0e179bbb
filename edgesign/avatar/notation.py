"""How a word sign is written down, and the moves that it stands for."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from edgesign.avatar.figure import MIRROR, RESTING, Arm, Arms
from edgesign.avatar.poses import POSES
from edgesign.avatar.timeline import Move

# The middle of some joints, then a step toward the thumb's side and one out of the palm.
PARTS: dict[str, tuple[tuple[int, ...], float, float]] = {
    "middle": ((0, 9), 0, 0),
    "palm": ((0, 9, 13, 5), 0, 0.16),
    "back": ((0, 9, 13, 5), 0, -0.16),
    "heel": ((0,), 0, 0.2),
    "back of wrist": ((0,), 0, -0.2),
    "edge": ((17, 17, 0), -0.16, 0.05),
    "top": ((5, 6), 0.14, 0.1),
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
    "index knuckle": ((6,), 0, 0),
    "middle finger": ((12,), 0, 0),
    "little": ((20,), 0, 0),
}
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
        start = place_of(self.on, weak) * MIRROR if self.on else 0.0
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
        return with_holds(keys, self.step, self.flowing)


def with_holds(keys: Sequence[Arms], step: float, flowing: bool) -> list[Move[Arms]]:
    strokes = (Move(step, arms, not flowing) for arms in keys[1:])
    return [Move(_FORMED_SECONDS, keys[0]), *strokes, Move(_ENDED_SECONDS, keys[-1])]


def place_of(part: str, arm: Arm) -> np.ndarray:
    joints, thumbward, out = PARTS[part]
    return arm.hand.points[list(joints)].mean(axis=0) + arm.turn @ [thumbward, 0, -out]


def both(keys: Sequence[Key], step: float = 0.2, flowing: bool = False) -> Sign:
    """A sign in which each hand mirrors the other."""
    return Sign(keys, keys, step, flowing)


def in_turn(keys: Sequence[Key], lag: int, step: float = 0.2, flowing: bool = False) -> Sign:
    """Both hands repeat ``keys``, the weak one ``lag`` keys ahead, which is half a round."""
    return Sign(keys, [*keys[lag:], *keys[-2 * lag : -lag]], step, flowing)


def tapping(key: Key, away: np.ndarray) -> list[Key]:
    return [key.by(away), key] * 2


def shaking(key: Key, swing: np.ndarray) -> list[Key]:
    return [key.by(swing), key.by(-swing)] * 2 + [key.by(swing)]


def circling(key: Key, first: np.ndarray, second: np.ndarray, turns: float = 2) -> list[Key]:
    """Twelve keys a turn about ``key``, starting at ``first`` and going toward ``second``."""
    angles = (math.tau * step / 12 for step in range(round(12 * turns) + 1))
    return [key.by(math.cos(angle) * first + math.sin(angle) * second) for angle in angles]
