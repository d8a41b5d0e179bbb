"""What the pipeline makes of each frame."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto

from edgesign.vision.hands import Hand
from edgesign.vision.outline import Outline
from edgesign.vision.scene import Scene

SURE = 0.6
"""The confidence from which a word is spoken without being confirmed."""


class Mode(StrEnum):
    """Letters and digits are read apart, because 2/V, 6/W, 9/F and 0/O look alike."""

    LETTERS = "letters"
    DIGITS = "digits"
    WORDS = "words"
    AUTO = "auto"
    """Words, and spelled names between them."""

    @property
    def alphabet(self) -> "Mode":
        """The mode in which a single hand shape is read."""
        return Mode.DIGITS if self is Mode.DIGITS else Mode.LETTERS


class Action(StrEnum):
    """What a key, a button or a gesture asks for."""

    DELETE = "delete"
    NEXT = "next"
    CONFIRM = "confirm"
    REPEAT = "repeat"
    CLEAR = "clear"
    MODE = "mode"


class Origin(Enum):
    SPELLED = auto()
    SIGNED = auto()
    TAUGHT = auto()
    NEGATED = auto()
    """Signed with a shake of the head. Only a confirm may have it spoken."""


@dataclass(frozen=True)
class Word:
    """``confidence`` is the chance that ``text`` is exactly right. The best alternative leads."""

    text: str
    confidence: float
    alternatives: tuple[str, ...] = ()
    origin: Origin = Origin.SPELLED


@dataclass(frozen=True, eq=False)
class Reading:
    """One frame's result.

    ``spelling`` is the word so far, which later frames may revise. ``word`` is set once, when
    the word ends. With an ``action``, ``word`` is whatever was being spelled when it came.
    When several words end at once, ``word`` is the last and ``earlier`` holds the others.
    ``scene`` and its ``signer`` are None on a frame that was skipped.
    """

    t: float
    mode: Mode
    spelling: str = ""
    word: Word | None = None
    action: Action | None = None
    hand_seen: bool = False
    too_dark: bool = False
    outline: Outline | None = None
    earlier: tuple[Word, ...] = ()
    scene: Scene | None = None
    signer: Hand | None = None

    @property
    def words(self) -> tuple[Word, ...]:
        """Every word that ended, in order."""
        return (*self.earlier, self.word) if self.word else ()
