"""The avatar signing a text, as a picture for any moment."""

from dataclasses import dataclass

import numpy as np

from edgesign.avatar.render import draw, plain_backdrop
from edgesign.avatar.script import Kind, cues
from edgesign.avatar.spelling import _hands
from edgesign.errors import InputError

SLOWEST, FASTEST = 0.25, 3.0
SIZE = (640, 480)


@dataclass(frozen=True)
class Word:
    """A word as written, or the few words of one sign, and the seconds in which it is signed."""

    text: str
    start: float
    end: float


class Performance:
    """Raises ``InputError`` for a text that is empty or too long, or a speed out of range."""

    def __init__(self, text: str, speed: float = 1.0, *, left: bool = False) -> None:
        if not SLOWEST <= speed <= FASTEST:
            raise InputError(f"The speed must be from {SLOWEST} to {FASTEST:g}, not {speed:g}.")
        self.words: list[Word] = []
        self._left, self._speed, self.seconds = left, speed, 0.0
        self._letters = []
        for cue in cues(text, ()):
            letters = "".join(part.text for part in cue.parts if part.kind is Kind.SPELLED)
            end = self.seconds + (1.4 + 0.7 * len(letters)) / speed
            self.words.append(Word(cue.text, self.seconds, end))
            self._letters.append(letters)
            self.seconds = end

    def picture(self, t: float, size: tuple[int, int] = SIZE) -> np.ndarray:
        """The BGR picture of ``size`` (width, height) at ``t`` seconds."""
        backdrop = plain_backdrop(size)
        for word, letters in zip(self.words, self._letters, strict=True):
            if letters and word.start <= t < word.end:
                for when, hand in _hands(letters, 15, 1.5, size, self._left):
                    if when >= (t - word.start) * self._speed:
                        return draw(hand, backdrop)
        return backdrop
