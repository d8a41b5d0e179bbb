"""The figure's hand shapes: the letters and digits, and those that only word signs use."""

from dataclasses import replace

from edgesign.avatar.hand import Pose
from edgesign.avatar.movement import USUAL_POSES
from edgesign.avatar.shapes import (
    CLOSED,
    FIST,
    HELD,
    INDEX,
    MIDDLE,
    SECOND,
    SHAPES,
    SPREAD,
    THUMB_LOOSE,
    THUMB_OUT,
    TIP,
    UP,
    VEE,
    Shape,
    Touch,
)

_TOGETHER = (-4, -1, 1, 3)
_PAIRED = (-4, 1, -6, -10)
_THUMB_ALONGSIDE = (17, 8, 5, 16, 0)
_THUMB_OPPOSED = (28, 52, 60, 0, -8)
_TO_TWO_TIPS = Touch(((INDEX, TIP), (MIDDLE, TIP)), (0.0, -0.15, -0.06), (0.6, -0.6, 0.5), 0.2)
_LIFTED, _DIPPED = (6, 12, 8), (42, 26, 12)
_WORD_SHAPES = {
    "flat": Shape((UP,) * 4, _THUMB_ALONGSIDE, _TOGETHER),
    "flat, thumb out": Shape((UP,) * 4, THUMB_LOOSE, _TOGETHER),
    "bent": Shape(((62, 14, 6),) * 4, (34, 14, 5, 5, -5), _TOGETHER),
    "flat O": Shape(((66, 22, 8),) * 3 + ((58, 18, 8),), _TO_TWO_TIPS, (-5, 0, 5, 11)),
    "cupped": Shape(((24, 14, 6),) * 4, THUMB_LOOSE, _TOGETHER),
    "curved": Shape(((14, 20, 12),) * 4, THUMB_LOOSE, SPREAD),
    "claw": Shape(((14, 62, 48),) * 4, (46, 28, 25, 20, 40), SPREAD),
    "wiggle": Shape((_LIFTED, _DIPPED) * 2, THUMB_LOOSE, SPREAD),
    "wiggle back": Shape((_DIPPED, _LIFTED) * 2, THUMB_LOOSE, SPREAD),
    "open 8": Shape((UP, (62, 22, 8), (8, 6, 3), UP), THUMB_OUT, SPREAD),
    "thumb": SHAPES["thumb_up"][0],
    "bent L": Shape(((14, 78, 52), FIST, FIST, FIST), THUMB_OUT, CLOSED),
    "point": Shape(((48, 12, 4), FIST, FIST, FIST), SHAPES["1"][0].thumb, CLOSED),
    "bent U": Shape(((52, 24, 10),) * 2 + (HELD,) * 2, SHAPES["U"][0].thumb, _PAIRED),
    "hooked U": Shape(((12, 62, 34),) * 2 + (HELD,) * 2, SHAPES["U"][0].thumb, _PAIRED),
    "open M": Shape(((50, 14, 6),) * 3 + (HELD,), SHAPES["W"][0].thumb, _TOGETHER),
    "bent V": Shape(((12, 78, 50),) * 2 + (HELD,) * 2, SHAPES["V"][0].thumb, VEE),
    "small C": Shape(((26, 42, 26), FIST, FIST, FIST), _THUMB_OPPOSED, CLOSED),
    "flat C": Shape(((48, 10, 4),) * 4, _THUMB_OPPOSED, _TOGETHER),
    "pinch open": Shape(((40, 8, 4), FIST, FIST, FIST), _THUMB_OPPOSED, CLOSED),
    "pinch shut": Shape(
        ((66, 20, 8), FIST, FIST, FIST), replace(_TO_TWO_TIPS, places=((INDEX, TIP),)), CLOSED
    ),
    "open F": Shape(((48, 20, 10), UP, UP, UP), _THUMB_OPPOSED, SPREAD),
    "plane": Shape((UP, FIST, FIST, UP), THUMB_OUT, SPREAD),
    "beak open": Shape(((20, 6, 3),) * 2 + (FIST,) * 2, _THUMB_OPPOSED, _PAIRED),
    "beak shut": Shape(((68, 18, 6),) * 2 + (FIST,) * 2, _TO_TWO_TIPS, _PAIRED),
    "pen": Shape(
        ((52, 48, 18), FIST, FIST, FIST),
        Touch(((INDEX, TIP),), (0.03, -0.13, 0.0), (1, -0.25, 0.35), 0.3),
        CLOSED,
    ),
}


def _draped(letter: str, count: int) -> Shape:
    """M or N, drawn so that the fingers over the thumb can be counted at a glance.

    The forms in ``SHAPES`` are there to train the reader, and in them the thumb is hard to see.
    """
    usual = SHAPES[letter][0]
    a, b, c, d = ((60, 72, 30) if finger < count else usual.bends[finger] for finger in range(4))
    gap = ((count - 1, SECOND), (count, SECOND))
    thumb = Touch(gap, (-0.09, 0.08, 0.02), (1, 0.1, -0.4), 0.4)
    return replace(usual, bends=(a, b, c, d), thumb=thumb)


_OWN = {**_WORD_SHAPES, "M": _draped("M", 3), "N": _draped("N", 2)}
POSES: dict[str, Pose] = USUAL_POSES | {name: shape.pose() for name, shape in _OWN.items()}
