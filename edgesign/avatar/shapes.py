"""The hand shapes of American Sign Language's letters and digits, and a few gestures."""

from dataclasses import dataclass, replace

import numpy as np

from edgesign.avatar.hand import AVERAGE, Pose, Proportions, finger_joints, thumb_reaching

Triple = tuple[float, float, float]
INDEX, MIDDLE, RING, LITTLE = range(4)
KNUCKLE, SECOND, THIRD, TIP = range(4)


@dataclass(frozen=True)
class Touch:
    """A thumb whose tip lies at ``offset`` from the middle of some (finger, joint) ``places``.

    Contacts given this way hold for any proportions. See ``thumb_reaching`` for the rest.
    """

    places: tuple[tuple[int, int], ...]
    offset: Triple
    bulge: Triple = (1.0, 0.0, 0.4)
    tip_share: float = 0.55


@dataclass(frozen=True)
class View:
    """The wrist's twist, pitch and lean: as taught, and the range within which the sign holds."""

    usual: Triple
    least: Triple
    most: Triple


FRONT = View((5, 3, 0), (-35, -22, -25), (65, 40, 28))
ANGLED = View((35, 3, 0), (-45, -20, -25), (85, 35, 28))
SIDE_ON = View((72, 0, -8), (-10, -20, -30), (105, 35, 30))
THUMB_SIDE_ON = View((-70, 0, 8), (-100, -20, -30), (-20, 25, 30))
ACROSS = View((165, 12, 86), (115, -20, 55), (200, 45, 110))
ACROSS_FORWARD = View((160, 50, 80), (115, 35, 50), (190, 68, 108))
ACROSS_PALM_OUT = View((0, 0, -85), (-40, -25, -108), (25, 30, -62))
PALM_DOWN = View((-85, 0, -84), (-120, -20, -100), (-45, 25, -62))
DIPPED = View((105, 15, 95), (65, -15, 65), (165, 55, 140))
DIPPED_FORWARD = View((55, 55, 55), (20, 45, 25), (90, 80, 90))
DIPPED_AHEAD = View((10, 90, 0), (-20, 65, -25), (40, 140, 30))
DIPPED_THUMB_SIDE = View((-85, 0, -85), (-115, -25, -125), (-50, 30, -55))
UPRIGHT_SIDE_ON = View((85, 5, 12), (55, -15, -12), (120, 30, 35))
DOWN = View((100, 15, 125), (60, -15, 90), (160, 55, 170))
DOWN_THUMB_SIDE = View((-85, 0, -115), (-115, -25, -155), (-50, 35, -80))
DOWN_FORWARD = View((25, 100, 20), (-10, 75, -20), (55, 135, 45))
DROOPED = View((5, 50, 0), (-25, 25, -20), (40, 85, 25))
HANGING = View((5, 110, 0), (-25, 85, -20), (30, 140, 20))
POINTING = View((15, 32, 5), (-20, 5, -25), (60, 65, 40))


@dataclass(frozen=True)
class Shape:
    """One way to form a sign. ``thumb`` is a contact, or angles as in ``Pose``."""

    bends: tuple[Triple, Triple, Triple, Triple]
    thumb: Touch | tuple[float, ...]
    spread: tuple[float, float, float, float] = (-3, -2, -3, -5)
    view: View = FRONT

    @property
    def fingers(self) -> np.ndarray:
        return np.column_stack([self.spread, self.bends]).astype(float)

    def pose(self, proportions: Proportions = AVERAGE) -> Pose:
        if isinstance(self.thumb, Touch):
            joints, _ = finger_joints(self.fingers, proportions)
            touch = self.thumb
            fingers, places = zip(*touch.places, strict=True)
            target = joints[fingers, places].mean(axis=0) + touch.offset
            thumb = thumb_reaching(target, np.array(touch.bulge), touch.tip_share, proportions)
        else:
            thumb = np.array(self.thumb)
        return Pose(self.fingers, thumb, np.array(self.view.usual))


UP = (2, 3, 3)
FIST = (80, 106, 62)
FOLDED = (80, 110, 18)
HELD = (72, 102, 35)
OVER_THUMB = (58, 92, 35)
HIGH_OVER_THUMB = (36, 92, 28)
DRAPED = (72, 55, 15)
STRAIGHT_OVER = (80, 18, 8)
CLAW = (30, 108, 70)
HIGH_CLAW = (8, 100, 72)
SLOPED = (52, 14, 6)
ROUND = (42, 62, 38)
FLAT_ROUND = (62, 38, 18)
PINCH = (52, 66, 32)

SPREAD = (10, -1, -12, -26)
VEE = (11, -10, -6, -8)
CLOSED = (1, -2, -6, -11)

THUMB_OUT = (56, 14, 5, -4, -14)
THUMB_LOOSE = (42, 20, 15, 8, 0)
THUMB_BESIDE = Touch(((INDEX, SECOND),), (0.19, 0.15, -0.08), (1, 0, 0.1), 0.1)
THUMB_ON_PALM = Touch(((MIDDLE, KNUCKLE),), (-0.06, -0.2, 0.26), (1, 0.3, 0.2))
THUMB_DEEP_ON_PALM = Touch(((RING, KNUCKLE),), (0, -0.28, 0.25), (1, 0.5, 0.3))
THUMB_LOW = Touch(((INDEX, KNUCKLE),), (0.04, -0.22, 0.46), (1, -0.1, 0.2), 0.65)
THUMB_UPRIGHT_ON_PALM = Touch(((INDEX, KNUCKLE),), (-0.06, 0.04, 0.23), (1, 0, 0.2))


def _holding(*fingers: int, rise: float = -0.04) -> Touch:
    """The thumb across the middle bones of closed fingers."""
    places = tuple((finger, joint) for finger in fingers for joint in (SECOND, THIRD))
    return Touch(places, (-0.03, rise, 0.16), (0.9, 0.2, 0.6), 0.65)


def _pinching(*fingers: int) -> Touch:
    return Touch(tuple((finger, TIP) for finger in fingers), (0.03, -0.11, 0.0), (1, -0.25, 0.35))


def _between(finger: int, rise: float, out: float = 0.03, aside: float = -0.02) -> Touch:
    """The thumb under the fingers before ``finger``, with its tip showing just short of it."""
    places = ((finger - 1, SECOND), (finger, SECOND))
    return Touch(places, (aside, rise, out), (1, 0.1, -0.4), 0.4)


def _under_tips(drop: float, out: float = 0.0) -> Touch:
    return Touch(((MIDDLE, TIP), (RING, TIP)), (-0.05, -drop, out), (1, 0.3, 0.2), 0.55)


def _arched(knuckle: float, second: float, third: float) -> tuple[Triple, Triple, Triple, Triple]:
    """Bends that put all four fingers on one arch: the shorter ones bend less."""
    return (
        (knuckle, second - 3, third),
        (knuckle + 2, second + 3, third),
        (knuckle - 5, second, third),
        (knuckle - 20, second - 10, third),
    )


def _forms(usual: Shape, *changes: dict) -> tuple[Shape, ...]:
    return (usual, *(replace(usual, **change) for change in changes))


def _counting(finger: int, view: View = FRONT) -> tuple[Shape, ...]:
    """Six to nine: the thumb meets one fingertip while the others stand."""

    def bends(bent: Triple) -> tuple[Triple, Triple, Triple, Triple]:
        a, b, c, d = (bent if other == finger else (4, 5, 3) for other in range(4))
        return a, b, c, d

    over_nail = Touch(((finger, TIP),), (0.03, 0.0, 0.15), (0.9, -0.3, 0.5))
    return _forms(
        Shape(bends(PINCH), _pinching(finger), (8, -2, -11, -20), view),
        {"bends": bends((66, 48, 20))},
        {"bends": bends((58, 88, 40)), "thumb": over_nail},
    )


_C = Shape(_arched(24, 44, 26), (14, 58, 72, 12, 24), (-4, -1, 0, 2), SIDE_ON)
_O = _forms(
    Shape(_arched(*ROUND), _pinching(INDEX, MIDDLE), (-4, 0, 3, 7), SIDE_ON),
    {"bends": _arched(*FLAT_ROUND)},
    {"bends": (ROUND,) * 4},
    {"bends": _arched(36, 72, 45)},
    {"view": FRONT},
    {"bends": _arched(44, 74, 42), "thumb": _pinching(MIDDLE), "view": FRONT},
    {"bends": _arched(48, 80, 42), "view": POINTING},
    {"bends": _arched(54, 58, 30), "thumb": _pinching(INDEX, MIDDLE), "view": FRONT},
    {"view": THUMB_SIDE_ON},
)
_ALONG_INDEX = Touch(((INDEX, SECOND),), (0.14, -0.05, 0.33), (0.6, -0.3, 1), 0.2)
_G = Shape(((22, 5, 3), FIST, FIST, FIST), (30, 22, 20, 18, 0), view=ACROSS)
_K_THUMB = Touch(((INDEX, SECOND), (MIDDLE, SECOND)), (0.03, -0.1, 0.14), (1, 0, 0.5), 0.2)
_K = Shape(((-2, 2, 2), (28, 4, 3), HELD, HELD), _K_THUMB, (11, -12, -6, -8))
_P = Shape(((5, 2, 2), (66, 10, 3), HELD, HELD), _K_THUMB, (7, -8, -6, -8), DIPPED)
_P_THUMB_LOW = Touch(((MIDDLE, SECOND), (MIDDLE, THIRD)), (0.1, -0.14, 0.0), (0.8, -0.3, 0.6), 0.3)
_Q = Shape(((48, 12, 6), FIST, FIST, FIST), (20, 48, 55, 5, 0), view=DOWN)
_I = Shape((FIST, FIST, FIST, UP), _holding(INDEX, MIDDLE), (1, -2, -5, -12))
_U = Shape((UP, UP, HELD, HELD), _holding(RING), (-4, 1, -6, -10))
_V = _forms(
    replace(_U, spread=VEE),
    {"spread": (15, -14, -6, -8)},
    {"bends": (UP, UP, PINCH, PINCH), "thumb": _pinching(RING)},
)
_NINE = _counting(INDEX, ANGLED)
_ONE = Shape((UP, FIST, FIST, FIST), _holding(MIDDLE), CLOSED)
_HORNS = Shape((UP, HELD, HELD, UP), _holding(MIDDLE, RING), (5, -2, -4, -16))
_THUMB_UP = Shape(
    (FIST,) * 4, (58, 10, 5, -2, -18), CLOSED, View((170, 38, 70), (115, -15, 45), (195, 70, 92))
)

SHAPES: dict[str, tuple[Shape, ...]] = {
    "A": _forms(
        Shape((FOLDED,) * 4, THUMB_BESIDE, CLOSED),
        {"bends": (FIST,) * 4},
        {"thumb": (30, 16, 5, 18, -12)},
    ),
    "B": _forms(
        Shape((UP,) * 4, THUMB_ON_PALM, (-4, -1, 1, 3)),
        {"thumb": THUMB_DEEP_ON_PALM},
        {"thumb": THUMB_UPRIGHT_ON_PALM},
    ),
    "C": _forms(
        _C,
        {"bends": _arched(36, 40, 22), "thumb": (16, 60, 70, 8, 10)},
        {"bends": ((5, 52, 36),) * 4, "thumb": (32, 48, 50, 15, 30)},
        {"view": THUMB_SIDE_ON},
        {"bends": _arched(22, 52, 30), "thumb": (24, 56, 60, 10, 24), "view": FRONT},
        {"bends": ((16, 60, 34),) * 4, "thumb": (34, 48, 50, 12, 30), "view": FRONT},
    ),
    "D": _forms(
        Shape((UP, PINCH, PINCH, PINCH), _pinching(MIDDLE), (1, 0, 3, 7), ANGLED),
        {"bends": (UP, FLAT_ROUND, FLAT_ROUND, FLAT_ROUND)},
        {"bends": (UP, PINCH, (62, 80, 35), (66, 85, 35))},
        {"bends": (UP, ROUND, FIST, FIST)},
        {"bends": (UP, (56, 84, 36), (64, 92, 36), (68, 92, 36)), "view": FRONT},
        {"bends": ((-10, 2, 2), ROUND, ROUND, ROUND), "view": THUMB_SIDE_ON},
    ),
    "E": _forms(
        Shape((CLAW,) * 4, _under_tips(0.22, 0.03)),
        {"bends": (HIGH_CLAW,) * 4, "thumb": _under_tips(0.38, 0.02)},
        {"bends": ((46, 100, 55),) * 4, "thumb": _under_tips(0.15)},
        {"bends": ((18, 110, 65),) * 4, "thumb": _under_tips(0.25, 0.04)},
        {"bends": (HIGH_CLAW,) * 4, "thumb": THUMB_LOW},
    ),
    "F": (*_NINE, replace(_NINE[0], spread=(2, -1, -2, -4))),
    "G": _forms(
        _G,
        {"view": ACROSS_FORWARD},
        {"bends": ((48, 8, 5), FIST, FIST, FIST), "thumb": (32, 30, 40, 12, 0)},
        {"bends": (UP, FIST, FIST, FIST), "thumb": _ALONG_INDEX},
        {"spread": (-14, -8, -8, -10), "thumb": (40, 20, 10, 22, 15)},
        {
            "bends": ((66, 12, 5), FIST, FIST, FIST),
            "thumb": (14, 56, 70, 0, -15),
            "view": UPRIGHT_SIDE_ON,
        },
        {"view": ACROSS_PALM_OUT},
        {"bends": ((8, 4, 2), FIST, FIST, FIST), "thumb": (22, 20, 20, 8, 0), "view": PALM_DOWN},
    ),
    "H": _forms(
        replace(_U, bends=((12, 3, 3), (12, 3, 3), HELD, HELD), view=ACROSS),
        {"view": ACROSS_FORWARD},
        {"thumb": THUMB_UPRIGHT_ON_PALM},
        {"bends": ((35, 5, 3), (35, 5, 3), FIST, FIST)},
        {"view": ACROSS_PALM_OUT},
        {"view": PALM_DOWN},
    ),
    "I": _forms(_I, {"thumb": _holding(INDEX)}, {"thumb": THUMB_BESIDE}),
    "J": _forms(_I, {"thumb": _holding(INDEX)}, {"bends": (FIST, FIST, FIST, (30, 10, 6))}),
    "K": _forms(
        _K,
        {"bends": (UP, (45, 5, 3), HELD, HELD), "spread": _P.spread, "view": ANGLED},
        {"bends": (UP, (70, 8, 3), HELD, HELD), "spread": _P.spread, "view": ANGLED},
        {"bends": (UP, (8, 3, 3), FIST, FIST)},
        {"bends": ((10, 2, 2), (82, 8, 3), HELD, HELD), "spread": _P.spread, "view": SIDE_ON},
    ),
    "L": _forms(replace(_ONE, thumb=THUMB_OUT), {"bends": (UP, FOLDED, FOLDED, FOLDED)}),
    "M": _forms(
        Shape(
            (OVER_THUMB, OVER_THUMB, OVER_THUMB, (95, 105, 50)),
            _between(LITTLE, 0.05, 0.11, -0.045),
            (1, 5, 9, -12),
        ),
        {"bends": (DRAPED, DRAPED, DRAPED, FIST), "thumb": _between(LITTLE, -0.08)},
        {"bends": (HELD, HELD, (62, 98, 35), FIST), "thumb": _between(LITTLE, -0.06)},
        {"bends": (*(HIGH_OVER_THUMB,) * 3, FOLDED), "thumb": _between(LITTLE, -0.16, 0.02)},
        {"bends": (*(STRAIGHT_OVER,) * 3, FIST), "thumb": THUMB_DEEP_ON_PALM, "view": DROOPED},
        {"bends": (*(SLOPED,) * 3, FIST), "thumb": THUMB_DEEP_ON_PALM, "view": HANGING},
    ),
    "N": _forms(
        Shape(
            (OVER_THUMB, OVER_THUMB, (90, 105, 50), (90, 105, 50)),
            _between(RING, 0.07, 0.13, -0.05),
            (3, 8, -9, -11),
        ),
        {"bends": (DRAPED, DRAPED, FIST, FIST), "thumb": _between(RING, -0.05)},
        {"bends": ((66, 98, 35), (62, 98, 35), FIST, FIST)},
        {"bends": (*(HIGH_OVER_THUMB,) * 2, FOLDED, FOLDED), "thumb": _between(RING, -0.1, 0.04)},
        {"bends": ((44, 70, 20), (44, 70, 20), FOLDED, FOLDED), "thumb": _between(RING, -0.1)},
        {"bends": (*(STRAIGHT_OVER,) * 2, FIST, FIST), "thumb": THUMB_ON_PALM, "view": DROOPED},
        {"bends": (SLOPED, SLOPED, FIST, FIST), "thumb": THUMB_ON_PALM, "view": HANGING},
    ),
    "O": _O,
    "P": _forms(
        _P,
        {"view": DIPPED_FORWARD},
        {"view": DIPPED_AHEAD},
        {"view": DIPPED_THUMB_SIDE},
        {"bends": (UP, (40, 8, 3), HELD, HELD)},
        {"bends": (UP, (62, 36, 10), HELD, HELD), "thumb": _P_THUMB_LOW},
        {"bends": (UP, (58, 40, 16), HELD, HELD), "thumb": _pinching(MIDDLE)},
    ),
    "Q": _forms(
        _Q,
        {"view": DOWN_FORWARD},
        {"view": DOWN_THUMB_SIDE},
        {"bends": ((25, 10, 5), FIST, FIST, FIST), "thumb": (30, 42, 45, 0, -5)},
        {"bends": ((65, 12, 6), FIST, FIST, FIST), "thumb": (18, 58, 60, 5, 0)},
    ),
    "R": _forms(
        replace(_U, bends=((16, 2, 2), (-10, 12, 14), HELD, HELD), spread=(-15, 12, -6, -10)),
        {"spread": (-10, 7, -6, -10)},
        {"bends": ((10, 2, 2), (-6, 8, 8), HELD, HELD), "spread": (-14, 4, -6, -10)},
    ),
    "S": _forms(
        Shape((FIST,) * 4, _holding(MIDDLE), CLOSED),
        {"thumb": _holding(INDEX, MIDDLE)},
        {"thumb": _holding(MIDDLE, RING)},
        {"bends": ((72, 108, 68), (74, 108, 66), FIST, FIST), "thumb": _holding(MIDDLE, rise=0.04)},
    ),
    "T": _forms(
        Shape(
            ((48, 92, 42), *((88, 106, 55),) * 3),
            _between(MIDDLE, 0.1, 0.14, -0.07),
            (10, -5, -7, -11),
        ),
        {"bends": ((62, 88, 30), FOLDED, FOLDED, FOLDED)},
        {"bends": ((38, 88, 50), FIST, FIST, FIST)},
        {"bends": ((32, 72, 30), FOLDED, FOLDED, FOLDED), "thumb": _between(MIDDLE, 0.0, 0.1)},
    ),
    "U": _forms(_U, {"bends": (UP, UP, PINCH, PINCH), "thumb": _pinching(RING)}),
    "V": _V,
    "W": _forms(
        Shape((UP, UP, (6, 4, 3), (62, 85, 35)), _holding(LITTLE), (11, -1, -13, -8)),
        {"bends": (UP, UP, UP, PINCH), "thumb": _pinching(LITTLE)},
    ),
    "X": _forms(
        replace(_ONE, bends=((8, 78, 58), FIST, FIST, FIST), view=ANGLED),
        {"bends": ((25, 70, 45), FIST, FIST, FIST), "view": SIDE_ON},
        {"bends": ((-4, 62, 62), FIST, FIST, FIST)},
        {"bends": ((12, 90, 50), HELD, HELD, HELD), "view": FRONT},
        {"bends": ((8, 48, 48), FIST, FIST, FIST)},
        {"bends": ((0, 68, 52), *((56, 84, 36),) * 3), "thumb": _pinching(MIDDLE)},
    ),
    "Y": _forms(
        Shape((FOLDED, FOLDED, FOLDED, UP), THUMB_OUT, (1, -2, -5, -30)),
        {"bends": (HELD, HELD, HELD, (15, 5, 3)), "view": POINTING},
        {"thumb": (44, 16, 5, 0, -15)},
    ),
    "Z": _forms(replace(_ONE, view=POINTING), {"bends": ((25, 5, 3), FIST, FIST, FIST)}),
    "0": _O,
    "1": _forms(_ONE, {"bends": (UP, HELD, HELD, HELD)}, {"thumb": _holding(MIDDLE, RING)}),
    "2": _V,
    "3": _forms(
        Shape((UP, UP, HELD, HELD), THUMB_OUT, VEE),
        {"bends": (UP, UP, (55, 95, 45), (50, 90, 45))},
    ),
    "4": _forms(Shape((UP,) * 4, THUMB_ON_PALM, SPREAD), {"thumb": THUMB_DEEP_ON_PALM}),
    "5": _forms(Shape((UP,) * 4, THUMB_OUT, SPREAD), {"thumb": THUMB_LOOSE}),
    "6": _counting(LITTLE),
    "7": _counting(RING),
    "8": _counting(MIDDLE),
    "9": _NINE,
    "thumb_up": _forms(_THUMB_UP, {"view": View((0, 5, -68), (-40, -25, -92), (25, 40, -50))}),
    "thumb_down": _forms(
        replace(_THUMB_UP, view=View((0, 10, 105), (-30, -25, 85), (45, 55, 140))),
        {"view": View((180, 10, -105), (140, -25, -110), (210, 50, -85))},
    ),
    "horns": (_HORNS,),
    "horns_side": _forms(replace(_HORNS, view=ACROSS), {"view": ACROSS_PALM_OUT}),
    "horns_down": _forms(
        replace(_HORNS, view=View((150, 20, 160), (110, -15, 135), (200, 45, 195))),
        {"view": View((0, 150, 0), (-35, 125, -25), (35, 170, 25))},
    ),
    "open": _forms(Shape((UP,) * 4, THUMB_OUT, SPREAD), {"thumb": THUMB_LOOSE}),
    "rest": _forms(
        Shape(
            ((16, 22, 10), (22, 30, 14), (26, 36, 16), (28, 38, 18)),
            (32, 28, 30, 14, 12),
            (4, -2, -7, -13),
            View((50, 25, 25), (-30, -10, -30), (200, 110, 170)),
        ),
        {"bends": ((28, 35, 15), (36, 45, 20), (42, 52, 25), (46, 55, 25))},
    ),
}
"""Each sign's accepted forms, the one that is taught first."""

J_TWIST = np.array([[5, 3, 0], [35, 35, -12], [95, 62, 12], [135, 42, 40], [162, 12, 26]], float)
"""The wrist's angles as the little finger draws a J: down, round, and up toward the signer."""
