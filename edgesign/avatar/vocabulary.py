"""The avatar's word signs. No fluent signer has checked them.

Each is listed under the English that calls for it, its own name first. Directions and places are
those of ``figure``: for either hand, ``ACROSS`` is toward the other one.
"""

import numpy as np

from edgesign.avatar.figure import ACROSS, ASIDE, DOWN, IN, OUT, UP
from edgesign.avatar.notation import Key, Sign, both, circling, shaking, tapping

FOREHEAD = np.array([-0.15, -2.15, -0.1])
TEMPLE = np.array([-0.68, -2.08, -0.1])
UNDER_EYE = np.array([-0.5, -1.35, -0.15])
EAR = np.array([-0.88, -1.45, -0.05])
JAW = np.array([-0.48, -0.85, -0.1])
LIPS = np.array([0.0, -0.8, -0.12])
CHIN = np.array([0.0, -0.52, -0.12])
CHEST = np.array([0.0, 1.1, -0.08])
STOMACH = np.array([0.0, 2.05, -0.08])
FAR_ARM = np.array([1.7, 1.1, -0.2])
CENTRE = np.array([0.0, 1.25, -1.9])
"""In front of the chest, where the hands meet."""
FRONT = np.array([-1.2, 1.3, -1.9])
"""In front of the hand's own side of the chest."""
HIGH = np.array([-1.5, 0.1, -1.9])
"""In front of the hand's own shoulder."""

_SLANT = ACROSS + OUT
_TRAY = Key("flat, thumb out", _SLANT, UP + 0.25 * OUT, "palm", CENTRE + 0.3 * DOWN)
_PAGE = Key("flat", UP + OUT + 0.3 * ACROSS, ACROSS + 0.3 * IN, "palm", CENTRE + 0.3 * ASIDE)
_LOW_FIST = Key("S", ACROSS + 0.5 * OUT, DOWN, "middle", CENTRE + 0.3 * DOWN)
_PULSE = Key("flat", _SLANT, UP + 0.25 * OUT, "heel", CENTRE + 0.3 * DOWN + 0.3 * ASIDE)
_AT_LIPS = Key("flat, thumb out", UP + 0.3 * ACROSS + 0.3 * IN, IN, "tips", LIPS + 0.15 * DOWN)
_AT_TEMPLE = Key("cupped", UP + 0.3 * ACROSS, IN + ACROSS, "tips", TEMPLE)
_ON_CHEST = Key("flat, thumb out", ACROSS + 0.35 * UP, IN, "palm", CHEST + 0.08 * OUT)
_TO_CHEST = Key("1", ACROSS + 0.3 * UP + 0.75 * IN, IN + 0.3 * DOWN, "index", CHEST)
_RAISED = Key("S", UP, OUT + 0.2 * ACROSS, "heel", HIGH + 0.6 * DOWN)
_TIPPED = _RAISED.turned(OUT + 0.25 * UP + 0.3 * ACROSS, DOWN)
_PALM_UP = Key("curved", OUT + 0.35 * ACROSS, UP + 0.2 * ACROSS, at=FRONT + 0.3 * DOWN)
_NOW = Key("Y", OUT + 0.7 * UP + 0.2 * ACROSS, UP + IN, at=FRONT)
_THUMB_AT_JAW = Key("thumb", UP + 0.15 * OUT, ACROSS + 0.9 * OUT, "thumb", JAW)
_THUMB_ON = Key("5", UP + 0.6 * OUT + 0.15 * ASIDE, ACROSS + 0.7 * OUT, "thumb")
_TAKING = Key("curved", ACROSS + 0.5 * DOWN + 0.3 * OUT, DOWN, "tips", 0.1 * UP, "palm")
_LEARNING = [
    _TAKING,
    Key("flat O", ACROSS + 0.3 * UP, DOWN, "tips", 0.7 * UP, "palm"),
    Key("flat O", UP + 0.9 * ACROSS, IN + ACROSS + DOWN, "tips", FOREHEAD + 0.3 * ASIDE),
]
_TEACHING = Key("flat O", UP + 0.2 * OUT, OUT + 0.8 * ACROSS, at=TEMPLE + ASIDE + OUT + 0.7 * DOWN)
_PERSON = Key("flat", OUT + 0.6 * UP, ACROSS + 0.3 * OUT, at=FRONT + 0.3 * ACROSS + 0.9 * UP)
_PERSON_DOWN = [_PERSON, _PERSON.by(1.4 * DOWN)]
_H = Key("U", _SLANT + 0.25 * UP, ACROSS + IN, "top of two", CENTRE)
_CROSS = Key("U", ACROSS + 0.45 * UP + 0.3 * IN, IN, "two tips", FAR_ARM)
_POINTING = Key("1", UP + 0.2 * OUT, OUT, "heel", HIGH + 0.8 * DOWN)
_TIP_TO_TIP = Key("1", ACROSS + 0.2 * OUT, IN, "index", CENTRE + 0.3 * UP + 0.1 * ASIDE)
_SHUT_BOOK = Key("flat, thumb out", OUT + 0.8 * UP, ACROSS, "edge", CENTRE + 0.18 * ASIDE)

SIGNS: dict[str, Sign] = {
    # Manners
    "hello, hi": Sign(
        [
            key := Key("flat", UP + 0.8 * ACROSS, OUT + 0.5 * DOWN, "index", TEMPLE),
            key.turned(UP + 0.1 * ASIDE, OUT).by(1.5 * ASIDE + 1.3 * OUT + 0.1 * UP),
        ],
        step=0.4,
    ),
    "goodbye, bye": Sign(
        [key := _RAISED.formed("flat, thumb out").by(0.5 * UP), key.formed("bent")] * 2 + [key]
    ),
    "thank you, thanks, thank": Sign(
        [
            _AT_LIPS,
            _AT_LIPS.turned(OUT + 0.9 * UP, UP).by(3 * OUT + 0.9 * DOWN + 0.4 * ASIDE),
        ],
        step=0.45,
    ),
    "please": Sign(circling(_ON_CHEST, 0.4 * UP, 0.4 * ACROSS), step=0.04, flowing=True),
    "sorry": Sign(
        circling(Key("A", ACROSS + 0.35 * UP, IN, "fist", CHEST), 0.4 * UP, 0.4 * ACROSS),
        step=0.04,
        flowing=True,
    ),
    "nice": Sign(
        [
            key := Key("flat", _SLANT, DOWN, "palm", 0.03 * UP, "heel"),
            key.by(1.2 * ASIDE + 0.9 * OUT),
        ],
        [_TRAY],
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
    # Answers
    "yes, yeah, yep": Sign([_RAISED, _TIPPED] * 2),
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
        [_AT_LIPS, Key("flat, thumb out", _SLANT + 0.2 * UP, UP, "back of fingers", on="palm")],
        [_TRAY],
        step=0.45,
    ),
    "bad": Sign(
        [
            _AT_LIPS,
            Key("flat, thumb out", UP + OUT, ACROSS, at=FRONT + UP + 0.4 * ACROSS),
            Key("flat, thumb out", OUT + 0.4 * ACROSS, DOWN, at=FRONT + 0.4 * DOWN),
        ],
        flowing=True,
    ),
    "fine": Sign(tapping(_THUMB_ON.by(CHEST + 0.2 * UP), 0.5 * OUT + 0.15 * ASIDE)),
    "happy": Sign(circling(_ON_CHEST.by(0.3 * OUT), 0.5 * DOWN, 0.3 * IN, 1.5), [], 0.04, True),
    "can": both(
        [_RAISED.by(0.5 * DOWN + 0.4 * ACROSS), _TIPPED.by(1.2 * DOWN + 0.3 * ACROSS)], 0.3
    ),
    "cannot, can not": Sign(
        [
            key := Key("1", _SLANT + 1.3 * UP, DOWN + OUT, "index", 1.3 * UP, "index"),
            key.turned(_SLANT + 0.6 * DOWN, DOWN).by(2.2 * DOWN),
        ],
        [Key("1", ACROSS + 0.6 * OUT, DOWN, "index", CENTRE + 0.4 * OUT)],
        step=0.35,
    ),
    # People
    "i, me": Sign([_TO_CHEST.by(0.6 * OUT + 0.3 * ASIDE), _TO_CHEST, _TO_CHEST]),
    "you": Sign(
        [
            key := Key("1", OUT + 0.5 * UP + 0.55 * ACROSS, DOWN + ACROSS, at=FRONT + 0.7 * UP),
            key.by(OUT + 0.3 * ACROSS),
        ],
        step=0.25,
    ),
    "we, us": Sign(
        [
            key := _TO_CHEST.by(0.7 * ASIDE + 0.4 * UP),
            key.by(0.7 * ACROSS + 0.7 * OUT),
            key.by(1.5 * ACROSS),
        ],
        flowing=True,
    ),
    "my": Sign([_ON_CHEST.by(0.6 * OUT), _ON_CHEST]),
    "your, yours": Sign(
        [key := Key("flat", UP, OUT, at=FRONT + 0.7 * UP + 0.4 * IN), key.by(1.4 * OUT)], step=0.3
    ),
    "name, names": Sign(
        tapping(Key("U", _H.fingers, _H.palm, "under two", on="top of two"), 0.45 * UP), [_H]
    ),
    "deaf": Sign(
        [
            key := Key("1", UP + 0.4 * ACROSS, OUT + ACROSS, "index", EAR),
            key.by((JAW - EAR) / 2 + 0.3 * ASIDE + 0.3 * OUT),
            key.by(JAW - EAR),
        ]
    ),
    "mother, mom, mum": Sign(tapping(_THUMB_ON.by(CHIN), 0.4 * OUT + 0.2 * ASIDE)),
    "father, dad": Sign(tapping(_THUMB_ON.by(FOREHEAD), 0.4 * OUT + 0.2 * ASIDE)),
    # Questions
    "what": both(shaking(_PALM_UP.formed("5").by(0.3 * ASIDE), 0.3 * ACROSS), 0.16),
    "where": Sign(
        [_POINTING.turned(UP + lean * ACROSS, OUT) for lean in (0.35, -0.3) * 2 + (0.35,)],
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
        [_AT_TEMPLE, Key("Y", UP + 0.2 * ACROSS, IN, at=HIGH + 0.8 * UP + 0.3 * IN)], step=0.45
    ),
    "how": both(
        [
            key := Key("bent", ACROSS + 0.2 * UP, IN + DOWN, "knuckles", CENTRE + 0.2 * ASIDE),
            key.formed("cupped").turned(OUT + 0.7 * ACROSS, UP).by(0.4 * OUT + 0.35 * ASIDE),
        ],
        0.45,
    ),
    # Doing
    "help, helps": Sign(
        [Key("thumb", _SLANT, ACROSS + IN, "edge", on="palm")] * 2,
        [_TRAY.by(0.3 * DOWN), _TRAY.by(0.8 * UP)],
        step=0.45,
    ),
    "want, wants": both(
        [_PALM_UP.by(0.7 * OUT + 0.2 * UP), _PALM_UP.formed("claw").by(0.6 * IN)], 0.4
    ),
    "need, needs, have to, has to": Sign(
        [
            _RAISED.formed("X").turned(UP + 0.3 * OUT, OUT + 0.6 * ACROSS).by(0.3 * DOWN),
            _TIPPED.formed("X").turned(OUT + 0.6 * ACROSS, DOWN).by(0.6 * DOWN),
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
    "know, knows": Sign(tapping(_AT_TEMPLE, 0.3 * ASIDE + 0.3 * OUT), step=0.16),
    "don't know, do not know, dont know": Sign(
        [
            _AT_TEMPLE,
            _AT_TEMPLE.turned(UP, ACROSS).by(0.7 * ASIDE + 0.6 * OUT),
            _AT_TEMPLE.formed("flat")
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
    "see, sees": Sign(
        [
            key := Key("V", UP + 0.2 * ACROSS + 0.2 * IN, IN, "middle finger", UNDER_EYE),
            key.by(1.6 * OUT + 0.4 * ASIDE + 0.2 * DOWN),
        ],
        step=0.35,
    ),
    "again, repeat": Sign(
        [
            Key("bent", _SLANT, UP, at=FRONT + 0.6 * ASIDE),
            Key("bent", UP + 0.7 * _SLANT, ACROSS + IN, at=FRONT + 0.9 * UP),
            Key("bent", ACROSS + 0.7 * UP, DOWN + ACROSS, "tips", 0.08 * UP, "palm"),
        ],
        [_TRAY],
        step=0.22,
        flowing=True,
    ),
    "slow, slowly": Sign(
        [
            key := Key("flat", _SLANT, DOWN, "fingers", 0.02 * UP, "back of fingers"),
            key.by(0.9 * ACROSS + 0.9 * IN + 0.1 * UP),
        ],
        [Key("flat", _SLANT, DOWN, at=CENTRE + 0.2 * ASIDE)],
        step=0.8,
    ),
    "stop": Sign(
        [
            (key := Key("flat", _SLANT, ACROSS + IN, "edge", on="palm"))
            .turned(_SLANT + UP, ACROSS + IN)
            .by(1.3 * UP),
            key,
        ],
        [_TRAY],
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
    "sit, sit down": Sign(
        [
            (key := Key("hooked U", _SLANT + 0.2 * UP, DOWN, "inside two", on="back of two")).by(
                0.9 * UP
            ),
            key,
        ],
        [Key("U", ACROSS + 0.5 * OUT, DOWN, "back of two", CENTRE)],
        step=0.3,
    ),
    "work": Sign(
        tapping(Key("S", _SLANT + 0.6 * UP, DOWN + OUT, "heel", on="back"), 0.45 * UP), [_LOW_FIST]
    ),
    # Time and place
    "now": both([_NOW.by(0.5 * UP), _NOW.by(0.4 * DOWN)], 0.3),
    "today": both(tapping(_NOW.by(0.3 * DOWN), 0.55 * UP)),
    "tomorrow": Sign(
        [
            _THUMB_AT_JAW.by(0.2 * UP + 0.2 * ASIDE),
            _THUMB_AT_JAW.turned(OUT + 0.3 * UP, ACROSS).by(2.2 * OUT + 0.9 * ASIDE + 0.4 * UP),
        ],
        step=0.4,
    ),
    "yesterday": Sign(
        [
            _THUMB_AT_JAW,
            _THUMB_AT_JAW.by((EAR - JAW) / 2 + 0.3 * ASIDE + 0.2 * OUT),
            _THUMB_AT_JAW.by(EAR - JAW),
        ]
    ),
    "time": Sign(
        tapping(
            Key("point", ACROSS + 0.3 * OUT + 0.1 * UP, DOWN, "index", 0.05 * UP, "back of wrist"),
            0.4 * UP,
        ),
        [_LOW_FIST.by(0.3 * ACROSS)],
    ),
    "here": both(
        circling(_PALM_UP.formed("flat, thumb out"), 0.3 * ACROSS, 0.3 * OUT), 0.035, True
    ),
    "home": Sign(
        [
            key := Key("flat O", UP + 0.2 * ASIDE, ACROSS + 0.6 * IN, "tips", JAW),
            key.by((EAR - JAW) / 2 + 0.3 * ASIDE + 0.2 * OUT),
            key.by(0.85 * (EAR - JAW)),
        ]
    ),
    # At a counter
    "money": Sign(
        tapping(
            Key("flat O", _SLANT + 0.5 * DOWN, UP, "back of fingers", 0.1 * UP, "palm"), 0.45 * UP
        ),
        [_TRAY],
    ),
    "pay": Sign(
        [
            key := Key("point", _SLANT, DOWN, "index", 0.06 * UP, "palm"),
            key.formed("1")
            .turned(OUT + 0.3 * ACROSS + 0.3 * UP, DOWN)
            .by(1.3 * OUT + 0.6 * ASIDE + 0.5 * UP),
        ],
        [_TRAY],
        step=0.35,
    ),
    "phone, telephone": Sign(
        tapping(
            Key("Y", UP + 0.7 * ACROSS + 0.4 * OUT, IN + ACROSS, "thumb", EAR + 0.15 * ASIDE),
            0.25 * ASIDE,
        )
    ),
    "toilet, bathroom, restroom": Sign(shaking(_RAISED.formed("T"), 0.3 * ACROSS), step=0.14),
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
    # At a clinic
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
    "pain, hurt, hurts": both(tapping(_TIP_TO_TIP, 0.5 * ASIDE)),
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
                _SLANT + 0.3 * UP,
                DOWN + rock * (ACROSS + IN),
                "middle finger",
                0.05 * UP,
                "palm",
            )
            for rock in (0.3, -0.25) * 2 + (0.3,)
        ],
        [_TRAY],
        step=0.15,
    ),
    "emergency": Sign(shaking(_RAISED.formed("E"), 0.3 * ACROSS), step=0.12),
    # In a classroom
    "school": Sign(tapping(Key("flat", _SLANT, DOWN, "fingers", on="palm"), 0.7 * UP), [_TRAY]),
    "learn": Sign(_LEARNING, [_TRAY], step=0.3),
    "student, students": Sign(_LEARNING + _PERSON_DOWN, [_TRAY] * 3 + _PERSON_DOWN, step=0.28),
    "teach": both([_TEACHING, _TEACHING.by(0.9 * OUT + 0.1 * DOWN)] * 2),
    "teacher": both([_TEACHING, _TEACHING.by(0.9 * OUT + 0.1 * DOWN), *_PERSON_DOWN], 0.3),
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
        [_PAGE],
        step=0.25,
    ),
    "write": Sign(
        [
            key := Key(
                "pen",
                _SLANT + 0.3 * UP,
                DOWN + 0.3 * ACROSS,
                "index",
                0.08 * UP + 0.2 * ACROSS + 0.2 * IN,
                "palm",
            ),
            key.by(0.7 * ASIDE + 0.7 * OUT),
        ]
        * 2,
        [_TRAY],
        step=0.25,
    ),
}

VOCABULARY: dict[str, Sign] = {
    word: sign for words, sign in SIGNS.items() for word in words.split(", ")
}

TITLES = ("deaf", "doctor", "nurse", "mother", "mom", "mum", "father", "dad", "hospital", "school")
"""Words that keep their sign when a capital marks them as a name."""

_POINTERS = ("a", "the", "this", "that", "my", "your", "his", "her", "our", "their", "which")
_DOERS = ("", "i", "you", "he", "she", "it", "we", "they", "who", "how", "where", "what", "when")
ONLY_AFTER = {
    "book": _POINTERS,
    "can": _DOERS,
    "fine": ("", "am", "is", "are", "s", "be", "feel", "feeling", "not"),
    "ill": ("", "am", "is", "are", "s", "be", "feel", "feeling", "not", "very"),
    "stop": (*_DOERS, "please", "to", "not", "can", "cannot", "must", "will", "should"),
}
"""Words with a second meaning, as in "book a visit" and "pay a fine", and the words after which
they have the sign's. Elsewhere they are spelled."""
