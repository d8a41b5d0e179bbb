"""Greetings and answers."""

from edgesign.avatar.figure import ACROSS, ASIDE, DOWN, IN, OUT, UP
from edgesign.avatar.notation import Key, Sign, both, circling, in_turn, tapping
from edgesign.avatar.vocabulary.common import (
    AT_LIPS,
    AT_TEMPLE,
    CENTRE,
    CHEST,
    CHIN,
    FRONT,
    HIGH,
    LEVEL_H,
    LIPS,
    ON_CHEST,
    PALM_UP,
    RAISED,
    SLANT,
    TEMPLE,
    THUMB_ON,
    TIPPED,
    TRAY,
)

_STACKED = Key(
    "1", OUT + 0.8 * ACROSS + 0.3 * UP, ACROSS + IN, at=CENTRE + 0.6 * DOWN + 0.2 * ASIDE
)
SIGNS = {
    "hello, hi": Sign(
        [
            key := Key("flat", UP + 0.8 * ACROSS, OUT + 0.5 * DOWN, "index", TEMPLE),
            key.turned(UP + 0.1 * ASIDE, OUT).by(1.5 * ASIDE + 1.3 * OUT + 0.1 * UP),
        ],
        step=0.4,
    ),
    "goodbye, bye": Sign(
        [key := RAISED.formed("flat, thumb out").by(0.5 * UP), key.formed("bent")] * 2 + [key]
    ),
    "thank you, thanks, thank": Sign(
        [
            AT_LIPS,
            AT_LIPS.turned(OUT + 0.9 * UP, UP).by(3 * OUT + 0.9 * DOWN + 0.4 * ASIDE),
        ],
        step=0.45,
    ),
    "please": Sign(circling(ON_CHEST, 0.4 * UP, 0.4 * ACROSS), step=0.04, flowing=True),
    "sorry": Sign(
        circling(Key("A", ACROSS + 0.35 * UP, IN, "fist", CHEST), 0.4 * UP, 0.4 * ACROSS),
        step=0.04,
        flowing=True,
    ),
    "nice": Sign(
        [
            key := Key("flat", SLANT, DOWN, "palm", 0.03 * UP, "heel"),
            key.by(1.2 * ASIDE + 0.9 * OUT),
        ],
        [TRAY],
        step=0.45,
    ),
    "meet": both(
        [
            key := Key(
                "1", UP + 0.2 * ACROSS, ACROSS + 0.2 * OUT, "fist", CENTRE + 0.6 * UP + ASIDE
            ),
            key.by(0.88 * ACROSS),
        ],
        0.4,
    ),
    "yes, yeah, yep": Sign([RAISED, TIPPED] * 2),
    "no, nope": Sign(
        [
            key := Key("beak open", UP + 0.2 * OUT, OUT + 1.1 * ACROSS, at=HIGH),
            key.formed("beak shut"),
        ]
        * 2,
        step=0.17,
    ),
    "not": Sign(
        [
            key := Key("thumb", UP + OUT + 0.4 * ACROSS, ACROSS + 0.2 * OUT, "thumb", CHIN),
            key.turned(OUT + 0.3 * UP, ACROSS + 0.3 * DOWN).by(2.4 * OUT + 0.4 * ASIDE),
        ],
        step=0.3,
    ),
    "good": Sign(
        [AT_LIPS, Key("flat, thumb out", SLANT + 0.2 * UP, UP, "back of fingers", on="palm")],
        [TRAY],
        step=0.45,
    ),
    "bad": Sign(
        [
            AT_LIPS,
            Key("flat, thumb out", UP + OUT, ACROSS, at=FRONT + UP + 0.4 * ACROSS),
            Key("flat, thumb out", OUT + 0.4 * ACROSS, DOWN, at=FRONT + 0.4 * DOWN),
        ],
        flowing=True,
    ),
    "fine": Sign(tapping(THUMB_ON.by(CHEST + 0.2 * UP), 0.5 * OUT + 0.15 * ASIDE)),
    "can": both([RAISED.by(0.5 * DOWN + 0.4 * ACROSS), TIPPED.by(1.2 * DOWN + 0.3 * ACROSS)], 0.3),
    "cannot, can not": Sign(
        [
            key := Key("1", SLANT + 1.3 * UP, DOWN + OUT, "index", 1.3 * UP, "index"),
            key.turned(SLANT + 0.6 * DOWN, DOWN).by(2.2 * DOWN),
        ],
        [Key("1", ACROSS + 0.6 * OUT, DOWN, "index", CENTRE + 0.4 * OUT)],
        step=0.35,
    ),
    "name, names": Sign(
        tapping(Key("U", LEVEL_H.fingers, LEVEL_H.palm, "under two", on="top of two"), 0.45 * UP),
        [LEVEL_H],
    ),
    "help, helps": Sign(
        [Key("thumb", SLANT, ACROSS + IN, "edge", on="palm")] * 2,
        [TRAY.by(0.3 * DOWN), TRAY.by(0.8 * UP)],
        step=0.45,
    ),
    "want, wants": both(
        [PALM_UP.by(0.7 * OUT + 0.2 * UP), PALM_UP.formed("claw").by(0.6 * IN)], 0.4
    ),
    "need, needs, have to, has to": Sign(
        [
            RAISED.formed("X").turned(UP + 0.3 * OUT, OUT + 0.6 * ACROSS).by(0.3 * DOWN),
            TIPPED.formed("X").turned(OUT + 0.6 * ACROSS, DOWN).by(0.6 * DOWN),
        ]
        * 2
    ),
    "have, has": both(
        [
            (key := Key("bent", ACROSS + 0.2 * UP, IN, "tips", CHEST + 0.6 * ASIDE)).by(
                0.8 * OUT + 0.2 * ASIDE
            ),
            key,
        ],
        0.3,
    ),
    "know, knows": Sign(
        tapping(Key("bent", UP, IN + ACROSS, "tips", TEMPLE), 0.3 * ASIDE + 0.2 * OUT), step=0.18
    ),
    "don't know, do not know, dont know": Sign(
        [
            AT_TEMPLE,
            AT_TEMPLE.turned(UP, ACROSS).by(0.7 * ASIDE + 0.6 * OUT),
            AT_TEMPLE.formed("flat")
            .turned(UP + 0.2 * ASIDE, OUT)
            .by(1.4 * ASIDE + 1.2 * OUT + 0.3 * DOWN),
        ],
        flowing=True,
    ),
    "understand, understands": Sign(
        [
            key := Key(
                "S",
                UP + 0.2 * ACROSS,
                IN + 0.3 * ACROSS,
                "knuckles",
                TEMPLE + 0.5 * ASIDE + 0.5 * OUT + 0.2 * DOWN,
            ),
            key,
            key.formed("1"),
            key.formed("1"),
        ],
        step=0.14,
    ),
    "again, repeat": Sign(
        [
            Key("bent", SLANT, UP, at=FRONT + 0.6 * ASIDE),
            Key("bent", UP + 0.7 * SLANT, ACROSS + IN, at=FRONT + 0.9 * UP),
            Key("bent", ACROSS + 0.7 * UP, DOWN + ACROSS, "tips", 0.08 * UP, "palm"),
        ],
        [TRAY],
        step=0.22,
        flowing=True,
    ),
    "stop": Sign(
        [
            (key := Key("flat, thumb out", OUT + 0.7 * ACROSS, ACROSS + IN, "edge", on="palm"))
            .turned(SLANT + 0.6 * UP, ACROSS + IN)
            .by(UP + 0.4 * ASIDE),
            key,
            key,
        ],
        [TRAY],
    ),
    "wait": Sign(
        [
            key := Key("wiggle", UP + OUT + 0.4 * ACROSS, UP + IN, at=FRONT + 0.5 * ACROSS),
            key.formed("wiggle back"),
        ]
        * 3,
        [key := key.by(0.6 * OUT + 0.4 * ASIDE + 0.2 * UP), key.formed("wiggle back")] * 3,
        step=0.13,
    ),
    "finish, finished, done": both(
        [
            key := Key("5", UP + 0.3 * OUT, IN + 0.3 * ACROSS, at=FRONT + 0.6 * UP),
            key.turned(UP + 0.7 * OUT + 0.3 * ASIDE, OUT + 0.1 * ACROSS).by(
                0.6 * ASIDE + 0.2 * DOWN
            ),
        ],
        0.3,
    ),
    "more": both(
        tapping(
            Key(
                "flat O",
                UP + 0.6 * ACROSS + 0.6 * OUT,
                ACROSS,
                "tips",
                CENTRE + 0.5 * UP + 0.07 * ASIDE,
            ),
            0.4 * ASIDE,
        )
    ),
    "ok, okay": Sign(
        [
            key := RAISED.formed("O").turned(UP, OUT + ACROSS),
            key,
            key := RAISED.formed("K").by(0.3 * OUT),
            key,
        ],
        step=0.18,
    ),
    "ready": both(
        [
            key := Key("R", UP + 0.7 * OUT + 0.3 * ACROSS, OUT, at=CENTRE + 0.7 * ASIDE + 0.2 * UP),
            key.turned(UP + 0.7 * OUT + 0.2 * ASIDE, OUT).by(ASIDE),
        ],
        0.35,
    ),
    "maybe": in_turn(
        [
            (key := PALM_UP.formed("flat, thumb out").turned(OUT + 0.2 * (UP + ACROSS), UP)).by(
                0.7 * UP
            ),
            key.by(0.1 * DOWN),
        ]
        * 2,
        1,
        0.25,
    ),
    "don't want, do not want, dont want": both(
        [
            key := PALM_UP.formed("claw").by(0.4 * UP + 0.3 * IN),
            key.formed("curved")
            .turned(OUT + 0.4 * UP + 0.2 * ACROSS, ACROSS)
            .by(0.1 * UP + 0.2 * OUT),
            key.formed("curved")
            .turned(OUT + 0.2 * UP, DOWN)
            .by(0.5 * OUT + 0.3 * DOWN + 0.4 * ASIDE),
        ],
        flowing=True,
    ),
    "like, likes": Sign(
        [
            key := Key(
                "open 8", ACROSS + 0.2 * UP, IN, at=CHEST + 0.7 * OUT + 0.5 * ASIDE + 0.2 * DOWN
            ),
            key := key.formed("8")
            .turned(ACROSS + 0.2 * UP + 0.4 * OUT, IN + 0.5 * DOWN)
            .by(1.3 * OUT + 0.3 * ASIDE),
            key,
        ],
        step=0.35,
    ),
    "love, loves": Sign(
        [
            (
                key := Key(
                    "S",
                    ACROSS + 0.9 * UP + 0.4 * IN,
                    IN,
                    at=CHEST + 0.7 * ACROSS + 0.3 * UP + 0.5 * OUT,
                )
            ).by(1.3 * OUT + 0.2 * ASIDE),
            key.by(0.6 * OUT),
        ],
        [(key := key.turned(ACROSS + 0.9 * UP, IN)).by(0.7 * OUT + 0.2 * ASIDE), key],
        step=0.5,
    ),
    "enough": Sign(
        [
            key := Key("flat", SLANT, DOWN, "palm", 0.08 * UP + 0.2 * IN, "top"),
            key.by(0.9 * OUT + 0.6 * ASIDE),
        ]
        * 2,
        [Key("S", SLANT, ACROSS + IN, at=CENTRE + 0.3 * DOWN + 0.2 * ASIDE)],
        step=0.22,
    ),
    "careful": Sign(
        tapping(Key("K", _STACKED.fingers, _STACKED.palm, "edge", on="top"), 0.45 * UP),
        [_STACKED.formed("K")],
    ),
    "correct": Sign(
        [
            (key := Key("1", _STACKED.fingers, _STACKED.palm, "edge", on="top")).by(
                0.9 * UP + 0.2 * ASIDE
            ),
            key,
            key,
        ],
        [_STACKED],
        step=0.25,
    ),
    "wrong": Sign(
        [
            (key := Key("Y", UP + 0.3 * ACROSS, IN, "back of fingers", CHIN + 0.65 * OUT)).by(
                0.9 * OUT + 0.4 * DOWN + 0.2 * ASIDE
            ),
            key,
            key,
        ],
        step=0.25,
    ),
    "true": Sign(
        [
            key := Key("1", UP + 0.15 * ACROSS, ACROSS, "index", LIPS + 0.25 * OUT + 0.2 * UP),
            key.turned(UP + 0.2 * (OUT + ACROSS), ACROSS).by(0.9 * OUT + 0.15 * (UP + ASIDE)),
            key.turned(UP + 0.8 * OUT + 0.15 * ACROSS, ACROSS).by(
                2.1 * OUT + 0.6 * DOWN + 0.3 * ASIDE
            ),
        ],
        flowing=True,
    ),
}
