"""Times and days."""

from edgesign.avatar.figure import ACROSS, ASIDE, DOWN, IN, OUT, UP
from edgesign.avatar.notation import Key, Sign, both, tapping
from edgesign.avatar.vocabulary.common import (
    EAR,
    FRONT,
    JAW,
    LOW_FIST,
    THUMB_AT_JAW,
)

_NOW = Key("Y", OUT + 0.7 * UP + 0.2 * ACROSS, UP + IN, at=FRONT)

SIGNS = {
    "now": both([_NOW.by(0.5 * UP), _NOW.by(0.4 * DOWN)], 0.3),
    "today": both(tapping(_NOW.by(0.3 * DOWN), 0.55 * UP)),
    "tomorrow": Sign(
        [
            THUMB_AT_JAW.by(0.2 * UP + 0.2 * ASIDE),
            THUMB_AT_JAW.turned(OUT + 0.3 * UP, ACROSS).by(2.2 * OUT + 0.9 * ASIDE + 0.4 * UP),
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
}
