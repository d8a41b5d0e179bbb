"""How likely a spelling is in English. It is bounded, so it settles close calls and no others."""

import itertools
import string
import unicodedata
import zlib
from collections.abc import Iterable
from functools import cache

import numpy as np

from edgesign import paths

TABLES = "english.npz"
EDGE = 26
"""The number that stands for a word's start and end; letters are 0 to 25."""
LEAST_LETTER_ODDS, MOST_LETTER_ODDS = 0.5, 1.5
DICTIONARY_ODDS, OWN_WORD_ODDS = 10.0, 20.0
_STRENGTH = 0.5


def fingerprint(word: str) -> int:
    return zlib.crc32(word.encode())


def spelled(text: str) -> list[str]:
    """The words of ``text`` as they are fingerspelled: capitals, with no accents or marks."""
    words = unicodedata.normalize("NFKD", text).upper().split()
    return ["".join(c for c in word if c in string.ascii_uppercase) for word in words]


class Prior:
    """Odds of 1 are neutral. This one is neutral throughout, as digits need."""

    def letter(self, text: str, letter: str) -> float:
        """The odds on ``letter`` coming after ``text``."""
        return 1.0

    def word(self, text: str) -> float:
        """The odds on ``text`` being a whole word."""
        return 1.0


class English(Prior):
    def __init__(self, own_words: Iterable[str] = ()) -> None:
        self._own = {word for text in own_words for word in spelled(text)}
        self._own_starts = {word[:end] for word in self._own for end in range(2, len(word) + 1)}
        self._odds, self._dictionary = _tables()

    def letter(self, text: str, letter: str) -> float:
        if text + letter in self._own_starts:
            return MOST_LETTER_ODDS
        return self._odds[text[-2:] + letter]

    def word(self, text: str) -> float:
        if text in self._own:
            return OWN_WORD_ODDS
        return DICTIONARY_ODDS if len(text) == 1 or fingerprint(text) in self._dictionary else 1.0


@cache
def _tables() -> tuple[dict[str, float], frozenset[int]]:
    with np.load(paths.shipped_model(TABLES)) as file:
        chances, words = file["next_letter"].astype(float), file["words"]
    # Measured against a typical letter's chance, so that length itself is neither good nor bad.
    odds = ((chances / 0.08) ** _STRENGTH).clip(LEAST_LETTER_ODDS, MOST_LETTER_ODDS)
    # Any letter may be signed alone, so the first is never held against it.
    odds[EDGE, EDGE] = 1.0
    runs = map("".join, itertools.product([*string.ascii_uppercase, ""], repeat=3))
    # An edge can only lead a run, and those that lead come last, so they overwrite the rest.
    return dict(zip(runs, odds.ravel().tolist(), strict=True)), frozenset(words.tolist())
