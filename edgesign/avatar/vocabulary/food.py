"""Food and drink."""

from edgesign.avatar.figure import ACROSS, ASIDE, DOWN, IN, OUT, UP
from edgesign.avatar.notation import Key, Sign, tapping
from edgesign.avatar.vocabulary.common import (
    CHIN,
    LIPS,
)

SIGNS = {
    "water": Sign(
        tapping(
            Key("W", UP + 0.2 * OUT, ACROSS + 1.5 * OUT, "index", CHIN + 0.1 * UP),
            0.35 * OUT + 0.15 * ASIDE,
        )
    ),
    "eat, food": Sign(
        tapping(
            Key("flat O", UP + 0.3 * ACROSS, IN + 1.6 * ACROSS, "tips", LIPS),
            0.4 * OUT + 0.2 * DOWN,
        )
    ),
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
}
