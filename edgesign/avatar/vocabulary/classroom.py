"""Learning."""

from edgesign.avatar.figure import ACROSS, ASIDE, DOWN, IN, OUT, UP
from edgesign.avatar.notation import Key, Sign, both, tapping
from edgesign.avatar.vocabulary.common import (
    CENTRE,
    FOREHEAD,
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
                ACROSS + 0.5 * UP + 0.3 * OUT,
                DOWN + 0.9 * IN,
                "two tips",
                0.7 * UP + 0.2 * ASIDE,
                "palm",
            ),
            key.turned(ACROSS + 0.3 * DOWN + 0.3 * OUT, DOWN + 0.9 * IN).by(1.1 * DOWN),
        ]
        * 2,
        [PAGE],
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
    "sit, sit down": Sign(
        [
            (key := Key("hooked U", SLANT + 0.2 * UP, DOWN, "inside two", on="back of two")).by(
                0.9 * UP
            ),
            key,
        ],
        [Key("U", ACROSS + 0.5 * OUT, DOWN, "back of two", CENTRE)],
        step=0.3,
    ),
}
