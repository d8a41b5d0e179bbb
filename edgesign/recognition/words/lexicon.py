"""Weighs a stretch of movement against the built-in signs and the taught ones."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from edgesign.recognition.decoder import MOST_ALTERNATIVES
from edgesign.recognition.reading import Origin, Word
from edgesign.recognition.shapes import softmax
from edgesign.recognition.words.network import SHARPNESS, Vocabulary

TAUGHT_FROM, TAUGHT_SURE = 0.6, 0.8
"""The likeness from which a movement may be a taught sign, and from which it clearly is."""
TAUGHT_LEAD = 0.05
"""A taught sign must be this much more alike than a built-in one, since it is the same person's."""
VARIANTS = 2
UNKNOWN_ODDS = 0.3
"""How often each sign outside the vocabulary is made, against one inside it."""
LEAST_CHANCE = 0.1
"""Below this share, the best word is not even offered."""
CALIBRATION = (0.6, -0.35)
"""The slope and offset that turn the network's log odds on a word into honest ones."""


@dataclass(frozen=True, eq=False)
class Model:
    """What a taught sign's examples have in common. ``travel`` is as ``features.travel`` has it.

    ``variants`` describes the ``VARIANTS`` examples that stray furthest from the rest.
    """

    phrase: str
    description: np.ndarray
    variants: np.ndarray
    seconds: float
    travel: float


class Lexicon:
    """With ``built_in`` off, only the taught signs are named."""

    def __init__(
        self, vocabulary: Vocabulary, taught: Sequence[Model] = (), built_in: bool = True
    ) -> None:
        self._vocabulary, self._built_in = vocabulary, built_in
        self._phrases = [model.phrase for model in taught]
        width = vocabulary.signs.shape[1]
        forms = np.array([(model.description, *model.variants) for model in taught], np.float32)
        self._taught = forms.reshape(-1, 1 + VARIANTS, width).transpose(1, 0, 2).copy()
        self._log_seconds = np.log([model.seconds for model in taught], dtype=np.float32)
        self._travel = np.array([model.travel for model in taught], np.float32)
        named = np.arange(len(vocabulary.signs)) < len(vocabulary.words)
        self._bias = np.where(named, 0, math.log(UNKNOWN_ODDS)).astype(np.float32)

    def familiarity(self, descriptions: np.ndarray) -> np.ndarray:
        """How like some built-in sign each window is, whether that sign is named or not."""
        return (self._vocabulary.signs @ descriptions.T + self._bias[:, None] / SHARPNESS).max(0)

    def likeness(
        self, descriptions: np.ndarray, seconds: np.ndarray, travel: np.ndarray
    ) -> np.ndarray:
        """``(windows, taught signs)``: 1 at best. A glimpse is no hold, and a hold no movement."""
        hurried = np.maximum(self._log_seconds - np.log(seconds[:, None]) - 0.6, 0)
        unlike = np.maximum(np.abs(self._travel - travel[:, None]) - 0.5, 0)
        return (self._taught @ descriptions.T).max(axis=0).T - 0.5 * hurried - 0.2 * unlike

    def chances(self, description: np.ndarray) -> np.ndarray:
        """Of each built-in word. What is left goes to the signs that have no name here."""
        logits = SHARPNESS * (self._vocabulary.signs @ description) + self._bias
        return softmax(logits)[: len(self._vocabulary.words)]

    def word(self, description: np.ndarray, likeness: np.ndarray) -> Word | None:
        """The word for one sign, or None if it is none that can be named."""
        words = self._vocabulary.words
        cosines = self._vocabulary.signs[: len(words)] @ description
        rival = float(cosines.max()) + TAUGHT_LEAD if self._built_in else 0.0
        if len(likeness) and likeness.max() > (floor := max(TAUGHT_FROM, rival)):
            chances = softmax(30 * np.append(likeness, floor))[:-1]
            return _ranked(self._phrases, chances, taught=True)
        chances = self.chances(description)
        if not self._built_in or chances.max() < LEAST_CHANCE:
            return None
        slope, offset = CALIBRATION
        odds = (chances / (1.000001 - chances)) ** slope * math.exp(offset)
        return _ranked(words, odds / (1 + odds), taught=False)


def _ranked(texts: Sequence[str], chances: np.ndarray, taught: bool) -> Word:
    """Two signs may share a phrase, as the left- and right-handed forms of one do."""
    totals: dict[str, float] = {}
    for row in np.argsort(-chances)[: 1 + MOST_ALTERNATIVES]:
        totals[texts[row]] = totals.get(texts[row], 0.0) + float(chances[row])
    best, *others = sorted(totals, key=lambda text: -totals[text])
    origin = Origin.TAUGHT if taught else Origin.SIGNED
    return Word(best, min(totals[best], 1.0), tuple(others), origin)
