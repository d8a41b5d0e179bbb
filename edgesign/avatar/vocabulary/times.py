"""Times and days."""

import numpy as np

from edgesign.avatar.figure import ACROSS, ASIDE, DOWN, IN, OUT, UP
from edgesign.avatar.notation import Key, Sign, both, circling, tapping
from edgesign.avatar.vocabulary.common import (
    CENTRE,
    CHEEK,
    CHEST,
    CHIN,
    EAR,
    FRONT,
    HIGH,
    JAW,
    LOW_FIST,
    SLANT,
    STOMACH,
    THUMB_AT_JAW,
    TRAY,
)

_NOW = Key("Y", OUT + 0.7 * UP + 0.2 * ACROSS, UP + IN, at=FRONT)
_HORIZON = Key("flat", ACROSS, DOWN, at=CENTRE + 1.2 * DOWN + 0.7 * ACROSS + 0.4 * IN)
_DIAL = Key("flat", UP + 0.3 * OUT, ACROSS + 0.6 * OUT, "palm", CENTRE + 0.5 * UP + 0.4 * ASIDE)
_CLOCK_HAND = Key(
    "1", UP + 0.2 * OUT, ACROSS + 0.3 * OUT, "fist", 0.28 * ASIDE + 0.25 * OUT, "palm"
)
_FIST = Key("S", SLANT + 0.3 * UP, ACROSS + IN, at=CENTRE + 0.3 * UP)


def _weekday(letter: str, fingers: np.ndarray = UP + 0.2 * OUT) -> Sign:
    key = Key(letter, fingers, IN, at=HIGH + 0.4 * DOWN + 0.1 * ASIDE)
    return Sign(circling(key, 0.3 * ASIDE, 0.2 * OUT + 0.2 * DOWN), step=0.04, flowing=True)


SIGNS = {
    "now": both([_NOW.by(0.5 * UP), _NOW.by(0.4 * DOWN)], 0.3),
    "today": both(tapping(_NOW.by(0.3 * DOWN), 0.55 * UP)),
    "tomorrow": Sign(
        [
            key := Key("A", UP + 0.1 * ACROSS, ACROSS + 0.3 * OUT, "thumb", CHEEK),
            key.formed("thumb")
            .turned(SLANT + 0.8 * UP, ACROSS + IN)
            .by(2 * OUT + 0.2 * ASIDE + 0.2 * DOWN),
        ],
        step=0.4,
    ),
    "yesterday": Sign(
        [
            THUMB_AT_JAW,
            THUMB_AT_JAW.by((EAR - JAW) / 2 + 0.3 * ASIDE + 0.2 * OUT),
            THUMB_AT_JAW.by(EAR - JAW),
        ]
    ),
    "time": Sign(
        tapping(
            Key("point", ACROSS + 0.3 * OUT + 0.1 * UP, DOWN, "index", 0.05 * UP, "back of wrist"),
            0.4 * UP,
        ),
        [LOW_FIST.by(0.3 * ACROSS)],
    ),
    "day, days": Sign(
        [
            key := Key("1", UP, ACROSS + 0.3 * OUT, at=HIGH + 0.5 * UP + 0.1 * IN),
            key.turned(UP + ACROSS, ACROSS + DOWN).by(1.7 * ACROSS + 0.6 * DOWN),
            key.turned(ACROSS, DOWN).by(2.3 * ACROSS + 2.3 * DOWN + 0.3 * IN),
        ],
        [_HORIZON],
        step=0.3,
        flowing=True,
    ),
    "week, weeks": Sign(
        [
            key := Key(
                "1", SLANT + 0.7 * UP, DOWN + 0.3 * OUT, "fist", 0.1 * UP + 0.2 * ASIDE, "heel"
            ),
            key.by(1.2 * ASIDE + 0.6 * OUT),
        ],
        [TRAY.turned(ACROSS + 0.5 * OUT, UP + 0.2 * IN)],
        step=0.45,
    ),
    "month, months": Sign(
        [
            key := Key(
                "1", ACROSS + 0.2 * OUT, IN, "index knuckle", 0.22 * IN + 0.1 * ASIDE, "index"
            ),
            key.by(0.9 * DOWN + 0.1 * IN),
        ],
        [Key("1", UP + 0.15 * ACROSS, OUT + 0.5 * ACROSS, at=CENTRE + 0.3 * ASIDE + 0.2 * OUT)],
        step=0.45,
    ),
    "year, years": Sign(
        [_FIST.by(0.8 * UP), *circling(_FIST, 1.1 * UP, 1.1 * OUT, 1)[1:], _FIST.by(0.8 * UP)],
        [_FIST],
        step=0.065,
        flowing=True,
    ),
    "hour, hours": Sign(
        circling(_CLOCK_HAND, 0.55 * UP, 0.45 * OUT + 0.3 * ACROSS, 1), [_DIAL], 0.06, True
    ),
    "minute, minutes": Sign(
        [_CLOCK_HAND, _CLOCK_HAND.turned(UP + OUT + 0.6 * ACROSS, _CLOCK_HAND.palm)],
        [_DIAL],
        step=0.3,
    ),
    "morning": Sign(
        [
            Key(
                "flat",
                OUT + 0.3 * UP + 0.2 * ACROSS,
                UP,
                at=FRONT + 0.4 * DOWN + 1.3 * OUT + 0.3 * ASIDE,
            ),
            Key(
                "flat",
                UP + 0.5 * OUT + 0.1 * ACROSS,
                IN,
                at=FRONT + 0.9 * UP + 0.8 * OUT + 0.3 * ASIDE,
            ),
        ],
        [
            Key(
                "flat",
                ACROSS,
                IN + 0.5 * DOWN,
                "fingers",
                STOMACH + 1.6 * ACROSS + 0.8 * OUT + 0.2 * UP,
            )
        ],
        step=0.5,
    ),
    "afternoon": Sign(
        [
            key := Key(
                "flat",
                OUT + 1.6 * UP + 0.2 * ACROSS,
                DOWN + OUT,
                at=HIGH + 0.2 * DOWN + 0.9 * OUT + 0.2 * ACROSS,
            ),
            key.turned(OUT + 0.8 * UP + 0.2 * ACROSS, DOWN).by(0.6 * DOWN + 0.5 * OUT),
        ],
        [_HORIZON],
        step=0.4,
    ),
    "night, nights": Sign(
        [
            Key("flat", SLANT + 0.6 * UP, DOWN, "heel", 0.6 * UP + 0.3 * ASIDE, "back of wrist"),
            Key("bent", SLANT + 0.3 * DOWN, DOWN, "heel", 0.05 * UP + 0.3 * ASIDE, "back of wrist"),
        ],
        [Key("flat", ACROSS + 0.3 * OUT, DOWN, at=CENTRE + 0.3 * DOWN + 0.4 * ACROSS + 0.2 * IN)],
        step=0.35,
    ),
    "later": Sign(
        [
            key := Key("L", UP, ACROSS + 0.6 * OUT, at=HIGH + 0.3 * IN),
            key.turned(OUT + 0.3 * UP + 0.4 * ACROSS, ACROSS + 0.3 * DOWN).by(
                1.1 * OUT + 0.7 * DOWN
            ),
        ],
        step=0.4,
    ),
    "before": Sign(
        [
            key := Key("flat", UP + 0.4 * OUT, IN + 0.3 * ACROSS, at=HIGH + 0.3 * UP + 0.2 * ASIDE),
            key.formed("bent").turned(UP + 0.3 * IN, IN + 0.3 * ACROSS).by(0.8 * IN + 0.2 * UP),
        ]
        * 2,
        step=0.22,
    ),
    "early": Sign(
        [
            key := Key(
                "open 8", SLANT + 0.5 * UP, DOWN, "middle finger", 0.03 * UP + 0.3 * IN, "back"
            ),
            key.turned(SLANT, DOWN).by(0.6 * OUT),
            key.turned(SLANT + 0.3 * DOWN, DOWN).by(1.4 * OUT + 0.7 * DOWN),
        ],
        [LOW_FIST.turned(ACROSS + 0.2 * OUT, DOWN).by(0.1 * UP + 0.3 * IN)],
        step=0.22,
        flowing=True,
    ),
    "late": Sign(
        [
            key := Key(
                "flat, thumb out",
                OUT + 0.3 * DOWN,
                DOWN,
                "back of wrist",
                FRONT + 0.7 * ASIDE + 0.3 * UP + 0.4 * IN,
            ),
            key.formed("bent").turned(OUT + 0.7 * DOWN, DOWN).by(0.25 * IN),
        ]
        * 2
    ),
    "soon": Sign(
        tapping(
            Key("F", ACROSS + 0.7 * UP, IN, "index", CHIN + 0.05 * OUT), 0.5 * OUT + 0.2 * DOWN
        ),
        step=0.17,
    ),
    "always": Sign(
        circling(
            Key("1", UP + 0.2 * OUT, IN + 0.6 * ACROSS, at=HIGH + 0.3 * DOWN),
            0.5 * ASIDE,
            0.45 * OUT + 0.1 * DOWN,
        ),
        step=0.04,
        flowing=True,
    ),
    "never": Sign(
        [
            key := Key(
                "flat",
                UP + 0.3 * OUT + 0.4 * ACROSS,
                ACROSS + OUT,
                at=HIGH + 0.7 * UP + 0.4 * ACROSS,
            ),
            key.turned(UP + 0.3 * OUT + 0.2 * ASIDE, ACROSS + 0.5 * OUT).by(0.9 * ASIDE + 0.1 * UP),
            key.turned(UP + OUT + 0.4 * ACROSS, ACROSS + 0.3 * DOWN).by(
                0.1 * ASIDE + 1.1 * DOWN + 0.4 * OUT
            ),
            key.turned(OUT + 0.3 * UP + 0.2 * ACROSS, ACROSS + 0.5 * DOWN).by(
                0.6 * ASIDE + 2.1 * DOWN + 0.5 * OUT
            ),
        ],
        flowing=True,
    ),
    "first": Sign(
        [
            (
                key := Key(
                    "1",
                    ACROSS + 0.6 * UP + 0.2 * OUT,
                    IN,
                    "index",
                    0.15 * OUT + 0.05 * ASIDE,
                    "thumb",
                )
            )
            .turned(UP + SLANT, IN + ACROSS)
            .by(0.9 * ASIDE + 0.7 * OUT + 0.4 * UP),
            key,
        ],
        [Key("thumb", SLANT, ACROSS + IN, at=CENTRE + 0.4 * DOWN + 0.6 * ASIDE)],
        step=0.3,
    ),
    "last": Sign(
        [
            key := Key(
                "I", SLANT + 1.3 * UP, ACROSS + IN, "little", 1.4 * UP + 0.1 * ASIDE, "little"
            ),
            key.turned(SLANT, ACROSS + IN).by(2.1 * DOWN),
        ],
        [
            Key(
                "I",
                SLANT + 0.6 * UP,
                ACROSS + IN + 0.6 * UP,
                "little",
                CENTRE + 0.1 * UP + 0.6 * OUT,
            )
        ],
        step=0.35,
    ),
    "birthday": Sign(
        [
            key := Key("open 8", UP + 0.6 * ACROSS, IN, "middle finger", CHIN),
            key.turned(UP + ACROSS, IN).by(0.8 * DOWN + 0.5 * OUT),
            Key("open 8", ACROSS + 0.4 * UP, IN, "middle finger", CHEST),
        ],
        step=0.25,
        flowing=True,
    ),
    "monday": _weekday("M", UP + 0.7 * OUT),
    "tuesday": _weekday("T", UP + 0.4 * OUT),
    "wednesday": _weekday("W"),
    "thursday": _weekday("H", ACROSS + 0.6 * UP + 0.6 * OUT),
    "friday": _weekday("F"),
    "saturday": _weekday("S"),
    "sunday": both(
        circling(
            Key("flat, thumb out", UP + 0.1 * OUT, OUT, at=HIGH + 0.2 * ASIDE),
            0.35 * UP,
            0.35 * ASIDE,
        ),
        0.04,
        True,
    ),
}
