"""Places, travel, weather and animals."""

from edgesign.avatar.figure import ACROSS, ASIDE, DOWN, IN, OUT, UP
from edgesign.avatar.notation import Key, Sign, both, circling, tapping
from edgesign.avatar.vocabulary.common import (
    EAR,
    FRONT,
    JAW,
    LOW_FIST,
    PALM_UP,
    SLANT,
)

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
            key := Key("1", OUT + 0.2 * UP, UP, at=FRONT + 0.8 * OUT),
            key.turned(UP + 0.4 * ACROSS, IN)
            .formed("point")
            .by(1.2 * IN + 0.3 * UP + 0.3 * ACROSS),
        ],
        0.4,
    ),
    "work": Sign(
        tapping(Key("S", SLANT + 0.6 * UP, DOWN + OUT, "heel", on="back"), 0.45 * UP), [LOW_FIST]
    ),
}
