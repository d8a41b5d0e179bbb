"""Food and drink."""

from edgesign.avatar.figure import ACROSS, ASIDE, DOWN, IN, OUT, UP
from edgesign.avatar.notation import Key, Sign, both, circling, tapping
from edgesign.avatar.vocabulary.common import (
    CENTRE,
    CHEEK,
    CHIN,
    FRONT,
    HIGH,
    LIPS,
    LOW_FIST,
    SLANT,
    TRAY,
)

_BITE = Key("flat O", UP + 0.2 * ACROSS, IN + 0.5 * ACROSS, "tips", LIPS + 0.05 * ASIDE)
_CUP = Key("S", SLANT, ACROSS + IN, "top", CENTRE + 0.2 * DOWN)
_WAITING = Key("flat", ACROSS + 0.3 * OUT, DOWN, at=CENTRE + 0.8 * DOWN + 0.4 * ASIDE)
_UNDER = Key("cupped", SLANT, UP + 0.2 * ACROSS, "palm", CENTRE + 0.15 * DOWN)
_OVER = _UNDER.turned(SLANT + 0.2 * UP, DOWN).by(0.45 * UP)
_PARTED = Key("cupped", OUT + 0.2 * UP, ACROSS, "palm", CENTRE + 0.8 * ASIDE)

SIGNS = {
    "water": Sign(
        tapping(
            Key("W", UP + 0.2 * OUT, ACROSS + 1.5 * OUT, "index", CHIN + 0.1 * UP),
            0.35 * OUT + 0.15 * ASIDE,
        )
    ),
    "eat, food": Sign(tapping(_BITE, 0.5 * OUT + 0.2 * DOWN + 0.2 * ASIDE)),
    "drink": Sign(
        [
            key := Key(
                "C",
                OUT + 0.4 * ACROSS + 0.8 * UP,
                ACROSS + 0.5 * IN,
                "thumb",
                LIPS + 0.4 * DOWN + 0.3 * OUT,
            ),
            key.turned(UP + 0.1 * OUT + 0.3 * ACROSS, ACROSS + 0.3 * IN).by(0.35 * UP + 0.25 * IN),
        ],
        step=0.45,
    ),
    "coffee": Sign(
        circling(
            Key("S", SLANT, ACROSS + IN, "edge", 0.08 * UP + 0.2 * ASIDE + 0.2 * IN, "top"),
            0.3 * IN,
            0.3 * ACROSS,
        ),
        [_CUP],
        step=0.04,
        flowing=True,
    ),
    "tea": Sign(
        circling(
            Key("F", SLANT + 0.8 * UP, DOWN + 0.4 * OUT, "index", 0.08 * UP, "top"),
            0.18 * IN,
            0.18 * ACROSS,
        ),
        [_CUP.formed("O")],
        step=0.04,
        flowing=True,
    ),
    "soda": Sign(
        [
            (key := Key("open 8", SLANT + 0.3 * UP, DOWN, "middle finger", on="top")).by(0.4 * UP),
            key,
            (key := Key("5", SLANT + 0.1 * UP, DOWN, "palm", 0.08 * UP, "top"))
            .turned(SLANT + UP, DOWN)
            .by(1.1 * UP),
            key,
        ],
        [_CUP],
        step=0.23,
    ),
    "bread": Sign(
        [
            Key(
                "bent",
                ACROSS + 0.5 * OUT + (0.2 + lift) * UP,
                IN + ACROSS,
                "tips",
                0.08 * OUT + lift * UP + along * ACROSS,
                "back",
            )
            for along in (0, -0.3)
            for lift in (0.45, -0.45)
        ],
        [Key("flat", ACROSS + 0.2 * OUT, IN, "fingers", CENTRE + 0.6 * IN + 0.4 * ACROSS)],
        step=0.22,
    ),
    "cheese": Sign(
        [
            key := Key("5", OUT + 0.2 * ACROSS + 0.7 * UP, DOWN, "heel", 0.03 * UP, "heel"),
            key.turned(ACROSS + 0.4 * OUT + 0.6 * UP, DOWN),
        ]
        * 2,
        [TRAY.by(0.5 * ACROSS)],
    ),
    "egg, eggs": Sign(
        [
            (
                key := Key(
                    "U",
                    ACROSS + 0.6 * OUT + 0.4 * UP,
                    ACROSS + IN,
                    "two tips",
                    CENTRE + 0.6 * UP + 0.15 * ACROSS,
                )
            ).by(0.4 * UP),
            key,
            apart := key.turned(OUT + 0.4 * ACROSS, DOWN + 0.6 * ACROSS).by(
                ASIDE + 0.8 * DOWN + 0.4 * OUT
            ),
            apart,
        ],
        [key := key.by(0.35 * DOWN), key, apart, apart],
        step=0.22,
    ),
    "meat": Sign(
        [Key("F", SLANT + 0.5 * UP, DOWN + 0.3 * OUT, "index", 0.35 * ACROSS + 0.1 * OUT, "top")]
        * 5,
        [
            key := Key(
                "5", ACROSS + 0.4 * OUT, IN + 0.4 * DOWN, at=CENTRE + 0.3 * DOWN + 0.2 * ASIDE
            ),
            key.by(0.25 * OUT + 0.2 * UP),
        ]
        * 2
        + [key],
        step=0.15,
    ),
    "fish": Sign(
        [
            Key(
                "flat, thumb out",
                OUT + 0.4 * UP + (0.3 + 0.3 * (-1) ** beat) * ACROSS,
                ACROSS + 0.3 * IN,
                "heel",
                FRONT + 0.7 * IN + 0.2 * UP + beat * (0.22 * OUT + 0.08 * ACROSS),
            )
            for beat in range(7)
        ],
        step=0.13,
    ),
    "apple, apples": Sign(
        [
            key := Key(
                "X",
                UP + 0.7 * ACROSS + 0.3 * IN,
                OUT + DOWN,
                "index knuckle",
                CHEEK + 0.15 * DOWN + 0.08 * OUT,
            ),
            key.turned(UP + 0.7 * ACROSS + 0.3 * IN, DOWN + ACROSS + 0.3 * IN),
        ]
        * 2
    ),
    "banana, bananas": Sign(
        [
            key := Key("pen", SLANT + 0.8 * UP, DOWN + ACROSS, "index", 0.12 * ASIDE, "index"),
            key.turned(SLANT + 0.2 * UP, DOWN + 0.3 * ACROSS).by(0.9 * DOWN + 0.35 * ASIDE),
            key,
            key.turned(SLANT + 0.2 * UP, DOWN + 0.3 * ACROSS).by(
                0.9 * DOWN + 0.3 * ASIDE + 0.3 * OUT
            ),
        ],
        [
            Key(
                "1",
                UP + 0.2 * ACROSS + 0.2 * OUT,
                ACROSS + 0.5 * OUT,
                "index",
                CENTRE + 1.2 * UP + 0.2 * ASIDE,
            )
        ],
        step=0.27,
    ),
    "orange, oranges": Sign(
        [
            key := Key(
                "C",
                UP + 0.3 * ACROSS + 0.2 * OUT,
                ACROSS,
                at=CHIN + 0.6 * OUT + 0.35 * ASIDE + 0.4 * DOWN,
            ),
            key.formed("S"),
        ]
        * 2
    ),
    "fruit, fruits": Sign(
        [
            key := Key(
                "F", UP + 0.1 * OUT, ACROSS + 0.9 * OUT, "index", CHEEK + 0.25 * DOWN + 0.3 * OUT
            ),
            key.turned(UP + 0.6 * OUT + 0.2 * ACROSS, ACROSS + 0.5 * IN),
        ]
        * 2
    ),
    "soup": Sign(
        [
            Key(
                "U",
                ACROSS + 0.4 * OUT + 0.2 * DOWN,
                UP + 0.5 * IN,
                "back of two",
                0.12 * UP,
                "palm",
            ),
            Key("bent U", ACROSS + 0.8 * UP, UP + IN, "two tips", LIPS + 0.3 * OUT + 0.1 * DOWN),
        ]
        * 2,
        [TRAY.formed("cupped").by(0.2 * UP)],
        step=0.3,
    ),
    "sandwich, sandwiches": both(
        tapping(
            Key(
                "flat C",
                UP + 0.2 * ACROSS,
                IN + 0.5 * ACROSS,
                "tips",
                LIPS + 0.28 * ASIDE + 0.1 * OUT,
            ),
            0.45 * OUT + 0.2 * DOWN,
        )
    ),
    "hamburger, hamburgers, burger, burgers": Sign(
        [_OVER, _OVER, _PARTED, _UNDER], [_UNDER, _UNDER, _PARTED, _OVER], step=0.22
    ),
    "pizza, pizzas": Sign(
        [
            key := Key(
                "bent V", UP + 0.4 * OUT, OUT + 0.3 * ACROSS, at=HIGH + 0.5 * UP + 0.4 * ACROSS
            ),
            key.by(0.9 * ASIDE),
            key := key.by(0.9 * DOWN),
            key := key.by(0.9 * ASIDE),
            key.formed("A"),
        ]
    ),
    "cookie, cookies": Sign(
        [
            key := Key(
                "claw",
                ACROSS + 0.2 * OUT + 0.3 * DOWN,
                DOWN,
                "tips",
                0.1 * UP + 0.2 * ACROSS,
                "palm",
            ),
            turned := key.turned(OUT + 0.6 * ACROSS + 0.3 * DOWN, DOWN).by(
                0.25 * OUT + 0.15 * ASIDE
            ),
            key.by(0.4 * UP),
            key,
            turned,
        ],
        [TRAY.turned(SLANT + 0.3 * UP, UP).by(0.1 * UP)],
    ),
    "cake, cakes": Sign(
        [
            key := Key(
                "C",
                UP + 0.7 * OUT + 0.5 * ACROSS,
                ACROSS + 0.6 * OUT + 0.3 * DOWN,
                "thumb",
                0.12 * UP,
                "heel",
            ),
            key.by(1.1 * ASIDE + 0.8 * OUT),
        ],
        [TRAY],
        step=0.5,
    ),
    "chocolate, chocolates": Sign(
        circling(
            Key(
                "C",
                UP + 0.5 * OUT + 0.6 * ACROSS,
                ACROSS + 0.5 * OUT + 0.5 * DOWN,
                "thumb",
                0.12 * UP + 0.2 * ACROSS + 0.1 * IN,
                "back",
            ),
            0.22 * IN,
            0.25 * ACROSS,
        ),
        [LOW_FIST.formed("flat")],
        step=0.04,
        flowing=True,
    ),
    "ice cream": Sign(
        circling(
            Key(
                "S",
                ACROSS + 0.7 * UP + 0.3 * OUT,
                IN + 0.6 * ACROSS,
                "top",
                CHIN + 0.55 * OUT + 0.2 * UP,
            ),
            0.3 * UP,
            0.2 * IN,
            1.5,
        ),
        [],
        0.045,
        True,
    ),
    "salt": Sign(
        [
            Key(
                "V",
                SLANT + 0.3 * UP,
                DOWN + rock * (ACROSS + IN),
                "two tips",
                0.18 * UP + 0.15 * ACROSS + 0.15 * OUT,
                "back of two",
            )
            for rock in (0.3, -0.3) * 3
        ],
        [Key("V", SLANT, DOWN + 0.3 * IN, "back of two", CENTRE + 0.2 * OUT + 0.3 * DOWN)],
        step=0.13,
    ),
    "breakfast": Sign(
        [
            _BITE,
            _BITE,
            key := Key(
                "flat", OUT + 0.5 * UP + 0.1 * ACROSS, UP, at=FRONT + 1.1 * OUT + 0.3 * ASIDE
            ),
            key.turned(UP + 0.4 * OUT + 0.1 * ACROSS, IN).by(1.2 * UP + 0.7 * IN),
        ],
        [_WAITING] * 2
        + [
            Key(
                "flat",
                ACROSS + 0.2 * IN,
                DOWN + IN,
                "fingers",
                CENTRE + 0.7 * DOWN + 1.4 * ACROSS + 1.2 * IN,
            )
        ]
        * 2,
        step=0.3,
    ),
    "lunch": Sign(
        [
            _BITE,
            _BITE,
            key := Key("flat", UP, ACROSS + 0.6 * OUT, "heel", HIGH + 0.15 * UP + 0.3 * IN),
            key,
        ],
        [_WAITING] * 2
        + [Key("flat", ACROSS, DOWN, "fingers", CENTRE + 1.25 * DOWN + 1.8 * ACROSS + 0.5 * IN)]
        * 2,
        step=0.28,
    ),
    "dinner, supper": Sign(
        [
            _BITE,
            _BITE,
            (key := Key("bent", OUT + 0.4 * ACROSS, DOWN, "heel", 0.05 * UP, "back of wrist"))
            .turned(OUT + UP + 0.4 * ACROSS, DOWN)
            .by(0.6 * UP),
            key,
        ],
        [_WAITING] * 2 + [_WAITING.by(0.5 * UP + 0.9 * ACROSS)] * 2,
        step=0.28,
    ),
    "restaurant, restaurants": Sign(
        [
            key := Key(
                "R",
                UP + 0.4 * ACROSS + 0.2 * IN,
                IN + 0.3 * ACROSS,
                "two tips",
                LIPS + 0.35 * ASIDE + 0.1 * OUT,
            ),
            key.by(0.25 * DOWN),
            key.by(0.35 * ACROSS + 0.35 * OUT),
            key := key.by(0.7 * ACROSS),
            key.by(0.25 * DOWN),
        ],
        step=0.17,
    ),
}
