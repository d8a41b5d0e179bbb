"""A taught sign, and the limits on one."""

import re
from dataclasses import dataclass

import numpy as np

from edgesign.errors import EdgesignError
from edgesign.recognition.shapes import SHAPES
from edgesign.recognition.words.track import Track
from edgesign.texts import is_plain, one_line

FEWEST_EXAMPLES, MOST_EXAMPLES = 3, 20
MOST_SIGNS = 2000
LONGEST_NAME, LONGEST_PHRASE = 60, 100
LONGEST_EXAMPLE = 15.0
"""Seconds."""
MOST_FRAMES = 1000
_VOICE = re.compile(r"[A-Za-z0-9][A-Za-z0-9_+/-]{0,39}")


class TeachingError(EdgesignError):
    """A sign cannot be taught, kept or shared."""


@dataclass(frozen=True, eq=False)
class Sign:
    """``phrase`` is what is shown and spoken."""

    name: str
    phrase: str
    examples: tuple[Track, ...]

    @classmethod
    def checked(cls, name: str, phrase: str | None, examples: tuple[Track, ...]) -> "Sign":
        name, phrase = checked_texts(name, phrase)
        if not FEWEST_EXAMPLES <= len(examples) <= MOST_EXAMPLES:
            raise TeachingError(
                f"A sign needs {FEWEST_EXAMPLES} to {MOST_EXAMPLES} examples, "
                f"and {name!r} has {len(examples)}."
            )
        for example in examples:
            if len(example.t) > MOST_FRAMES:
                raise TeachingError(f"An example of {name!r} has over {MOST_FRAMES} frames.")
            if np.ptp(example.t) > LONGEST_EXAMPLE:
                raise TeachingError(f"An example of {name!r} is over {LONGEST_EXAMPLE:.0f} s long.")
            if not shows_a_hand(example):
                raise TeachingError(f"An example of {name!r} shows no hand, or only a glimpse.")
        return cls(name, phrase, examples)

    @property
    def letter(self) -> str | None:
        """The held letter or digit that this replaces, if it is named for one and says no more."""
        letter = self.name.upper()
        own = len(letter) == 1 and any(letter in shapes for shapes in SHAPES.values())
        return letter if own and self.phrase.upper() == letter else None


@dataclass(frozen=True)
class Language:
    """A sign language that stands in for ASL. ``voice`` is espeak-ng's name for its speech."""

    name: str
    voice: str | None = None

    @classmethod
    def checked(cls, name: str, voice: str | None) -> "Language":
        if voice is not None and not _VOICE.fullmatch(voice):
            raise TeachingError(f"{voice!r} is no voice. Use one from `espeak-ng --voices`.")
        return cls(checked_text(name, "A language's name", LONGEST_NAME), voice)


def checked_texts(name: str, phrase: str | None) -> tuple[str, str]:
    """With no phrase, a sign says its name."""
    name = checked_text(name, "A sign's name", LONGEST_NAME)
    return name, name if phrase is None else checked_text(phrase, "A phrase", LONGEST_PHRASE)


def shows_a_hand(example: Track) -> bool:
    return len(example.t) > 2 and np.isfinite(example.ticks()[..., 0, 0]).any(axis=1).sum() >= 5


def checked_text(text: str, what: str, longest: int) -> str:
    """As one line. ``what`` starts the error's message."""
    if not is_plain(text):
        raise TeachingError(f"{what} must be plain text, which {text!a} is not.")
    if not 0 < len(text := one_line(text)) <= longest:
        raise TeachingError(f"{what} must have 1 to {longest} characters.")
    return text


def key(name: str) -> str:
    """Names that differ only in case or spacing are one name."""
    return one_line(name).casefold()
