"""Clips of a hand that fingerspells, as pictures or as joints.

>>> frames = spell("HELLO WORLD")
>>> joints = track([Hold("H", 0.5), Hold("I", 3.0), Hold("thumb_up", 1.0)])
"""

import math
import string
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from edgesign.avatar.hand import Skeleton, skeleton
from edgesign.avatar.movement import CHANGE_SHARE, Hold, Stance, holds, stances
from edgesign.avatar.render import Look, draw, plain_backdrop
from edgesign.capture.frame import Frame, Joints
from edgesign.errors import InputError
from edgesign.vision.hands import KNUCKLES

__all__ = ["Hold", "spell", "track"]

SIZE = (320, 240)
LARGEST_SIDE = 4096
PALM = 0.29
"""The palm's length, as a share of the picture's shorter side."""
_SPELLABLE = frozenset(string.ascii_letters + string.digits)


def spell(
    text: str | Sequence[Hold],
    *,
    fps: float = 30,
    letters_per_second: float = 1.5,
    size: tuple[int, int] = SIZE,
    left: bool = False,
    look: Look | None = None,
) -> Iterator[Frame]:
    """Pictures of ``size`` (width, height) in which a hand rises, spells each word, and drops.

    ``text`` is letters, digits and spaces, or the holds of one word, which may be gestures too.
    Anything else raises ``InputError`` at once.
    """
    hands = _hands(text, fps, letters_per_second, size, left)
    return _drawn(hands, plain_backdrop(size), look)


def track(
    text: str | Sequence[Hold],
    *,
    fps: float = 30,
    letters_per_second: float = 1.5,
    size: tuple[int, int] = SIZE,
    left: bool = False,
) -> Iterator[Joints]:
    """The joints that ``spell`` would draw. There is no hand while its knuckles are out of view."""
    hands = _hands(text, fps, letters_per_second, size, left)
    return (Joints(t, _in_view(hand)) for t, hand in hands)


def _hands(
    text: str | Sequence[Hold],
    fps: float,
    letters_per_second: float,
    size: tuple[int, int],
    left: bool,
) -> Iterator[tuple[float, Skeleton]]:
    if not 0 < letters_per_second < math.inf:
        raise InputError(f"The pace must be above 0 letters a second, not {letters_per_second}.")
    if not all(0 < side <= LARGEST_SIDE for side in size):
        raise InputError(f"Each side of the picture must be 1 to {LARGEST_SIDE} px, not {size}.")
    seconds = 1 / letters_per_second
    words = _words(text, (1 - CHANGE_SHARE) * seconds) if isinstance(text, str) else [text]
    return _staged(stances(words, fps, CHANGE_SHARE * seconds), size[0] / size[1], left)


def _words(text: str, seconds: float) -> list[list[Hold]]:
    for character in text:
        if character not in _SPELLABLE and not character.isspace():
            raise InputError(f"{character!r} cannot be fingerspelled. Use A to Z, 0 to 9, spaces.")
    return [holds(word, seconds) for word in text.upper().split()]


def _staged(
    timed: Iterable[tuple[float, Stance]], aspect: float, left: bool
) -> Iterator[tuple[float, Skeleton]]:
    """Puts each stance in the picture, turning about the palm so that the hand stays in view."""
    palm, last = PALM * min(aspect, 1), None
    for t, stance in timed:
        if stance is not last:
            last, hand = stance, skeleton(stance.pose)
            wrist = palm * (stance.place - 0.85 * hand.points[KNUCKLES[1], :2])
            wrist += (aspect / 2, 0.48 + stance.dropped * (0.52 + 1.5 * palm))
            hand = hand.placed(wrist, palm)
            hand = hand.mirrored(aspect / 2) if left else hand
        yield t, hand


def _drawn(
    hands: Iterable[tuple[float, Skeleton]], backdrop: np.ndarray, look: Look | None
) -> Iterator[Frame]:
    last = None
    for t, hand in hands:
        if hand is not last:
            last, image = hand, draw(hand, backdrop, look)
        yield Frame(t, image.copy())


def _in_view(hand: Skeleton) -> np.ndarray:
    hands = hand.points[None].astype(np.float32)
    return hands if hand.points[KNUCKLES, 1].max() < 1 else hands[:0]
