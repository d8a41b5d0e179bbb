"""What an attempt comes to."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from edgesign.recognition.words.track import Track

MOST_HINTS = 3


class Verdict(StrEnum):
    RIGHT = "right"
    WRONG = "wrong"
    UNSEEN = "unseen"
    """The camera is at fault, or nothing was tried. It never counts against the learner."""


class Hint(NamedTuple):
    text: str
    fingers: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Grade:
    """``hints`` are short plain sentences, best first. Only a right attempt may have none.

    ``fingers`` are those that the first hint is about, named as in ``vision.hands.FINGERS``.
    ``read_as`` is the sign that a wrong attempt looked like, if any. ``wrong_letters`` are places
    in a spelled target's name. ``track`` holds the learner's joints, and is None if no hand was
    seen for long enough to replay.
    """

    verdict: Verdict
    hints: tuple[str, ...] = ()
    fingers: tuple[str, ...] = ()
    read_as: str = ""
    wrong_letters: tuple[int, ...] = ()
    track: Track | None = None


RIGHT = Grade(Verdict.RIGHT)


def wrong(hints: Sequence[Hint], read_as: str = "", letters: Sequence[int] = ()) -> Grade:
    texts = tuple(dict.fromkeys(hint.text for hint in hints))[:MOST_HINTS]
    return Grade(Verdict.WRONG, texts, hints[0].fingers, read_as, tuple(letters))


def unseen(advice: str) -> Grade:
    return Grade(Verdict.UNSEEN, (advice,))
