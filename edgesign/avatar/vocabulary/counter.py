"""Buying, clothes and colours."""

from edgesign.avatar.figure import ACROSS, ASIDE, DOWN, IN, OUT, UP
from edgesign.avatar.notation import Key, Sign, tapping
from edgesign.avatar.vocabulary.common import (
    CENTRE,
    EAR,
    SLANT,
    TRAY,
)

SIGNS = {
    "money": Sign(
        tapping(
            Key("flat O", SLANT + 0.5 * DOWN, UP, "back of fingers", 0.1 * UP, "palm"), 0.45 * UP
        ),
        [TRAY],
    ),
    "pay": Sign(
        [
            key := Key("point", SLANT, DOWN, "index", 0.06 * UP, "palm"),
            key.formed("1")
            .turned(OUT + 0.3 * ACROSS + 0.3 * UP, DOWN)
            .by(1.3 * OUT + 0.6 * ASIDE + 0.5 * UP),
        ],
        [TRAY],
        step=0.35,
    ),
    "phone, telephone": Sign(
        tapping(
            Key("Y", UP + 0.7 * ACROSS + 0.4 * OUT, IN + ACROSS, "thumb", EAR + 0.15 * ASIDE),
            0.25 * ASIDE,
        )
    ),
    "slow, slowly": Sign(
        [
            key := Key("flat", SLANT, DOWN, "fingers", 0.02 * UP, "back of fingers"),
            key.by(0.9 * ACROSS + 0.9 * IN + 0.1 * UP),
        ],
        [Key("flat", SLANT, DOWN, at=CENTRE + 0.2 * ASIDE)],
        step=0.8,
    ),
}
