"""Nods and shakes of the head, and what they do to the sign made with them."""

from collections import deque
from dataclasses import replace
from enum import Enum, auto

import numpy as np

from edgesign.recognition.reading import SURE, Origin, Word

STROKE = 0.035
"""Face widths that the face must travel before it counts as having turned back."""
LONGEST_STROKE = 0.45
"""Seconds. Looking at something, and back, is slower or has a pause in it."""
STROKES = 4
MARGIN = 0.3
"""Seconds on each side of a sign in which the head still belongs to it."""
REFINEMENT = 3.0
"""The odds that the head gives to a word that agrees with it, among the hands' close calls."""
AFFIRMATIVE = frozenset({"yes", "ok", "true", "correct", "can", "want", "understand", "know"})
NEGATIVE = frozenset({"no", "not", "never", "cannot", "don't want", "wrong", "without"})
UNAFFECTED = frozenset(
    {"what", "where", "when", "who", "why", "how", "which", "maybe", "sorry", "please", "but"}
    | {"hello", "bye", "thank you", "stop"}
)
"""Words that often come with a shake, and keep their meaning."""
_OPPOSITES = {"yes": "no", "can": "cannot", "want": "don't want", "with": "without"}
_MEMORY = 8.0


class Movement(Enum):
    NOD = auto()
    SHAKE = auto()


class HeadMovements:
    def __init__(self) -> None:
        self._steps: deque[tuple[float, ...]] = deque()

    def see(self, t: float, step: np.ndarray) -> None:
        """Take the face's movement since the frame before, in face widths."""
        self._steps.append((t, *step.tolist()))
        while t - self._steps[0][0] > _MEMORY:
            self._steps.popleft()

    def during(self, start: float, end: float) -> Movement | None:
        steps = np.array([s for s in self._steps if start - MARGIN <= s[0] <= end + MARGIN])
        if len(steps) <= STROKES:
            return None
        t, path = steps[:, 0], steps[:, 1:].cumsum(axis=0)
        for axis, movement in enumerate((Movement.SHAKE, Movement.NOD)):
            turns = _turns(path[:, axis].tolist())
            for run in zip(*(turns[skip:] for skip in range(STROKES + 1)), strict=False):
                strokes = np.abs(np.diff(path[list(run)], axis=0)).sum(axis=0)
                # The first stroke starts, and the last ends, at some moment of a still head.
                brisk = np.diff(t[list(run[1:-1])]).max() <= LONGEST_STROKE
                if brisk and strokes[axis] > 2 * strokes[1 - axis]:
                    return movement
        return None


def _turns(path: list[float]) -> list[int]:
    """Where the path starts, turns back and ends, leaving out wobbles."""
    turns, extreme, heading = [0], 0, 0.0
    for index, place in enumerate(path):
        moved = place - path[extreme]
        if moved * heading > 0:
            extreme = index
        elif abs(moved) > STROKE:
            turns += [extreme] * bool(heading)
            extreme, heading = index, moved
    return [*turns, extreme]


def refined(word: Word, movement: Movement | None) -> Word:
    """The hands have decided. The head settles a close call, or offers the negation."""
    if movement is None:
        return word
    if word.origin is Origin.TAUGHT:
        # Its phrase may be in any language, so it cannot be negated, only held back.
        return word if movement is Movement.NOD else _held_back(word)
    agreeing = AFFIRMATIVE if movement is Movement.NOD else NEGATIVE
    if word.text in agreeing:
        odds = REFINEMENT * word.confidence
        return replace(word, confidence=odds / (odds + 1 - word.confidence))
    if word.confidence < SURE and word.alternatives and word.alternatives[0] in agreeing:
        text, *others = word.alternatives
        word = replace(word, text=text, alternatives=(word.text, *others))
        return word if movement is Movement.NOD else _held_back(word)
    if movement is Movement.NOD or word.text in UNAFFECTED:
        return word
    negated = _OPPOSITES.get(word.text, f"not {word.text}")
    others = [text for text in word.alternatives[:-1] if text != negated]
    return _held_back(replace(word, text=negated, alternatives=(word.text, *others)))


def _held_back(word: Word) -> Word:
    return replace(word, confidence=word.confidence / 2, origin=Origin.NEGATED)
