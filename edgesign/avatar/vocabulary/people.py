"""Family and other people."""

import numpy as np

from edgesign.avatar.figure import ACROSS, ASIDE, DOWN, IN, OUT, UP
from edgesign.avatar.notation import Key, Sign, both, circling, in_turn, tapping
from edgesign.avatar.vocabulary.common import (
    CENTRE,
    CHEEK,
    CHEST,
    CHIN,
    EAR,
    FOREHEAD,
    FRONT,
    HEART,
    JAW,
    LIPS,
    PERSON_DOWN,
    SLANT,
    STOMACH,
    TEMPLE,
    THUMB_ON,
    TRAY,
)

_LEVEL_L = Key(
    "L", OUT + 0.6 * ACROSS + 0.15 * UP, ACROSS + IN, at=CENTRE + 0.7 * DOWN + 0.2 * ASIDE
)
_CRADLE = Key(
    "flat, thumb out",
    ACROSS + 0.1 * OUT,
    UP + 0.8 * IN,
    at=STOMACH + 1.3 * OUT + 0.4 * ACROSS + 0.3 * DOWN,
)
_PATTING = Key("flat, thumb out", OUT + 0.3 * UP, DOWN, at=FRONT + 0.4 * DOWN)
_H = Key("H", OUT + 0.4 * UP + 0.6 * ACROSS, ACROSS + 0.3 * IN, at=FRONT + 0.1 * UP)
_LINK = Key("F", UP + 0.4 * OUT, ACROSS + 0.6 * OUT, "index", CENTRE + 0.4 * UP + 0.08 * ASIDE)
_HOOK_OVER = Key(
    "X", ACROSS + 0.6 * OUT + 0.6 * UP, DOWN + 0.3 * IN, "index knuckle", CENTRE + 0.25 * UP
)
_HOOK_UNDER = _HOOK_OVER.turned(ACROSS + 0.6 * OUT + 0.2 * UP, UP + 0.3 * IN).by(
    0.35 * DOWN + 0.05 * ACROSS
)


def _grandparent(place: np.ndarray) -> Sign:
    key, hop = THUMB_ON.by(place), 0.9 * OUT + 0.25 * ASIDE + 0.35 * DOWN
    keys = [key.by(half / 2 * hop + half % 2 * 0.3 * UP) for half in range(5)]
    return Sign(keys, step=0.18, flowing=True)


def _adult(place: np.ndarray) -> Sign:
    key = THUMB_ON.turned(UP + 0.7 * OUT + 0.1 * ACROSS, ACROSS + 0.5 * OUT)
    stops = place, (place + CHEST) / 2 + 0.6 * OUT, CHEST
    return Sign([key.by(stop) for stop in stops], step=0.27, flowing=True)


def _sibling(place: np.ndarray) -> Sign:
    start = Key("L", UP + 0.6 * OUT + 0.2 * ACROSS, ACROSS + 0.6 * OUT, "thumb", place)
    end = Key("L", _LEVEL_L.fingers, _LEVEL_L.palm, "edge", 0.05 * UP + 0.2 * OUT, "top")
    return Sign([start, end], [_LEVEL_L], 0.5)


def _offspring(start: Key) -> Sign:
    return Sign([start, _CRADLE.by(0.55 * UP + 0.2 * IN)], [_CRADLE], 0.55)


def _spouse(place: np.ndarray) -> Sign:
    start = Key("cupped", UP + 0.4 * ACROSS + 0.5 * OUT, OUT + ACROSS + 0.5 * DOWN, "thumb", place)
    clasp = Key("C", SLANT + 0.3 * UP, DOWN, "palm", 0.3 * UP, "palm")
    return Sign([start, start, clasp], [TRAY.formed("cupped").by(0.2 * DOWN)], 0.35)


def _beside_head(letter: str, place: np.ndarray) -> Sign:
    key = Key(letter, UP, OUT + 0.3 * ACROSS, "knuckles", place + 0.9 * ASIDE + 0.7 * OUT)
    return Sign(circling(key, 0.2 * UP, 0.2 * ASIDE), step=0.035, flowing=True)


SIGNS = {
    "deaf": Sign(
        [
            key := Key("1", UP + 0.4 * ACROSS, 0.5 * OUT + ACROSS, "index", EAR),
            key.by((JAW - EAR) / 2 + 0.3 * ASIDE + 0.3 * OUT),
            key.by(JAW - EAR),
        ]
    ),
    "mother, mom, mum": Sign(tapping(THUMB_ON.by(CHIN), 0.4 * OUT + 0.2 * ASIDE)),
    "father, dad": Sign(tapping(THUMB_ON.by(FOREHEAD), 0.4 * OUT + 0.2 * ASIDE)),
    "grandmother, grandma": _grandparent(CHIN),
    "grandfather, grandpa": _grandparent(FOREHEAD),
    "woman": _adult(CHIN),
    "man": _adult(FOREHEAD),
    "sister, sisters": _sibling(CHIN),
    "brother, brothers": _sibling(FOREHEAD),
    "daughter, daughters": _offspring(
        Key("flat", UP + 0.6 * ACROSS, IN + 0.5 * ACROSS, "tips", CHIN + 0.2 * ASIDE)
    ),
    "son, sons": _offspring(
        Key("flat", UP + ACROSS, DOWN + ACROSS, "index", FOREHEAD + 0.3 * ASIDE)
    ),
    "wife": _spouse(CHIN),
    "husband": _spouse(FOREHEAD),
    "aunt": _beside_head("A", CHEEK),
    "uncle": _beside_head("U", TEMPLE + 0.2 * DOWN),
    "girl, girls": Sign(
        [
            key := Key("thumb", UP + 0.6 * OUT + 0.1 * ACROSS, ACROSS + 0.5 * OUT, "thumb", CHEEK),
            key.by(CHIN - CHEEK + 0.2 * ASIDE),
        ]
        * 2,
        step=0.22,
    ),
    "boy, boys": Sign(
        [
            key := Key(
                "flat C",
                UP + 0.4 * ACROSS,
                ACROSS + 0.5 * OUT,
                at=TEMPLE + 0.5 * ASIDE + 0.6 * OUT + 0.1 * DOWN,
            ),
            key.formed("flat O").by(0.2 * OUT),
        ]
        * 2
    ),
    "baby, babies": Sign(
        [_CRADLE.by(0.7 * UP + 0.2 * IN + sway * ACROSS) for sway in (0.6, -0.6) * 2],
        [_CRADLE.by(0.15 * UP + sway * ASIDE) for sway in (0.6, -0.6) * 2],
        step=0.3,
    ),
    "child": Sign(tapping(_PATTING.by(0.4 * ASIDE), 0.6 * UP)),
    "children": both(
        [
            key := _PATTING.by(0.25 * ACROSS + 0.6 * UP),
            key.by(0.6 * DOWN),
            key.by(0.7 * ASIDE),
            key.by(0.9 * ASIDE + 0.6 * DOWN),
        ]
    ),
    "family, families": both(
        [
            key := Key(
                "F",
                UP + 0.3 * OUT,
                OUT + 0.7 * ACROSS,
                at=CENTRE + 0.3 * UP + 0.4 * IN + 0.75 * ASIDE,
            ),
            key.turned(UP + 0.6 * OUT, ACROSS + 0.3 * OUT).by(0.6 * ASIDE + 0.4 * OUT),
            key.turned(UP + 0.7 * OUT + 0.2 * ACROSS, ACROSS + IN).by(0.5 * ASIDE + 0.9 * OUT),
            key.turned(UP + 0.6 * OUT + 0.1 * ACROSS, IN).by(1.1 * OUT + 0.05 * ACROSS),
        ],
        flowing=True,
    ),
    "friend, friends": Sign(
        [
            _HOOK_OVER,
            _HOOK_OVER,
            key := _HOOK_OVER.turned(SLANT, ACROSS + IN).by(0.6 * ASIDE + 0.2 * DOWN),
            _HOOK_UNDER,
            _HOOK_UNDER,
        ],
        [_HOOK_UNDER, _HOOK_UNDER, key, _HOOK_OVER, _HOOK_OVER],
    ),
    "people": in_turn(
        circling(
            Key(
                "P",
                OUT + 0.6 * UP + 0.3 * ACROSS,
                DOWN + 0.3 * ACROSS,
                at=FRONT + 0.3 * UP + 0.1 * ACROSS,
            ),
            0.4 * UP,
            0.4 * OUT,
        ),
        6,
        0.045,
        True,
    ),
    "hearing": Sign(
        circling(
            Key("1", ACROSS + 0.3 * UP, DOWN + IN, "index", LIPS + 0.6 * OUT + 0.3 * ACROSS),
            0.2 * UP,
            0.25 * OUT,
        ),
        step=0.035,
        flowing=True,
    ),
    "hard of hearing": Sign(
        [
            key := _H.turned(_H.fingers + 0.3 * UP, _H.palm).by(0.6 * UP),
            _H,
            key.by(0.7 * ASIDE),
            _H.by(0.9 * ASIDE),
        ]
    ),
    "interpreter, interpreters": Sign(
        [_LINK, _LINK.turned(OUT + 0.5 * UP, ACROSS + 0.3 * DOWN)] * 2 + PERSON_DOWN,
        [_LINK] * 4 + PERSON_DOWN,
        step=0.23,
    ),
    "police": Sign(
        tapping(
            Key("C", UP + 0.5 * ACROSS, ACROSS, "thumb", HEART + 0.4 * ACROSS + 0.3 * OUT),
            0.5 * OUT + 0.1 * ASIDE,
        )
    ),
}
