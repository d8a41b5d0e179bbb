"""Questions, pronouns and joining words."""

from edgesign.avatar.figure import ACROSS, ASIDE, DOWN, IN, OUT, UP
from edgesign.avatar.notation import Key, Sign, both, circling, shaking
from edgesign.avatar.vocabulary.common import (
    AT_TEMPLE,
    CENTRE,
    CHIN,
    FRONT,
    HIGH,
    ON_CHEST,
    PALM_UP,
    POINTING,
    TO_CHEST,
)

SIGNS = {
    "what": both(shaking(PALM_UP.formed("5").by(0.3 * ASIDE), 0.3 * ACROSS), 0.16),
    "where": Sign(
        [POINTING.turned(UP + lean * ACROSS, OUT) for lean in (0.35, -0.3) * 2 + (0.35,)],
        step=0.15,
    ),
    "who": Sign(
        [key := Key("L", UP + 0.4 * OUT, ACROSS + 0.9 * OUT, "thumb", CHIN), key.formed("bent L")]
        * 2,
        step=0.16,
    ),
    "when": Sign(
        [
            *circling(
                key := Key("1", ACROSS + 0.3 * UP, DOWN + IN, "index", 0.1 * ASIDE, "index"),
                0.45 * UP,
                0.45 * ASIDE + 0.3 * OUT,
                1,
            ),
            key.by(0.25 * UP),
            key.by(0.05 * UP),
        ],
        [Key("1", UP + 0.5 * ACROSS + 0.4 * OUT, IN + ACROSS, "index", CENTRE + 0.8 * UP)],
        step=0.055,
        flowing=True,
    ),
    "why": Sign(
        [AT_TEMPLE, Key("Y", UP + 0.2 * ACROSS, IN, at=HIGH + 0.8 * UP + 0.3 * IN)], step=0.45
    ),
    "how": both(
        [
            key := Key("bent", ACROSS + 0.2 * UP, IN + DOWN, "knuckles", CENTRE + 0.2 * ASIDE),
            key.formed("cupped").turned(OUT + 0.7 * ACROSS, UP).by(0.4 * OUT + 0.35 * ASIDE),
        ],
        0.45,
    ),
    "i, me": Sign([TO_CHEST.by(0.6 * OUT + 0.3 * ASIDE), TO_CHEST, TO_CHEST]),
    "you": Sign(
        [
            key := Key("1", OUT + 0.5 * UP + 0.55 * ACROSS, DOWN + ACROSS, at=FRONT + 0.7 * UP),
            key.by(OUT + 0.3 * ACROSS),
        ],
        step=0.25,
    ),
    "we, us": Sign(
        [
            key := TO_CHEST.by(0.7 * ASIDE + 0.4 * UP),
            key.by(0.7 * ACROSS + 0.7 * OUT),
            key.by(1.5 * ACROSS),
        ],
        flowing=True,
    ),
    "my": Sign([ON_CHEST.by(0.6 * OUT), ON_CHEST]),
    "your, yours": Sign(
        [key := Key("flat", UP, OUT, at=FRONT + 0.7 * UP + 0.4 * IN), key.by(1.4 * OUT)], step=0.3
    ),
}
