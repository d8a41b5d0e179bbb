"""Learning."""

from edgesign.avatar.figure import ACROSS, ASIDE, DOWN, IN, OUT, UP
from edgesign.avatar.notation import Key, Sign, both, circling, in_turn, shaking, tapping
from edgesign.avatar.vocabulary.common import (
    CENTRE,
    CHIN,
    EAR,
    FOREHEAD,
    FRONT,
    HIGH,
    JAW,
    LIPS,
    LOW_FIST,
    PAGE,
    PERSON_DOWN,
    SLANT,
    TEMPLE,
    TRAY,
    UNDER_EYE,
)

_TAKING = Key("curved", ACROSS + 0.5 * DOWN + 0.3 * OUT, DOWN, "tips", 0.1 * UP, "palm")
_LEARNING = [
    _TAKING,
    Key("flat O", ACROSS + 0.3 * UP, DOWN, "tips", 0.7 * UP, "palm"),
    Key("flat O", UP + 0.9 * ACROSS, IN + ACROSS + DOWN, "tips", FOREHEAD + 0.3 * ASIDE),
]
_TEACHING = Key("flat O", UP + 0.2 * OUT, OUT + 0.8 * ACROSS, at=TEMPLE + ASIDE + OUT + 0.7 * DOWN)
_SHUT_BOOK = Key("flat, thumb out", OUT + 0.8 * UP, ACROSS, "edge", CENTRE + 0.18 * ASIDE)
_SEATED = Key("hooked U", SLANT + 0.2 * UP, DOWN, "inside two", on="back of two")
_SEAT = Key("U", ACROSS + 0.5 * OUT, DOWN, "back of two", CENTRE)
_THINKING = Key("1", UP + ACROSS + 0.3 * IN, IN + 0.5 * DOWN, "index", TEMPLE + 0.1 * UP)
_WEIGHING = Key("F", OUT + 0.5 * UP + 0.3 * ACROSS, ACROSS + 0.2 * DOWN, at=FRONT + 0.1 * ACROSS)
_KNOTTED = Key(
    "bent V", ACROSS + 0.5 * UP + 0.2 * OUT, IN, "index knuckle", CENTRE + 0.8 * UP + 0.22 * ASIDE
)
_PANEL = Key("flat", UP + 0.1 * OUT, OUT, "edge", CENTRE + 0.4 * UP + 0.9 * ASIDE)
_WALL = Key("flat", OUT + 0.3 * UP, ACROSS, at=FRONT + 0.2 * ASIDE + 0.2 * OUT)
_END_WALL = Key("flat", ACROSS + 0.1 * OUT, IN, at=CENTRE + 0.5 * ASIDE)
_HUSH = Key(
    "flat", UP + 0.6 * ACROSS, ACROSS + 0.6 * DOWN + 0.3 * OUT, "index knuckle", LIPS + 0.2 * OUT
)
_HUSHED = Key("flat", OUT + 0.3 * UP, DOWN, at=FRONT + 0.5 * ASIDE + 0.3 * DOWN + 0.3 * OUT)

SIGNS = {
    "school": Sign(tapping(Key("flat", SLANT, DOWN, "fingers", on="palm"), 0.7 * UP), [TRAY]),
    "learn": Sign(_LEARNING, [TRAY], step=0.3),
    "student, students": Sign(_LEARNING + PERSON_DOWN, [TRAY] * 3 + PERSON_DOWN, step=0.28),
    "teach": both([_TEACHING, _TEACHING.by(0.9 * OUT + 0.1 * DOWN)] * 2),
    "teacher": both([_TEACHING, _TEACHING.by(0.9 * OUT + 0.1 * DOWN), *PERSON_DOWN], 0.3),
    "book": both(
        [_SHUT_BOOK, _SHUT_BOOK.turned(OUT + 0.9 * UP + 0.25 * ASIDE, UP).by(0.1 * ACROSS)] * 2,
        0.25,
    ),
    "read": Sign(
        [
            key := Key(
                "V",
                ACROSS + 0.6 * UP + 0.5 * OUT,
                DOWN + 0.6 * IN,
                "two tips",
                0.8 * UP + 0.35 * ASIDE,
                "palm",
            ),
            key.turned(ACROSS + 0.4 * DOWN + 0.5 * OUT, DOWN + 0.6 * IN).by(1.2 * DOWN),
        ]
        * 2,
        [
            Key(
                "flat, thumb out",
                OUT + 0.6 * ACROSS + 0.3 * UP,
                ACROSS + IN + 0.6 * UP,
                "palm",
                CENTRE + 0.4 * ASIDE,
            )
        ],
        step=0.25,
    ),
    "write": Sign(
        [
            key := Key(
                "pen",
                SLANT + 0.3 * UP,
                DOWN + 0.3 * ACROSS,
                "index",
                0.08 * UP + 0.2 * ACROSS + 0.2 * IN,
                "palm",
            ),
            key.by(0.7 * ASIDE + 0.7 * OUT),
        ]
        * 2,
        [TRAY],
        step=0.25,
    ),
    "see, sees": Sign(
        [
            key := Key("V", UP + 0.2 * ACROSS + 0.2 * IN, IN, "middle finger", UNDER_EYE),
            key.by(1.6 * OUT + 0.4 * ASIDE + 0.2 * DOWN),
        ],
        step=0.35,
    ),
    "sit, sit down": Sign([_SEATED.by(0.9 * UP), _SEATED], [_SEAT], step=0.3),
    "class, classes": both(
        [
            key := Key(
                "C",
                UP + 0.3 * OUT,
                OUT + 0.5 * ACROSS,
                at=CENTRE + 0.4 * UP + 0.85 * ASIDE + 0.4 * IN,
            ),
            key.turned(UP + 0.7 * OUT, ACROSS).by(0.7 * ASIDE + 0.6 * OUT),
            key.turned(UP + OUT + 0.4 * ACROSS, IN + 0.4 * ACROSS).by(0.03 * ACROSS + 1.2 * OUT),
        ],
        0.3,
        True,
    ),
    "college": Sign(
        [
            key := Key("flat", SLANT + 0.2 * UP, DOWN, "palm", 0.08 * UP, "palm"),
            key.by(0.5 * ASIDE + 0.3 * UP),
            (key := key.turned(ACROSS + 0.6 * OUT + 0.3 * UP, DOWN)).by(
                0.7 * ASIDE + 0.9 * UP + 0.3 * OUT
            ),
            key.by(0.4 * ASIDE + 1.4 * UP + 0.4 * OUT),
            key.by(0.1 * ACROSS + 1.5 * UP),
        ],
        [TRAY],
        step=0.16,
        flowing=True,
    ),
    "study, studies": Sign(
        [
            key := Key(
                "wiggle",
                ACROSS + 0.3 * OUT + 0.2 * UP,
                DOWN,
                "knuckles",
                1.2 * ASIDE + 0.3 * UP + 0.3 * IN,
                "palm",
            ),
            key.formed("wiggle back"),
        ]
        * 3,
        [PAGE.by(0.3 * ASIDE)],
        step=0.13,
    ),
    "paper, papers": Sign(
        [
            key := Key(
                "flat, thumb out",
                SLANT + 0.7 * UP,
                DOWN,
                "heel",
                1.3 * ASIDE + 0.7 * OUT + 0.1 * UP,
                "heel",
            ),
            key.by(1.1 * ACROSS + 0.6 * IN + 0.2 * DOWN),
        ]
        * 2,
        [TRAY.by(0.2 * OUT)],
    ),
    "test, tests": both(
        [
            key := Key("1", UP + 0.1 * OUT, OUT + 0.3 * ACROSS, at=HIGH + 0.5 * UP + 0.2 * ACROSS),
            key.formed("X").turned(UP + 0.5 * OUT, OUT + 0.3 * ACROSS).by(0.9 * DOWN),
            key.formed("5").turned(OUT + 0.4 * UP, DOWN).by(1.9 * DOWN + 0.4 * OUT),
        ],
        0.3,
    ),
    "homework": Sign(
        [
            Key("flat O", UP + 0.2 * ASIDE, ACROSS + 0.6 * IN, "tips", (JAW + EAR) / 2),
            *tapping(Key("S", SLANT + 0.6 * UP, DOWN + OUT, "heel", on="back"), 0.6 * UP),
        ],
        [LOW_FIST],
        step=0.24,
    ),
    "practice": Sign(
        shaking(
            Key("A", OUT + 0.5 * ACROSS + 0.4 * UP, DOWN, "fist", 0.1 * UP, "index knuckle"),
            0.35 * ACROSS + 0.1 * IN,
        ),
        [Key("1", ACROSS + 0.3 * OUT, IN + 0.5 * DOWN, "index knuckle", CENTRE + 0.1 * DOWN)],
        step=0.17,
    ),
    "problem, problems": in_turn(
        [_KNOTTED.turned(_KNOTTED.fingers, DOWN + 0.3 * OUT), _KNOTTED] * 2, 1, 0.25
    ),
    "word, words": Sign(
        tapping(
            Key(
                "pinch open",
                0.6 * ACROSS + UP + 0.3 * OUT,
                ACROSS + 0.3 * OUT,
                "index",
                0.12 * ASIDE,
                "index",
            ),
            0.45 * ASIDE,
        ),
        [Key("1", UP + 0.2 * OUT, ACROSS + OUT, at=CENTRE + 0.7 * ASIDE)],
    ),
    "sign": in_turn(
        circling(
            Key("1", ACROSS + 0.3 * UP + 0.5 * OUT, IN + DOWN, at=FRONT + 0.4 * UP + 0.2 * ASIDE),
            0.65 * UP,
            0.5 * IN,
        )[:-1],
        6,
        0.045,
        True,
    ),
    "language, languages": both(
        [
            Key(
                "L",
                OUT + UP + rock * ACROSS,
                DOWN + OUT,
                at=CENTRE + 0.3 * UP + (1.2 + 0.2 * n) * ASIDE,
            )
            for n, rock in enumerate((0.4, -0.1, 0.5, -0.1, 0.4, -0.1))
        ],
        0.13,
    ),
    "math, maths": Sign(
        [
            key := Key(
                "open M", ACROSS + 0.6 * UP + 0.6 * OUT, IN + ACROSS, at=CENTRE + 0.6 * UP + ASIDE
            ),
            key.by(ACROSS),
        ]
        * 2,
        [key := key.turned(ACROSS + 0.5 * OUT, IN).by(0.8 * DOWN + 0.2 * IN), key.by(ACROSS)] * 2,
    ),
    "think, thinks": Sign(
        [_THINKING.by(0.5 * ASIDE + 0.6 * OUT + 0.2 * DOWN), _THINKING], step=0.35
    ),
    "remember, remembers": Sign(
        [
            Key(
                "thumb",
                UP + 0.7 * ACROSS + 0.2 * OUT,
                ACROSS + DOWN + 0.3 * OUT,
                "thumb",
                FOREHEAD + 0.3 * ASIDE,
            ),
            Key(
                "thumb",
                OUT + 0.7 * UP + 0.4 * ACROSS,
                DOWN + 0.4 * ACROSS,
                "thumb",
                0.16 * UP + 0.1 * ACROSS,
                "thumb",
            ),
        ],
        [
            Key(
                "thumb",
                OUT + 0.5 * ACROSS + 0.3 * UP,
                0.6 * ACROSS + DOWN,
                "thumb",
                CENTRE + 0.2 * UP,
            )
        ],
        step=0.5,
    ),
    "forget, forgets": Sign(
        [
            key := Key("flat, thumb out", ACROSS + 0.5 * UP, IN, "fingers", FOREHEAD + 0.15 * OUT),
            key.formed("thumb").turned(ACROSS + UP, IN).by(1.5 * ASIDE + 0.3 * OUT),
        ],
        step=0.45,
    ),
    "decide, decides": Sign(
        [_THINKING, _WEIGHING.by(UP), _WEIGHING.by(0.4 * DOWN)],
        [_WEIGHING.by(0.5 * UP), _WEIGHING.by(UP), _WEIGHING.by(0.4 * DOWN)],
        step=0.32,
    ),
    "explain, explains": in_turn([_WEIGHING.by(0.8 * OUT), _WEIGHING.by(0.4 * IN)] * 3, 1, 0.2),
    "show, shows": Sign(
        [Key("1", ACROSS + 0.5 * UP, IN + DOWN, "index", 0.05 * ASIDE, "palm")] * 2,
        [
            key := Key(
                "flat",
                UP + 0.2 * OUT,
                0.6 * OUT + ACROSS,
                "palm",
                CENTRE + 0.6 * UP + 0.6 * ASIDE + 0.5 * IN,
            ),
            key.by(1.3 * OUT + 0.2 * DOWN),
        ],
        step=0.45,
    ),
    "tell, tells": Sign(
        [
            key := Key("1", UP + 0.6 * ACROSS + 0.2 * IN, IN, "index", CHIN + 0.1 * OUT + 0.1 * UP),
            key.turned(UP + 0.5 * OUT + 0.3 * ACROSS, IN).by(2.2 * OUT + 0.5 * DOWN + 0.4 * ASIDE),
        ],
        step=0.4,
    ),
    "check": Sign(
        [
            key := Key(
                "1",
                ACROSS + 0.5 * OUT + 0.3 * DOWN,
                DOWN,
                "index",
                0.2 * ACROSS + 0.2 * IN + 0.08 * UP,
                "palm",
            ),
            key.by(0.7 * ASIDE + 0.7 * OUT),
            key.turned(UP + 0.6 * OUT, DOWN + OUT).by(1.5 * ASIDE + 1.1 * OUT + 2 * UP),
        ],
        [TRAY],
        step=0.25,
        flowing=True,
    ),
    "important": both(
        [
            key := Key(
                "F",
                OUT + 0.4 * ACROSS + 0.2 * UP,
                ACROSS,
                "index",
                CENTRE + 0.15 * ASIDE + 0.4 * OUT,
            ),
            key.turned(OUT + 0.5 * UP, ACROSS + 0.3 * DOWN).by(0.9 * ASIDE + 0.3 * UP),
            key.turned(UP + 0.6 * OUT, ACROSS + OUT).by(0.7 * ASIDE + 1.1 * UP),
            key.turned(UP + 0.4 * OUT + 0.2 * ACROSS, OUT + 0.5 * ACROSS).by(
                1.2 * UP + 0.08 * ASIDE
            ),
        ],
        flowing=True,
    ),
    "easy": Sign(
        circling(
            Key(
                "cupped",
                SLANT + 0.6 * UP,
                UP + IN + 0.5 * ACROSS,
                "tips",
                0.35 * ASIDE + 0.2 * OUT,
                "tips",
            ),
            0.55 * DOWN,
            0.2 * ACROSS,
        )[:-5],
        [
            Key(
                "bent",
                ACROSS + 0.7 * OUT + 0.2 * UP,
                UP + 0.4 * IN,
                at=CENTRE + 0.5 * DOWN + 0.7 * ASIDE,
            )
        ],
        step=0.04,
        flowing=True,
    ),
    "hard": Sign(
        [
            (
                key := Key(
                    "bent V", SLANT + 0.6 * UP, ACROSS + IN, "under two", 0.1 * UP, "top of two"
                )
            )
            .turned(SLANT + 2 * UP, ACROSS)
            .by(1.3 * UP + 0.4 * ASIDE),
            key,
        ],
        [Key("bent V", SLANT + 0.2 * UP, ACROSS + IN, "top of two", CENTRE + 0.2 * DOWN)],
        step=0.25,
    ),
    "play, plays": both(
        [
            key := Key("Y", SLANT + 0.3 * UP, IN + 0.3 * UP, at=FRONT + 0.2 * UP + 0.3 * ASIDE),
            key.turned(OUT + 0.5 * ACROSS + 0.2 * UP, ACROSS + DOWN),
        ]
        * 2
        + [key],
        0.17,
    ),
    "game, games": both(
        tapping(
            Key("thumb", ACROSS + 0.4 * OUT, IN, "knuckles", CENTRE + 0.35 * ASIDE), 0.5 * ASIDE
        )
    ),
    "chair, chairs": Sign(tapping(_SEATED, 0.45 * UP), [_SEAT], step=0.17),
    "table, tables": Sign(
        tapping(
            (key := Key("flat", ACROSS, DOWN, at=CENTRE + 0.9 * DOWN + 0.7 * ACROSS + 0.3 * IN)).by(
                0.5 * UP
            ),
            0.5 * UP,
        ),
        [key],
    ),
    "door, doors": Sign(
        [_PANEL, _PANEL.turned(UP + 0.1 * OUT, ACROSS + 0.6 * IN).by(0.1 * ASIDE)] * 2 + [_PANEL],
        [_PANEL],
        step=0.22,
    ),
    "room, rooms": Sign(
        [_WALL.by(0.3 * UP), _WALL, _END_WALL.by(0.3 * UP + 0.5 * IN), _END_WALL.by(0.5 * IN)],
        [_WALL.by(0.3 * UP), _WALL, _END_WALL.by(0.3 * UP + 0.8 * OUT), _END_WALL.by(0.8 * OUT)],
        step=0.25,
    ),
    "light, lights": Sign(
        [
            key := Key(
                "8", UP + 0.4 * ACROSS, IN, "knuckles", CHIN + 0.7 * OUT + 0.6 * DOWN + 0.2 * ASIDE
            ),
            key.formed("5"),
        ]
        * 2,
        step=0.18,
    ),
    "quiet": Sign([_HUSH, _HUSHED], [_HUSH.by(0.8 * OUT + 0.1 * DOWN), _HUSHED], step=0.6),
}
