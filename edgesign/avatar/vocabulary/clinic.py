"""Health and feelings."""

from edgesign.avatar.figure import ACROSS, ASIDE, DOWN, IN, OUT, UP
from edgesign.avatar.notation import Key, Sign, both, circling, shaking, tapping
from edgesign.avatar.vocabulary.common import (
    CENTRE,
    CHEEK,
    CHEST,
    CHIN,
    EAR,
    FAR_ARM,
    FOREHEAD,
    FRONT,
    HEART,
    HIGH,
    LIPS,
    LOW_FIST,
    NOSE,
    ON_CHEST,
    RAISED,
    SLANT,
    STOMACH,
    THROAT,
    TIP_TO_TIP,
    TRAY,
    UNDER_EYE,
)

_PULSE = Key(
    "flat, thumb out",
    OUT + 0.6 * ACROSS,
    UP + 0.25 * OUT,
    "heel",
    CENTRE + 0.2 * DOWN + 0.3 * ASIDE,
)
_CROSS = Key("U", ACROSS + 0.45 * UP + 0.3 * IN, IN, "two tips", FAR_ARM)
_FEELING = Key("open 8", ACROSS + 0.5 * UP, IN, "middle finger", CHEST)
_AT_HEART = _FEELING.by(HEART - CHEST)
_TO_FACE = Key("1", UP + 0.5 * ACROSS + 0.4 * IN, IN + 0.3 * ACROSS + 0.4 * DOWN, "index")
_ACHING = Key("point", UP + 0.7 * ACROSS + 0.3 * OUT, ACROSS + 0.4 * IN, "index", 0.12 * ASIDE)
_BEFORE_FACE = Key("5", UP + 0.2 * ACROSS, IN, at=NOSE + 0.9 * OUT + 0.2 * ASIDE)
_BACK_OUT = Key("5", ACROSS + 0.3 * UP, IN, "palm", CHEST + 0.9 * OUT)
_PILLOW = Key(
    "flat",
    UP + 0.45 * ASIDE + 0.3 * IN,
    ACROSS + 0.1 * IN,
    "fingers",
    CHEEK + 0.25 * OUT + 0.2 * ASIDE,
)


def _reaching(key: Key) -> Sign:
    return Sign([key.by(0.5 * OUT + 0.3 * DOWN + 0.2 * ASIDE), key, key], step=0.3)


SIGNS = {
    "doctor": Sign(
        tapping(
            Key("bent", ACROSS + 0.4 * UP + 0.4 * OUT, DOWN, "tips", 0.05 * UP, "heel"), 0.4 * UP
        ),
        [_PULSE],
    ),
    "nurse": Sign(
        tapping(
            Key("bent U", ACROSS + 0.5 * UP + 0.7 * OUT, DOWN, "two tips", 0.05 * UP, "heel"),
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
    "dentist, dentists": Sign(
        tapping(
            Key(
                "X", UP + 0.3 * ACROSS, ACROSS + 0.8 * IN, "index", LIPS + 0.25 * ASIDE + 0.15 * OUT
            ),
            0.3 * ASIDE + 0.2 * OUT,
        ),
        step=0.17,
    ),
    "appointment, appointments": Sign(
        [
            *circling(
                key := Key("curved", SLANT + UP, DOWN + OUT, "heel", 0.8 * UP + 0.2 * IN, "back"),
                0.35 * IN + 0.15 * DOWN,
                0.4 * ASIDE,
                1,
            )[::2],
            key.formed("S"),
            key := key.formed("S").by(0.7 * DOWN),
            key,
        ],
        [LOW_FIST.formed("curved")] * 7 + [LOW_FIST] * 3,
        step=0.09,
        flowing=True,
    ),
    "accident, accidents": both(
        [
            (
                key := Key(
                    "S",
                    ACROSS + 0.3 * UP + 0.3 * OUT,
                    IN,
                    "knuckles",
                    CENTRE + 0.3 * UP + 0.17 * ASIDE,
                )
            )
            .formed("curved")
            .turned(SLANT + 0.6 * UP, IN + ACROSS)
            .by(1.3 * ASIDE + 0.2 * UP),
            key,
        ],
        0.35,
    ),
    "allergy, allergies, allergic": Sign(
        [_TO_FACE.by(NOSE), key := _ACHING.by(CENTRE + UP), apart := key.by(ASIDE + 0.2 * DOWN)],
        [key.by(0.5 * DOWN), key, apart],
        step=0.35,
    ),
    "headache, headaches": both(
        tapping(_ACHING.by(FOREHEAD + 0.1 * ACROSS + 0.6 * OUT + 0.1 * UP), 0.4 * ASIDE)
    ),
    "sore throat": Sign(
        [
            key := Key(
                "small C",
                UP + 0.7 * ACROSS,
                IN + 0.3 * UP,
                "index",
                THROAT + 0.3 * ACROSS + 0.25 * OUT + 0.1 * UP,
            ),
            key.by(0.5 * DOWN),
        ]
        * 2,
        step=0.25,
    ),
    "cough, coughs, coughing": Sign(
        [
            key := Key(
                "claw",
                ACROSS + 0.15 * DOWN + 0.2 * OUT,
                IN + 0.4 * DOWN,
                "tips",
                CHEST + 0.4 * UP + 0.15 * OUT,
            ),
            key.turned(ACROSS + 0.4 * UP + 0.3 * OUT, IN).by(0.2 * DOWN),
        ]
        * 3,
        step=0.16,
    ),
    "vomit, vomits, vomiting, vomited": Sign(
        [
            key := Key(
                "5",
                UP + 0.3 * OUT + 0.1 * ACROSS,
                ACROSS + 0.2 * OUT,
                "thumb",
                LIPS + 0.1 * DOWN + 0.1 * OUT,
            ),
            thrown := key.turned(OUT + 0.3 * UP + 0.1 * ACROSS, ACROSS + 0.2 * DOWN).by(
                1.4 * OUT + 0.5 * DOWN
            ),
        ],
        [
            key.by(0.9 * OUT + 0.9 * DOWN + 0.2 * ACROSS),
            thrown.by(0.5 * OUT + 0.7 * DOWN + 0.1 * ACROSS),
        ],
        step=0.35,
    ),
    "breathe, breathes, breathing": Sign(
        [key := ON_CHEST.formed("5").by(0.3 * UP + 0.2 * ASIDE), key.by(OUT + 0.3 * ASIDE)] * 2
        + [key],
        [key := key.by(1.4 * DOWN), key.by(OUT + 0.3 * ASIDE)] * 2 + [key],
        step=0.32,
    ),
    "blood": Sign(
        [
            Key(
                shape,
                ACROSS + 0.2 * UP,
                IN,
                "palm",
                0.6 * OUT + 0.5 * ASIDE + 0.7 * UP + 0.3 * fall * DOWN,
                "back",
            )
            for fall, shape in enumerate(["wiggle", "wiggle back"] * 3)
        ],
        [_BACK_OUT.by(0.2 * UP + 0.3 * ASIDE)],
        step=0.13,
        flowing=True,
    ),
    "heart": Sign(tapping(_AT_HEART, 0.4 * OUT + 0.15 * ASIDE)),
    "heart attack": Sign(
        [
            _AT_HEART,
            _AT_HEART,
            (
                key := Key(
                    "S", ACROSS + 0.4 * UP, IN, "back", 0.05 * IN + 0.3 * UP + 0.3 * ASIDE, "palm"
                )
            ).by(0.5 * UP + 0.5 * IN + 0.3 * ASIDE),
            key,
        ],
        [
            (
                key := _BACK_OUT.formed("flat, thumb out").by(0.9 * OUT + 0.3 * DOWN + 0.3 * ASIDE)
            ).by(0.6 * DOWN + 0.4 * ASIDE)
        ]
        * 2
        + [key] * 2,
        step=0.22,
    ),
    "infection, infections": Sign(shaking(RAISED.formed("I"), 0.3 * ACROSS), step=0.14),
    "temperature": Sign(
        [
            key := Key(
                "1",
                ACROSS + 0.2 * UP + 0.2 * OUT,
                DOWN + 0.3 * OUT,
                "index",
                0.15 * DOWN + 0.15 * ACROSS + 0.17 * IN,
                "index",
            ),
            key.by(0.55 * DOWN),
        ]
        * 2
        + [key],
        [Key("1", UP + 0.15 * ACROSS, OUT + ACROSS, "index", CENTRE + 1.5 * UP + 0.3 * ASIDE)],
    ),
    "ear, ears": Sign(
        tapping(
            Key("1", UP + 0.4 * ACROSS + 0.3 * IN, ACROSS + 0.3 * IN, "index", EAR),
            0.25 * ASIDE + 0.1 * OUT,
        )
    ),
    "eye, eyes": _reaching(_TO_FACE.by(UNDER_EYE + 0.08 * UP)),
    "tooth": _reaching(_TO_FACE.by(LIPS + 0.15 * ASIDE + 0.05 * UP)),
    "glasses, eyeglasses": Sign(
        [
            key := Key(
                "small C",
                UP + 0.1 * ACROSS,
                ACROSS + 0.3 * OUT,
                at=CHEEK + 0.75 * ASIDE + 0.3 * OUT + 0.2 * UP,
            ),
            key.formed("pinch shut").by(0.35 * ASIDE),
        ]
        * 2,
        step=0.22,
    ),
    "hearing aid, hearing aids": Sign(
        tapping(
            Key(
                "X",
                UP + 0.15 * ACROSS + 0.35 * IN,
                OUT + 0.6 * ACROSS,
                "index",
                EAR + 0.3 * UP + 0.1 * ASIDE,
            ),
            0.15 * ASIDE + 0.15 * UP,
        )
    ),
    "feel, feels, feeling": Sign(
        circling(_FEELING.by(0.2 * OUT), 0.45 * DOWN, 0.2 * IN, 1.5), [], 0.045, True
    ),
    "tired": both(
        [
            key := Key(
                "bent",
                ACROSS + 0.1 * DOWN + 0.2 * IN,
                IN + 0.4 * DOWN,
                "tips",
                CHEST + 0.8 * ASIDE + 0.3 * UP,
            ),
            key.turned(ACROSS + 1.4 * UP + 0.2 * IN, IN + 0.3 * UP).by(0.2 * DOWN),
        ],
        0.55,
    ),
    "better": Sign(
        [
            key := Key("flat, thumb out", ACROSS + 0.5 * UP, IN, "fingers", CHIN + 0.1 * OUT),
            key.formed("bent").by(0.9 * ASIDE + 0.2 * UP + 0.3 * OUT),
            Key(
                "thumb",
                ACROSS + 0.9 * UP,
                IN + 0.3 * ACROSS,
                at=EAR + 0.9 * ASIDE + 0.7 * OUT + 0.3 * DOWN,
            ),
        ],
        step=0.22,
        flowing=True,
    ),
    "worse": Sign(
        [
            key := Key("K", UP + 0.3 * ACROSS + 0.3 * OUT, IN + 0.4 * ACROSS, at=FRONT + 0.5 * UP),
            (crossed := key.turned(UP + 0.9 * ACROSS, IN).by(1.5 * ACROSS)).by(0.5 * IN),
        ],
        [key.by(0.4 * OUT), crossed.by(0.4 * OUT)],
        step=0.4,
    ),
    "hot": Sign(
        [
            Key("claw", UP + 0.3 * ACROSS, IN, at=LIPS + 0.9 * OUT + 0.7 * DOWN + 0.2 * ASIDE),
            Key("claw", UP + 0.3 * OUT + 0.3 * ACROSS, ACROSS, at=HIGH + 0.7 * ACROSS + 0.3 * IN),
            Key(
                "claw", 0.6 * UP + OUT + 0.3 * ACROSS, OUT + DOWN, at=HIGH + 0.8 * DOWN + 0.2 * OUT
            ),
        ],
        step=0.17,
        flowing=True,
    ),
    "cold": both(
        shaking(
            Key(
                "S",
                UP + 0.6 * OUT + 0.15 * ACROSS,
                ACROSS + 0.2 * IN,
                at=FRONT + 0.6 * UP + 0.2 * IN,
            ),
            0.17 * ACROSS,
        ),
        0.11,
    ),
    "hungry": Sign(
        [
            key := Key(
                "C",
                ACROSS + 0.5 * UP + 0.3 * IN,
                IN + 0.2 * UP,
                "tips",
                CHEST + 0.7 * UP + 0.35 * ACROSS + 0.2 * OUT,
            ),
            key.turned(ACROSS + 0.3 * UP + 0.3 * IN, IN + 0.3 * UP).by(1.2 * DOWN),
        ],
        step=0.55,
    ),
    "thirsty": Sign(
        [
            key := Key(
                "1", UP + 0.5 * ACROSS + 0.4 * IN, IN, "index", THROAT + 0.25 * UP + 0.05 * OUT
            ),
            key.formed("point").turned(UP + 0.7 * ACROSS, IN).by(0.6 * DOWN),
        ],
        step=0.55,
    ),
    "sleep, sleeps, sleeping": Sign(
        [_BEFORE_FACE, _BEFORE_FACE.formed("flat O").by(1.3 * DOWN + 0.2 * OUT)], step=0.6
    ),
    "bed, beds": _reaching(_PILLOW),
    "sad": both(
        [
            key := _BEFORE_FACE.turned(UP + 0.1 * ACROSS, IN).by(0.75 * ASIDE + 0.2 * DOWN),
            key.by(1.4 * DOWN),
        ],
        0.65,
    ),
    "angry": both(
        [
            key := Key("claw", ACROSS + 0.1 * UP, IN, "tips", STOMACH + 0.4 * ASIDE + 0.1 * OUT),
            key.turned(UP + 0.5 * ACROSS, IN + 0.3 * ACROSS).by(2.1 * UP + 0.8 * ASIDE + 0.6 * OUT),
        ],
        0.4,
    ),
    "scared": both(
        [
            key := Key("S", ACROSS + 0.3 * UP, IN, at=CHEST + 0.9 * OUT + 1.8 * ASIDE),
            key.formed("5").by(0.35 * ACROSS),
        ],
        0.25,
    ),
    "cry, cries, crying, cried": both(
        [key := _TO_FACE.by(UNDER_EYE), key.by(0.7 * DOWN + 0.05 * ASIDE)] * 2, 0.25
    ),
}
