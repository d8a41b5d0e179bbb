"""Buying, clothes and colours."""

import numpy as np

from edgesign.avatar.figure import ACROSS, ASIDE, DOWN, IN, OUT, UP
from edgesign.avatar.notation import Key, Sign, both, circling, tapping
from edgesign.avatar.vocabulary.common import (
    CENTRE,
    CHEEK,
    CHEST,
    CHIN,
    EAR,
    FOREHEAD,
    FRONT,
    HIGH,
    LIPS,
    OWN_SHOULDER,
    PAGE,
    SLANT,
    STOMACH,
    TRAY,
)

_CASH = Key("flat O", SLANT, UP + ACROSS + IN, "back of fingers", 0.38 * UP + 0.1 * ACROSS, "palm")
_DOOR = Key("B", UP + 0.2 * OUT + 0.15 * ACROSS, OUT, "index", CENTRE + 1.7 * UP + 0.15 * ASIDE)
_OPEN_DOOR = _DOOR.turned(UP + 0.3 * OUT, ACROSS + 0.3 * IN).by(1.5 * ASIDE)
_OVER = Key(
    "X",
    OUT + 0.5 * ACROSS + 0.3 * UP,
    DOWN + 0.4 * ACROSS,
    "fist",
    CENTRE + 0.1 * UP + 0.08 * ASIDE,
)
_BESIDE = Key("X", OUT + 0.8 * UP + 0.3 * ACROSS, ACROSS, "fist", _OVER.at + 0.25 * ASIDE)
_UNDER = Key("X", OUT + 0.5 * ACROSS + 0.2 * UP, UP + 0.4 * ACROSS, "fist", _OVER.at)
_TIPS_DOWN = Key("flat O", UP + 0.6 * SLANT, OUT + ACROSS, "tips", CENTRE + 0.5 * UP + 0.07 * ASIDE)
_TIPS_UP = _TIPS_DOWN.turned(SLANT, UP + ACROSS + IN)
_CARRYING = Key("flat, thumb out", OUT + 0.3 * ACROSS, UP + 0.2 * OUT, at=FRONT + 0.3 * DOWN)


def _twisting(letter: str, fingers: np.ndarray, *palms: np.ndarray) -> Sign:
    """A colour that is signed with its initial."""
    keys = [Key(letter, fingers, palm, at=HIGH + 0.2 * DOWN) for palm in palms]
    return Sign(keys * 3, step=0.14)


SIGNS = {
    "money": Sign(tapping(_CASH, 0.45 * UP), [TRAY]),
    "buy, buys": Sign(
        [
            _CASH,
            _CASH.by(0.6 * UP + 0.5 * OUT + 0.2 * ASIDE),
            _CASH.turned(OUT + 0.2 * ACROSS + 0.2 * DOWN, UP + 0.3 * ACROSS).by(
                0.5 * UP + 1.3 * OUT + 0.8 * ASIDE
            ),
        ],
        [TRAY],
        flowing=True,
    ),
    "pay": Sign(
        [
            key := Key("point", SLANT + 0.2 * UP, DOWN, "index", 0.1 * UP, "palm"),
            key.turned(SLANT + 0.6 * UP, DOWN).by(0.6 * (OUT + ASIDE)),
            key.formed("1")
            .turned(OUT + 0.5 * ACROSS + 0.7 * UP, DOWN)
            .by(1.6 * OUT + 0.7 * ASIDE + 1.1 * UP),
        ],
        [TRAY],
        flowing=True,
    ),
    "dollar, dollars": Sign(
        [
            key := Key(
                "bent",
                SLANT + 0.5 * UP,
                DOWN + 0.3 * ACROSS,
                "tips",
                0.3 * OUT + 0.2 * ACROSS + 0.2 * DOWN,
                "top",
            ),
            key.by(0.7 * ASIDE + 0.2 * OUT),
            key.formed("flat O")
            .turned(OUT + 0.6 * ACROSS + 0.6 * UP, DOWN + ACROSS)
            .by(1.4 * ASIDE + 0.2 * OUT + 0.2 * DOWN),
        ],
        [
            Key(
                "flat",
                ACROSS + 0.3 * OUT,
                IN + 0.3 * UP,
                "knuckles",
                CENTRE + 0.2 * ASIDE + 0.2 * DOWN,
            )
        ],
        step=0.25,
        flowing=True,
    ),
    "cost, costs, price": Sign(
        [
            key := Key(
                "X",
                ACROSS + 0.7 * UP + 0.4 * OUT,
                IN,
                "index knuckle",
                0.8 * UP + 0.35 * ASIDE + 0.5 * OUT,
                "palm",
            ),
            key.turned(ACROSS + 0.2 * UP + 0.4 * OUT, IN).by(1.3 * DOWN + 0.5 * IN + 0.3 * ACROSS),
        ],
        [PAGE.by(0.4 * UP)],
        step=0.35,
    ),
    "expensive": Sign(
        [
            _CASH,
            Key("flat O", UP + OUT, ACROSS, at=FRONT + 0.9 * UP + 0.2 * ASIDE),
            Key("5", OUT + 0.2 * UP, DOWN, at=FRONT + 0.7 * ASIDE + 0.3 * IN),
        ],
        [TRAY],
        step=0.3,
    ),
    "cheap": Sign(
        [
            key := Key(
                "flat",
                UP + OUT + 0.3 * ACROSS,
                DOWN + OUT,
                "top",
                0.7 * UP + 0.3 * ASIDE + 0.3 * OUT,
                "palm",
            ),
            key.turned(OUT + 0.3 * ACROSS, DOWN).by(1.6 * DOWN + 0.1 * ACROSS),
        ],
        [PAGE.by(0.6 * UP)],
        step=0.3,
    ),
    "card, cards": both(
        [
            key := Key(
                "small C",
                UP + 0.4 * OUT,
                ACROSS + 0.7 * OUT,
                "thumb",
                CENTRE + 0.4 * UP + 0.08 * ASIDE,
            ),
            key.by(0.6 * ASIDE),
            key.formed("pinch shut").by(0.8 * ASIDE + 0.3 * UP),
        ],
        0.28,
    ),
    "store, stores": both(
        [
            key := Key(
                "flat O", OUT + 0.4 * ACROSS + 0.1 * UP, DOWN, "heel", FRONT + 0.5 * UP + 0.3 * IN
            ),
            key.turned(OUT + UP + 0.3 * ACROSS, DOWN + OUT).by(0.3 * OUT),
        ]
        * 2
    ),
    "order": Sign(
        [
            key := Key(
                "1",
                UP + 0.6 * ACROSS + 0.2 * IN,
                IN + ACROSS,
                "index",
                LIPS + 0.1 * DOWN + 0.1 * OUT,
            ),
            key.turned(UP + 0.3 * OUT, ACROSS + 0.5 * OUT).by(1.5 * OUT + 0.9 * ASIDE + 0.3 * UP),
            key.turned(OUT + 0.3 * UP + 0.5 * ACROSS, DOWN + ACROSS).by(
                3.4 * OUT + 0.4 * ASIDE + 1.5 * DOWN
            ),
        ],
        step=0.25,
        flowing=True,
    ),
    "change": Sign(
        [_UNDER.by(0.2 * DOWN), _BESIDE, _OVER.by(0.2 * UP)],
        [_OVER.by(0.2 * UP), _BESIDE, _UNDER.by(0.2 * DOWN)],
        step=0.25,
        flowing=True,
    ),
    "give, gives": Sign(
        [
            key := Key(
                "flat O", SLANT + 0.5 * UP, UP + IN + ACROSS, at=FRONT + 0.5 * ACROSS + 0.8 * IN
            ),
            key.turned(OUT + 0.3 * ACROSS + 0.2 * UP, UP + ACROSS).by(
                0.9 * OUT + 0.4 * UP + 0.2 * ASIDE
            ),
            key.turned(OUT + 0.2 * DOWN, UP + 0.7 * ACROSS).by(1.9 * OUT + 0.4 * ASIDE),
        ],
        step=0.22,
        flowing=True,
    ),
    "take, takes": Sign(
        [
            key := Key("curved", OUT + 0.4 * UP, DOWN + 0.5 * ACROSS, at=FRONT + OUT + 0.4 * ASIDE),
            key.formed("S")
            .turned(SLANT + 0.5 * UP, DOWN + ACROSS)
            .by(1.9 * IN + 0.9 * ACROSS + 0.3 * UP),
        ],
        step=0.4,
    ),
    "bring, brings": Sign(
        [
            _CARRYING.turned(OUT, UP).by(0.6 * ASIDE),
            _CARRYING.by(0.6 * UP + 0.1 * IN),
            _CARRYING.by(0.6 * ACROSS + 0.6 * IN),
        ],
        [
            key := _CARRYING.turned(SLANT, UP).by(1.1 * ACROSS),
            key.by(0.6 * ASIDE + 0.6 * UP + 0.1 * IN),
            _CARRYING.by(0.6 * IN),
        ],
        step=0.25,
        flowing=True,
    ),
    "open, opens": both([_DOOR, _OPEN_DOOR], 0.4),
    "close, closes, closed": both([_OPEN_DOOR, _DOOR], 0.35),
    "computer, computers": Sign(
        circling(
            Key(
                "C",
                UP + 0.4 * SLANT,
                ACROSS + 0.5 * OUT,
                "thumb",
                0.2 * UP + 0.8 * ACROSS + 0.35 * IN,
                "back of wrist",
            ),
            0.4 * ASIDE,
            0.25 * DOWN,
            1.5,
        ),
        [Key("flat", ACROSS + 0.3 * OUT, DOWN, "back of wrist", CENTRE + 0.1 * DOWN)],
        step=0.045,
        flowing=True,
    ),
    "phone, telephone": Sign(
        tapping(
            Key("Y", UP + 0.7 * ACROSS + 0.4 * OUT, IN + ACROSS, "thumb", EAR + 0.15 * ASIDE),
            0.25 * ASIDE,
        )
    ),
    "key, keys": Sign(
        [
            key := Key(
                "X", ACROSS + 0.3 * UP + 0.3 * OUT, DOWN, "index knuckle", 0.1 * ASIDE, "palm"
            ),
            key.turned(key.fingers, IN),
        ]
        * 2,
        [PAGE],
    ),
    "number, numbers": Sign(
        [_TIPS_DOWN, _TIPS_DOWN.turned(SLANT + UP, ACROSS).by(0.25 * ASIDE), _TIPS_UP],
        [_TIPS_UP, _TIPS_DOWN.turned(SLANT + UP, ACROSS).by(0.25 * ASIDE), _TIPS_DOWN],
    ),
    "big, large": both(
        [
            key := Key(
                "bent L",
                OUT + 0.5 * UP + 0.3 * ACROSS,
                ACROSS + 0.3 * DOWN,
                at=FRONT + 0.3 * ACROSS + 0.3 * UP,
            ),
            key.turned(OUT + 0.6 * UP + 0.2 * ASIDE, key.palm).by(1.3 * ASIDE + 0.1 * UP),
        ],
        0.4,
    ),
    "small": both(
        tapping(Key("flat", OUT + 0.6 * UP, ACROSS, "palm", CENTRE + 0.25 * ASIDE), 0.45 * ASIDE)
    ),
    "medium": Sign(
        tapping(
            Key(
                "flat",
                OUT + 0.5 * UP + 0.3 * ACROSS,
                ACROSS,
                "edge",
                0.15 * IN + 0.2 * ASIDE,
                "top",
            ),
            0.45 * UP,
        ),
        [Key("flat", ACROSS + 0.3 * OUT, IN, "top", CENTRE + 0.3 * DOWN + 0.2 * OUT)],
    ),
    "new": Sign(
        [
            key := Key(
                "cupped",
                SLANT + 0.1 * DOWN,
                UP + 0.3 * ACROSS,
                "back of fingers",
                0.8 * ASIDE + 0.7 * OUT + 0.4 * UP,
                "palm",
            ),
            key.turned(ACROSS + 0.6 * OUT + 0.2 * DOWN, UP).by(
                0.8 * ACROSS + 0.7 * IN + 0.35 * DOWN
            ),
            key.turned(ACROSS + 0.4 * OUT + 0.3 * UP, UP).by(1.5 * ACROSS + 0.9 * IN + 0.3 * UP),
        ],
        [TRAY],
        flowing=True,
    ),
    "old": Sign(
        [
            key := Key("C", UP + 0.7 * ACROSS + 0.2 * OUT, ACROSS + IN, "top", CHIN + 0.6 * OUT),
            key.formed("S").by(0.3 * DOWN),
            key.formed("S").by(1.2 * DOWN + 0.2 * OUT),
        ],
        flowing=True,
    ),
    "full": Sign(
        [
            key := Key(
                "flat",
                OUT + 0.6 * ACROSS + 0.1 * UP,
                DOWN,
                "palm",
                0.8 * ASIDE + 0.2 * OUT + 0.15 * UP,
                "top",
            ),
            key.turned(ACROSS + 0.6 * OUT + 0.1 * UP, DOWN).by(1.5 * ACROSS + 0.6 * IN),
        ],
        [Key("S", SLANT, ACROSS + IN, "top", CENTRE)],
        step=0.4,
    ),
    "fast, quick, quickly": both(
        [
            key := Key(
                "L", OUT + 0.3 * ACROSS + 0.2 * UP, ACROSS, at=FRONT + 0.2 * ACROSS + 0.7 * OUT
            ),
            key.formed("bent L").turned(OUT + UP + 0.3 * ACROSS, ACROSS).by(IN + 0.5 * UP),
        ],
        0.22,
    ),
    "slow, slowly": Sign(
        [
            key := Key(
                "flat",
                SLANT + 0.2 * UP,
                DOWN,
                "fingers",
                0.22 * UP + 0.2 * (ASIDE + OUT),
                "back of fingers",
            ),
            key.turned(SLANT + 0.3 * UP, DOWN).by(ACROSS + IN + 0.3 * UP),
        ],
        [Key("flat", SLANT + 0.3 * DOWN, DOWN, at=CENTRE + 0.3 * ASIDE + 0.2 * OUT)],
        step=0.8,
    ),
    "hurry": both(
        [
            key := Key("U", OUT + 0.15 * ACROSS + 1.4 * UP, ACROSS, at=FRONT + 0.5 * UP),
            key.turned(OUT + 0.15 * ACROSS + 0.4 * UP, ACROSS).by(0.5 * DOWN + 0.2 * OUT),
        ]
        * 3,
        0.13,
    ),
    "shirt, shirts": Sign(
        [
            key := Key(
                "F",
                0.8 * UP + ACROSS,
                0.3 * IN + DOWN + ACROSS,
                "index",
                CHEST + 0.7 * ASIDE + 0.1 * UP + 0.1 * OUT,
            ),
            key.by(0.6 * OUT + 0.3 * ASIDE),
        ]
        * 2,
        step=0.17,
    ),
    "pants, trousers": both(
        [
            key := Key(
                "curved",
                DOWN + ACROSS + 0.6 * OUT,
                IN + 0.5 * DOWN,
                "tips",
                STOMACH + 0.85 * DOWN + 0.5 * ASIDE + 0.6 * OUT,
            ),
            key.formed("A")
            .turned(SLANT + 0.5 * DOWN, IN + DOWN)
            .by(0.6 * UP + 0.5 * ASIDE + 0.1 * OUT),
        ]
        * 2,
        0.25,
    ),
    "jacket, jackets, coat": both(
        [
            key := Key(
                "A",
                UP + 0.2 * ACROSS,
                ACROSS + 0.5 * IN,
                "thumb",
                OWN_SHOULDER + 0.3 * UP + 0.2 * OUT,
            ),
            key.turned(UP + ACROSS + 0.3 * OUT, ACROSS + IN).by(
                0.5 * DOWN + 0.5 * ACROSS + 0.3 * OUT
            ),
            key.turned(ACROSS + 0.3 * OUT, IN).by(1.4 * DOWN + 0.8 * ACROSS + 0.2 * OUT),
        ],
        0.22,
        True,
    ),
    "shoes, shoe": both(
        tapping(Key("S", OUT + 0.4 * UP + 0.2 * ACROSS, DOWN, "top", CENTRE), 0.4 * ASIDE)
    ),
    "color, colors, colour, colours": Sign(
        [
            key := Key("wiggle", UP + 0.3 * ACROSS, IN, "knuckles", CHIN + 0.7 * DOWN + 0.7 * OUT),
            key.formed("wiggle back"),
        ]
        * 3,
        step=0.13,
    ),
    "black": Sign(
        [
            key := Key(
                "1",
                ACROSS + 0.6 * UP,
                DOWN + 0.3 * IN,
                "index",
                FOREHEAD + 0.5 * ACROSS + 0.15 * OUT,
            ),
            key.turned(ACROSS + 0.9 * UP, key.palm).by(ASIDE),
        ],
        step=0.4,
    ),
    "white": Sign(
        [
            key := Key(
                "curved", ACROSS + 0.3 * UP + 0.2 * IN, IN, "tips", CHEST + 0.3 * ACROSS + 0.3 * UP
            ),
            key.formed("flat O").turned(ACROSS + 0.3 * UP, IN).by(0.9 * OUT + 0.6 * ASIDE),
        ],
        step=0.4,
    ),
    "red": Sign(
        [
            key := Key("1", UP + 0.4 * ACROSS + 0.3 * IN, IN, "index", LIPS + 0.1 * UP + 0.1 * OUT),
            key.formed("X").by(0.9 * DOWN + 0.5 * OUT),
        ],
        step=0.4,
    ),
    "blue": _twisting("B", UP + 0.2 * OUT, OUT + 0.2 * ACROSS, ACROSS + 0.2 * IN),
    "green": _twisting("G", UP + 0.6 * OUT + 0.5 * ACROSS, ACROSS + 0.8 * OUT, ACROSS + 0.8 * IN),
    "yellow": _twisting("Y", UP + 0.5 * OUT + 0.2 * ACROSS, ACROSS + 0.3 * OUT, IN + 0.3 * ACROSS),
    "purple": _twisting("P", SLANT + 0.6 * UP, DOWN, IN + ACROSS + 0.5 * DOWN),
    "brown": Sign(
        [
            key := Key(
                "B", UP + 0.15 * ACROSS, OUT + 0.5 * ACROSS, "top", CHEEK + 0.15 * ASIDE + 0.2 * UP
            ),
            key.by(0.7 * DOWN + 0.1 * ACROSS),
        ]
        * 2,
        step=0.22,
    ),
    "pink": Sign(
        [
            key := Key(
                "K",
                UP + 0.4 * ACROSS,
                IN + 0.4 * ACROSS,
                "middle finger",
                LIPS + 0.1 * UP + 0.1 * OUT,
            ),
            key.by(0.5 * DOWN),
        ]
        * 2
    ),
}
