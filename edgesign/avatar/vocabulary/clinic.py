"""Health and feelings."""

from edgesign.avatar.figure import ACROSS, ASIDE, DOWN, IN, OUT, UP
from edgesign.avatar.notation import Key, Sign, both, circling, shaking, tapping
from edgesign.avatar.vocabulary.common import (
    CENTRE,
    FAR_ARM,
    FOREHEAD,
    ON_CHEST,
    RAISED,
    SLANT,
    STOMACH,
    TIP_TO_TIP,
    TRAY,
)

_PULSE = Key("flat", SLANT, UP + 0.25 * OUT, "heel", CENTRE + 0.3 * DOWN + 0.3 * ASIDE)
_CROSS = Key("U", ACROSS + 0.45 * UP + 0.3 * IN, IN, "two tips", FAR_ARM)

SIGNS = {
    "doctor": Sign(
        tapping(
            Key("bent", ACROSS + 0.4 * UP + 0.4 * OUT, DOWN, "tips", 0.05 * UP, "heel"), 0.4 * UP
        ),
        [_PULSE],
    ),
    "nurse": Sign(
        tapping(
            Key("bent U", ACROSS + 0.4 * UP + 0.4 * OUT, DOWN, "two tips", 0.05 * UP, "heel"),
            0.4 * UP,
        ),
        [_PULSE],
    ),
    "hospital": Sign(
        [
            _CROSS.by(0.4 * UP),
            _CROSS.by(0.45 * DOWN),
            _CROSS.by(0.3 * ACROSS + 0.1 * OUT),
            _CROSS.by(0.4 * ASIDE),
        ],
        step=0.25,
    ),
    "pain, hurt, hurts": both(tapping(TIP_TO_TIP, 0.5 * ASIDE)),
    "sick, ill": Sign(
        [
            (key := Key("open 8", UP + 0.7 * ACROSS, IN, "middle finger", FOREHEAD)).by(
                0.6 * OUT + 0.3 * ASIDE
            ),
            key,
        ],
        [
            (key := Key("open 8", ACROSS + 0.1 * UP, IN, "middle finger", STOMACH)).by(0.6 * OUT),
            key,
        ],
        step=0.35,
    ),
    "medicine, medication": Sign(
        [
            Key(
                "open 8",
                SLANT + 0.3 * UP,
                DOWN + rock * (ACROSS + IN),
                "middle finger",
                0.05 * UP,
                "palm",
            )
            for rock in (0.3, -0.25) * 2 + (0.3,)
        ],
        [TRAY],
        step=0.15,
    ),
    "emergency": Sign(shaking(RAISED.formed("E"), 0.3 * ACROSS), step=0.12),
    "happy": Sign(circling(ON_CHEST.by(0.3 * OUT), 0.5 * DOWN, 0.3 * IN, 1.5), [], 0.04, True),
    "toilet, bathroom, restroom": Sign(shaking(RAISED.formed("T"), 0.3 * ACROSS), step=0.14),
}
