"""Questions, pronouns and joining words."""

import numpy as np

from edgesign.avatar.figure import ACROSS, ASIDE, DOWN, IN, OUT, UP
from edgesign.avatar.notation import Key, Sign, both, circling, in_turn, shaking
from edgesign.avatar.vocabulary.common import (
    AT_TEMPLE,
    CENTRE,
    CHEST,
    CHIN,
    FOREHEAD,
    FRONT,
    HIGH,
    LIPS,
    ON_CHEST,
    PALM_UP,
    POINTING,
    TEMPLE,
)

_TO_SELF = Key("point", ACROSS + 0.5 * UP + 0.3 * IN, IN + 0.3 * DOWN, "index", CHEST)
_ASKING = Key("1", UP, OUT + 0.6 * ACROSS, at=HIGH + 0.3 * ACROSS + 0.4 * IN)
_JOINED = Key("A", OUT + 0.8 * UP + 0.2 * ACROSS, ACROSS, "fist", CENTRE + 0.1 * ASIDE + 0.3 * UP)
_CROSSED = Key(
    "1",
    UP + 0.8 * ACROSS + 0.6 * OUT,
    OUT + DOWN,
    "index knuckle",
    CENTRE + 0.7 * UP + 0.05 * ASIDE,
)


def _uncrossing(way: np.ndarray, lean: np.ndarray, step: float) -> Sign:
    parted = _CROSSED.turned(UP + lean, OUT).by(way)
    return Sign([_CROSSED.by(0.2 * OUT), parted], [_CROSSED, parted], step)


SIGNS = {
    "what": both(shaking(PALM_UP.formed("5").by(0.3 * ASIDE), 0.3 * ACROSS), 0.16),
    "where": Sign(
        [
            POINTING.by(0.4 * UP + 0.2 * ASIDE).turned(UP + lean * ACROSS, OUT)
            for lean in (0.25, -0.25) * 2 + (0.25,)
        ],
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
            Key(
                "bent",
                ACROSS + 0.2 * UP,
                IN + DOWN,
                "back of fingers",
                CENTRE + 0.15 * ASIDE + 0.3 * IN,
            ),
            Key("cupped", OUT + 0.7 * ACROSS, UP, "knuckles", CENTRE + 0.4 * OUT + 0.8 * ASIDE),
        ],
        0.45,
    ),
    "i, me": Sign([_TO_SELF.by(0.7 * OUT + 0.3 * ASIDE), _TO_SELF, _TO_SELF]),
    "you": Sign(
        [
            key := Key(
                "1",
                OUT + 0.4 * UP + 0.2 * ACROSS,
                DOWN + ACROSS,
                at=FRONT + 0.8 * UP + 0.4 * ACROSS,
            ),
            key.by(OUT + 0.1 * ACROSS),
        ],
        step=0.25,
    ),
    "we, us": Sign(
        [
            key := _TO_SELF.by(0.7 * ASIDE + 0.4 * UP),
            key.by(0.7 * ACROSS + 0.7 * OUT),
            key.by(1.5 * ACROSS),
        ],
        step=0.25,
        flowing=True,
    ),
    "my": Sign([ON_CHEST.by(0.6 * OUT), ON_CHEST]),
    "your, yours": Sign(
        [key := Key("flat", UP, OUT, at=FRONT + 0.7 * UP + 0.4 * IN), key.by(1.4 * OUT)], step=0.3
    ),
    "which": in_turn(
        [
            key := Key(
                "thumb", OUT + 0.5 * ACROSS + 0.2 * UP, ACROSS, at=FRONT + 0.3 * ACROSS + 0.4 * UP
            ),
            key.by(0.8 * DOWN),
        ]
        * 2,
        1,
    ),
    "question, questions": Sign(
        [
            key := Key("1", UP + 0.4 * OUT + 0.5 * ACROSS, OUT, at=HIGH + 0.3 * (UP + ACROSS)),
            key := key.turned(UP + 0.4 * OUT, OUT).by(0.3 * (UP + ASIDE)),
            key := key.formed("X").by(0.4 * ASIDE + 0.3 * DOWN),
            key := key.by(0.4 * ACROSS + 0.5 * DOWN),
            key := key.turned(UP + OUT, DOWN).by(0.5 * DOWN),
            key.formed("1").turned(OUT + 0.4 * UP, DOWN).by(0.4 * DOWN + 0.5 * OUT),
        ],
        step=0.16,
        flowing=True,
    ),
    "answer, answers": Sign(
        [
            key := Key("1", UP + 0.1 * ACROSS, ACROSS + OUT, "index", LIPS + 0.25 * OUT),
            tipped := Key(
                "1", OUT + 0.5 * UP, DOWN + 0.2 * ACROSS, at=FRONT + 0.8 * UP + 0.6 * ACROSS
            ),
        ],
        [key.by(OUT + 0.8 * ASIDE + 0.3 * DOWN), tipped.by(0.6 * OUT + 0.3 * (DOWN + ASIDE))],
        step=0.45,
    ),
    "ask, asks": Sign(
        [
            _ASKING,
            _ASKING.formed("X")
            .turned(UP + 0.6 * OUT, OUT + 0.6 * ACROSS)
            .by(1.2 * OUT + 0.4 * DOWN),
        ],
        step=0.4,
    ),
    "they, them": Sign(
        [
            Key(
                "1",
                OUT + 0.5 * UP + lean * ASIDE,
                DOWN + 0.4 * ACROSS,
                at=FRONT + 0.8 * UP + 0.3 * OUT + lean * ASIDE,
            )
            for lean in (-0.1, 0.8)
        ],
        step=0.5,
    ),
    "with": both([_JOINED.by(0.9 * ASIDE), _JOINED, _JOINED], 0.28),
    "without": both(
        [_JOINED, _JOINED, Key("5", OUT + 0.5 * UP, ACROSS + UP, at=FRONT + 0.3 * ASIDE)], 0.3
    ),
    "but": _uncrossing(0.8 * ASIDE, 0.6 * OUT + 0.2 * ACROSS, 0.3),
    "because": Sign(
        [
            key := Key("L", UP + ACROSS, IN, "index", FOREHEAD + 0.1 * OUT),
            key.by(0.7 * ASIDE + 0.2 * OUT),
            Key("thumb", UP + 0.6 * ACROSS, IN, at=TEMPLE + 1.3 * ASIDE + 0.7 * OUT + 0.2 * DOWN),
        ],
        step=0.22,
        flowing=True,
    ),
    "all": Sign(
        [
            key := Key(
                "flat, thumb out",
                UP + 0.6 * ACROSS,
                OUT + 0.3 * ACROSS,
                at=CENTRE + 0.9 * UP + 0.5 * IN,
            ),
            key.turned(UP + 0.8 * OUT, DOWN + 0.3 * ACROSS).by(0.9 * ASIDE + 0.7 * OUT),
            key.turned(OUT + 0.4 * ACROSS, ACROSS + DOWN).by(1.3 * ASIDE + DOWN + OUT),
            key := Key(
                "flat, thumb out",
                ACROSS + 0.5 * (OUT + UP),
                IN + UP,
                "back",
                0.4 * (UP + IN) + 0.5 * ASIDE,
                "palm",
            ),
            key.by(0.35 * (DOWN + OUT) + 0.5 * ACROSS),
        ],
        [Key("flat, thumb out", ACROSS + 0.5 * (OUT + UP), IN + UP, "palm", CENTRE + 0.3 * DOWN)],
        step=0.18,
        flowing=True,
    ),
    "same": Sign(shaking(Key("Y", OUT + 0.8 * UP, DOWN, at=FRONT + 0.4 * UP), 0.4 * ACROSS)),
    "different": _uncrossing(1.9 * ASIDE + 0.8 * UP, 0.2 * OUT + 0.3 * ASIDE, 0.45),
    "many": both(
        [
            key := PALM_UP.formed("S").turned(OUT + 0.6 * UP + 0.2 * ACROSS, UP),
            key.formed("5").by(0.3 * (UP + OUT)),
        ]
        * 2
    ),
    "other, another": Sign(
        [
            key := Key("thumb", OUT + 0.5 * ACROSS + 0.3 * UP, DOWN + ACROSS, at=FRONT + 0.2 * UP),
            key := key.turned(OUT + 0.3 * UP, UP + 0.4 * ACROSS).by(0.8 * ASIDE),
            key,
        ],
        step=0.3,
    ),
}
