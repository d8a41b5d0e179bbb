"""Everything that a display can show."""

from dataclasses import dataclass, field
from enum import StrEnum

from edgesign.conversation.draft import Draft
from edgesign.recognition.reading import Mode

CAMERA = "Camera"
"""This part words its own faults in full, and logs them."""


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
    """``utterances`` are the recent ones, oldest first. ``notice`` is as in "Too dark"."""

    mode: Mode = Mode.LETTERS
    draft: Draft = field(default_factory=Draft)
    utterances: tuple[Utterance, ...] = ()
    faults: tuple[Fault, ...] = ()
    notice: str = ""
