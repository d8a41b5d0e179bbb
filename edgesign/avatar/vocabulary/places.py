"""Places, travel, weather and animals."""

from edgesign.avatar.figure import ACROSS, ASIDE, DOWN, IN, OUT, UP
from edgesign.avatar.notation import Key, Sign, both, circling, in_turn, tapping
from edgesign.avatar.vocabulary.common import (
    CENTRE,
    CHEEK,
    EAR,
    FRONT,
    HIGH,
    JAW,
    LIPS,
    LOW_FIST,
    PALM_UP,
    POINTING,
    SLANT,
    STOMACH,
)

_WHEEL = Key("S", UP + OUT + 0.4 * ACROSS, ACROSS + IN, at=FRONT + 0.2 * ACROSS + 0.4 * UP)
_SIDE_WALL = Key("O", 0.3 * OUT + UP, ACROSS + 0.2 * OUT, at=FRONT + 0.3 * ASIDE + 0.2 * UP)
_BACK_WALL = Key("O", ACROSS + 0.4 * UP + 0.5 * OUT, IN, at=CENTRE + 0.5 * ASIDE + 0.2 * UP)

SIGNS = {
    "here": both(circling(PALM_UP.formed("flat, thumb out"), 0.3 * ACROSS, 0.3 * OUT), 0.035, True),
    "home": Sign(
        [
            key := Key("flat O", UP + 0.2 * ASIDE, ACROSS + 0.6 * IN, "tips", JAW),
            key.by((EAR - JAW) / 2 + 0.3 * ASIDE + 0.2 * OUT),
            key.by(0.85 * (EAR - JAW)),
        ]
    ),
    "go, goes": both(
        [
            key := Key("1", UP + 0.2 * ACROSS, OUT + 0.5 * ACROSS, at=FRONT + 0.7 * UP + 0.5 * IN),
            key.turned(OUT + 0.55 * UP + 0.35 * ACROSS, DOWN).by(1.4 * OUT + 0.3 * DOWN),
        ],
        0.4,
    ),
    "come, comes": both(
        [
            key := Key(
                "1",
                OUT + 0.3 * UP + 0.3 * ACROSS,
                UP + 0.5 * ACROSS,
                at=FRONT + 0.8 * OUT + 0.2 * ASIDE,
            ),
            key.turned(UP + 0.6 * ACROSS + 0.3 * OUT, IN)
            .formed("point")
            .by(1.3 * IN + 0.4 * UP + 0.4 * ACROSS),
        ],
        0.4,
    ),
    "leave": Sign(
        [
            key := Key("5", SLANT + 0.5 * UP, DOWN, at=FRONT + 0.5 * ACROSS),
            key.formed("A")
            .turned(UP + 0.5 * SLANT, OUT + DOWN)
            .by(1.3 * ASIDE + 0.7 * UP + 0.4 * IN),
        ],
        [
            key := Key("5", OUT + 0.4 * UP, DOWN, at=FRONT),
            key.formed("A").turned(UP + SLANT, OUT + DOWN).by(1.5 * ACROSS + 0.6 * UP + 0.3 * IN),
        ],
        step=0.4,
    ),
    "stay, stays": Sign(
        [
            key := Key("Y", OUT + UP + 0.2 * ACROSS, DOWN + OUT, at=FRONT + 0.8 * UP + 0.3 * IN),
            key.turned(OUT + 0.3 * UP + 0.2 * ACROSS, DOWN).by(DOWN + 0.8 * OUT),
        ],
        step=0.35,
    ),
    "walk, walks": in_turn(
        [
            key := Key(
                "flat, thumb out",
                OUT + 0.4 * UP + 0.3 * ACROSS,
                DOWN,
                at=FRONT + 0.6 * OUT + 0.2 * UP,
            ),
            key.turned(OUT + 0.3 * DOWN + 0.4 * ACROSS, DOWN).by(1.1 * IN + 0.3 * DOWN),
        ]
        * 2,
        1,
        0.27,
    ),
    "visit, visits": in_turn(
        circling(
            Key("V", UP + 0.3 * OUT + 0.15 * ACROSS, IN, at=FRONT + 0.2 * ACROSS + 0.6 * UP),
            0.4 * UP,
            0.4 * OUT,
        ),
        6,
        0.04,
        True,
    ),
    "work": Sign(
        tapping(Key("S", SLANT + 0.6 * UP, DOWN + OUT, "heel", on="back"), 0.45 * UP), [LOW_FIST]
    ),
    "live": both(
        [
            key := Key("thumb", ACROSS + 0.1 * UP, IN, "fist", STOMACH + 0.7 * ASIDE + 0.2 * DOWN),
            key.turned(ACROSS + 0.4 * UP, IN).by(1.3 * UP),
        ],
        0.45,
    ),
    "house, houses": both(
        [
            key := Key(
                "flat",
                UP + ACROSS + 0.4 * OUT,
                ACROSS + DOWN,
                "middle finger",
                CENTRE + 2 * UP + 0.06 * ASIDE,
            ),
            key.by(0.7 * ASIDE + 0.7 * DOWN),
            key.turned(UP + 0.7 * OUT, ACROSS).by(1.3 * ASIDE + 0.6 * DOWN + 0.3 * OUT),
            key.turned(UP + OUT, ACROSS).by(1.3 * ASIDE + 1.7 * DOWN + 0.4 * OUT),
        ],
        0.22,
        True,
    ),
    "office, offices": Sign(
        [_BACK_WALL.by(0.7 * IN), _SIDE_WALL], [_BACK_WALL.by(0.6 * OUT), _SIDE_WALL], step=0.4
    ),
    "near, nearby": Sign(
        [
            (
                key := Key(
                    "bent",
                    OUT + 0.9 * ACROSS + 0.3 * UP,
                    ACROSS + IN,
                    "back of fingers",
                    0.2 * IN + 0.2 * UP,
                    "fingers",
                )
            ).by(IN + 0.4 * ASIDE + 0.3 * UP),
            key,
        ],
        [
            Key(
                "cupped",
                ACROSS + 0.6 * OUT + 0.2 * UP,
                IN,
                "fingers",
                CENTRE + 0.6 * OUT + 0.2 * UP,
            )
        ],
        step=0.4,
    ),
    "far": Sign(
        [
            key := Key(
                "A", OUT + 0.5 * UP + 0.4 * ACROSS, ACROSS, "fist", CENTRE + 0.1 * ASIDE + 0.4 * IN
            ),
            key.by(0.8 * OUT + 0.9 * UP + 0.3 * ASIDE),
            key.turned(OUT + 0.3 * UP, ACROSS).by(1.9 * OUT + 0.7 * UP + 0.7 * ASIDE),
        ],
        [key],
        step=0.22,
        flowing=True,
    ),
    "up": Sign([POINTING, POINTING.by(1.3 * UP)], step=0.35),
    "down": Sign(
        [
            key := Key(
                "point", OUT + 0.3 * ACROSS + 0.1 * DOWN, DOWN, at=FRONT + 1.1 * UP + 0.2 * OUT
            ),
            key.turned(OUT + 0.4 * DOWN + 0.3 * ACROSS, DOWN).by(0.9 * DOWN),
        ],
        step=0.35,
    ),
    "outside": Sign(
        [
            key := Key("curved", UP + 0.2 * ACROSS, IN + ACROSS, at=HIGH + 0.4 * IN + 0.2 * ASIDE),
            key.formed("flat O")
            .turned(UP + 0.2 * ASIDE, IN + ACROSS)
            .by(0.6 * ASIDE + 0.5 * OUT + 0.2 * UP),
        ]
        * 2,
        step=0.22,
    ),
    "car, cars": in_turn([_WHEEL.by(0.4 * UP + 0.1 * ACROSS), _WHEEL.by(0.4 * DOWN)] * 2, 1),
    "drive, drives": both(
        [
            key := _WHEEL.turned(UP + 0.4 * OUT + 0.2 * ACROSS, IN + 0.5 * ACROSS).by(
                0.7 * IN + 0.5 * UP
            ),
            key.turned(UP + OUT, IN + ACROSS).by(1.8 * OUT + 0.3 * DOWN),
        ],
        0.45,
    ),
    "train, trains": Sign(
        [
            (key := Key("U", SLANT + 0.2 * UP, DOWN, "inside two", on="back of two")).by(
                0.2 * (ACROSS + IN)
            ),
            key.by(0.3 * (ASIDE + OUT)),
        ]
        * 2,
        [Key("U", SLANT + 0.2 * UP, DOWN, "back of two", CENTRE)],
    ),
    "bicycle, bicycles, bike": in_turn(
        circling(
            Key("S", OUT + 0.2 * ACROSS + 0.2 * UP, DOWN, at=FRONT + 0.3 * ACROSS + 0.2 * UP),
            0.45 * UP,
            0.45 * OUT,
        ),
        6,
        0.04,
        True,
    ),
    "airplane, airplanes, plane": Sign(
        [
            key := Key(
                "plane",
                0.7 * UP + OUT + 0.4 * ACROSS,
                DOWN,
                at=HIGH + 0.2 * UP + 0.3 * ASIDE + 0.2 * IN,
            ),
            key.by(0.7 * OUT + 0.45 * ACROSS + 0.3 * UP),
        ]
        * 2
    ),
    "rain, rains, raining": both(
        [
            key := Key("claw", UP + 0.5 * OUT, OUT + DOWN, at=HIGH + 0.7 * UP),
            key.turned(UP + 1.3 * OUT, DOWN).by(0.9 * DOWN + 0.2 * OUT),
        ]
        * 2,
        0.22,
    ),
    "weather": Sign(
        [
            upright := Key(
                "W", UP + 0.1 * OUT, ACROSS + 0.8 * OUT, "thumb", CENTRE + 0.5 * UP + 0.16 * ASIDE
            ),
            tipped := upright.turned(UP + 1.5 * OUT, ACROSS + 0.2 * IN),
        ]
        * 2,
        [tipped, upright] * 2,
        step=0.24,
    ),
    "dog, dogs": Sign(
        [
            key := Key("D", OUT + 0.6 * UP + 0.2 * ACROSS, UP + 1.5 * ACROSS, at=FRONT + 0.4 * UP),
            key.formed("L").by(0.15 * DOWN),
        ]
        * 2
    ),
    "cat, cats": Sign(
        [
            key := Key(
                "open F",
                UP + 0.2 * ACROSS + 0.3 * IN,
                ACROSS + 0.2 * OUT,
                "thumb",
                CHEEK + 0.5 * DOWN + 0.2 * OUT + 0.15 * ACROSS,
            ),
            key.formed("F").by(0.7 * ASIDE + 0.3 * UP + 0.3 * OUT),
        ]
        * 2,
        step=0.22,
    ),
    "bird, birds": Sign(
        [
            key := Key(
                "pinch open",
                UP + 0.3 * ACROSS,
                OUT + 0.7 * ACROSS,
                "knuckles",
                LIPS + 0.6 * ASIDE + 0.3 * OUT,
            ),
            key.formed("pinch shut"),
        ]
        * 2,
        step=0.17,
    ),
}
