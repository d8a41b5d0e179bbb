"""What a teacher would say of each letter's and digit's shape."""

from collections.abc import Sequence
from typing import NamedTuple

from edgesign.tutor.grading.grade import Hint

BENDS = {
    "|": "Straighten your {}",
    "n": "Curl your {} into your palm",
    "c": "Curve your {} into an open C",
    "o": "Curve your {} to meet your thumb",
    "e": "Bend your {} so the tips rest just above your thumb",
    "?": "Bend your {} into a hook",
    "~": "Bend your {} halfway",
}
"""What a finger does, under the mark that stands for it in ``Wording.fingers``."""

_PAIR = ("index", "middle")
CROSSED = Hint("Cross your middle finger over your index", ("middle", "index"))
PAIRED = Hint("Hold your index and middle fingers together, side by side", _PAIR)
PARTED = Hint("Spread your index and middle fingers apart", _PAIR)
TOGETHER = Hint("Keep your fingers together", (*_PAIR, "ring", "little"))
SPREAD = Hint("Spread your fingers apart", (*_PAIR, "ring", "little"))
THREE_SPREAD = Hint("Spread your three raised fingers apart", (*_PAIR, "ring"))
APART = (PARTED, SPREAD, THREE_SPREAD)

UPRIGHT = Hint("Hold your hand upright")
SIDEWAYS = Hint("Turn your hand so that your index points sideways", ("index",))
DIPPED = Hint("Tip your hand over so that your middle finger points down", ("middle",))
DOWN = Hint("Tip your hand over so that your index points down", ("index",))

_IN_FRONT = "Put your thumb in front of your curled fingers"
_ACROSS = "Fold your thumb across your palm"
_OUT = "Stick your thumb out to the side"
_PARALLEL = "Hold your thumb alongside your index, a little apart"
_BETWEEN = "Rest your thumb between your index and middle fingers"


class Wording(NamedTuple):
    """``fingers`` has a mark of ``BENDS`` for each of index to little."""

    fingers: str
    thumb: str
    spread: Hint | None = None
    pointing: Hint | None = UPRIGHT


def _touch(finger: str) -> str:
    return f"Touch your thumb to the tip of your {finger} finger"


_O = Wording("oooo", "Close the circle: touch your thumb to your fingertips")
_F = Wording("o|||", _touch("index"))
_V = Wording("||nn", _IN_FRONT, PARTED)
WORDINGS = {
    "A": Wording("nnnn", "Rest your thumb against the side of your index finger"),
    "B": Wording("||||", _ACROSS, TOGETHER),
    "C": Wording("cccc", "Leave a wide gap between your thumb and fingertips"),
    "D": Wording("|ooo", _touch("middle")),
    "E": Wording("eeee", "Tuck your thumb in below your fingertips"),
    "F": _F,
    "G": Wording("|nnn", _PARALLEL, pointing=SIDEWAYS),
    "H": Wording("||nn", _IN_FRONT, PAIRED, SIDEWAYS),
    "I": Wording("nnn|", _IN_FRONT),
    "J": Wording("nnn|", _IN_FRONT, pointing=None),
    "K": Wording("||nn", _BETWEEN, PARTED),
    "L": Wording("|nnn", _OUT),
    "M": Wording("nnnn", "Tuck your thumb under three fingers: index, middle, ring"),
    "N": Wording("nnnn", "Tuck your thumb under two fingers: index and middle"),
    "O": _O,
    "P": Wording("||nn", _BETWEEN, PARTED, DIPPED),
    "Q": Wording("|nnn", _PARALLEL, pointing=DOWN),
    "R": Wording("||nn", _IN_FRONT, CROSSED),
    "S": Wording("nnnn", _IN_FRONT),
    "T": Wording("nnnn", "Tuck your thumb under your index finger only"),
    "U": Wording("||nn", _IN_FRONT, PAIRED),
    "V": _V,
    "W": Wording("|||n", "Hold your little finger down with your thumb", THREE_SPREAD),
    "X": Wording("?nnn", _IN_FRONT),
    "Y": Wording("nnn|", _OUT),
    "Z": Wording("|nnn", _IN_FRONT, pointing=None),
    "0": _O,
    "1": Wording("|nnn", _IN_FRONT),
    "2": _V,
    "3": Wording("||nn", _OUT, PARTED),
    "4": Wording("||||", _ACROSS, SPREAD),
    "5": Wording("||||", _OUT, SPREAD),
    "6": Wording("|||o", _touch("little")),
    "7": Wording("||o|", _touch("ring")),
    "8": Wording("|o||", _touch("middle")),
    "9": _F,
}
AS_THE_MODEL = "Place your thumb as the model does"


def mark_for(straightness: float) -> str:
    """For a finger that has no wording of its own."""
    return "|" if straightness > 0.75 else "n" if straightness < 0.05 else "~"


def bend(mark: str, fingers: Sequence[str]) -> Hint:
    *others, last = fingers
    named = f"{', '.join(others)} and {last} fingers" if others else f"{last} finger"
    return Hint(BENDS[mark].format("fingers" if len(fingers) == 4 else named), tuple(fingers))
