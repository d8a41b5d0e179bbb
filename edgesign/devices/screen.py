"""Everything that a display can show."""

from dataclasses import dataclass, field
from enum import StrEnum

from edgesign.conversation.draft import Draft
from edgesign.recognition.reading import Mode
from edgesign.tutor.view import View

CAMERA = "Camera"
"""This part words its own faults in full, and logs them."""
TOO_DARK = "Too dark"
LIGHT_ADVICE = "Add light, and uncover the lens."


class Outcome(StrEnum):
    """How far an utterance got. The values are the labels on the displays."""

    SAYING = "Saying"
    SAID = "Said"
    FAILED = "Not said"
    SILENT = "Signed"  # speech is off


@dataclass(frozen=True)
class Utterance:
    number: int
    text: str
    outcome: Outcome


@dataclass(frozen=True)
class Caption:
    """The other side's turn. Captions and utterances are numbered in one series."""

    number: int
    text: str
    typed: bool = False

    @property
    def label(self) -> str:
        return "Reply" if self.typed else "Heard"


@dataclass(frozen=True)
class Fault:
    """``problem`` is short enough for an LCD. ``advice`` goes to the log and to ``doctor``."""

    part: str
    problem: str
    advice: str = ""

    def __str__(self) -> str:
        return self.problem if self.part == CAMERA else f"{self.part}: {self.problem}"

    @property
    def in_full(self) -> str:
        return f"{str(self).rstrip('.')}. {self.advice}".rstrip()


@dataclass(frozen=True)
class Screen:
    """``utterances`` and ``captions`` are the recent ones, oldest first.

    ``notice`` is as in ``TOO_DARK``. ``choices`` can replace the last word. ``listening`` says
    that the microphone is on, and ``hearing`` that someone is speaking into it. ``pairing``
    holds a secret, so it must never reach a log or the page. While there is a ``tutor``, it takes
    the place of the conversation.
    """

    mode: Mode = Mode.LETTERS
    draft: Draft = field(default_factory=Draft)
    utterances: tuple[Utterance, ...] = ()
    faults: tuple[Fault, ...] = ()
    notice: str = ""
    choices: tuple[str, ...] = ()
    captions: tuple[Caption, ...] = ()
    listening: bool = False
    hearing: bool = False
    tutor: View | None = None
    pairing: str = field(default="", repr=False)
