"""Compares a hand with a shape's accepted forms, finger by finger."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from edgesign.avatar.hand import skeleton
from edgesign.avatar.shapes import SHAPES
from edgesign.tutor.grading import wording
from edgesign.tutor.grading.alignment import centred, laid_over
from edgesign.tutor.grading.grade import Hint
from edgesign.tutor.grading.wording import WORDINGS, Wording
from edgesign.vision.fingertips import extended_fingers
from edgesign.vision.hands import CHAINS, FINGERS, KNUCKLES, TIPS, WRIST

# How far from the nearest form the tracker puts nineteen in twenty right hands of the training
# photos: in straightness, palm lengths, palm lengths and degrees.
_BEND, _THUMB, _SPREAD, _POINTING = 0.3, 0.4, 0.16, 40.0
_FOUR_SPREAD = {wording.TOGETHER: 0.03, wording.SPREAD: 0.038}
"""Finer, because nothing else tells B from 4, and the network was not taught to."""
GROSS = 3.3
"""A fault of this size is wrong, whatever the network makes of the hand."""
_FAINT = 0.4
_TRACKED_DEPTH = np.array([1, 1, 0.75])
"""The tracker flattens a hand."""


class Fault(NamedTuple):
    """``size`` is 1 at the limit of what right hands show. It is ``expected``, the more so the
    higher, if the sign that the hand was taken for differs from the target in this way."""

    hint: Hint
    size: float
    expected: float = 0.0


class Forms:
    """``models`` is ``(forms, 21, 3)``. With no ``words``, the hints come from their geometry."""

    def __init__(self, models: np.ndarray, words: Wording | None = None) -> None:
        self._models = centred(models)
        self.usual = self._models[0]
        self._words = words or _described(self._models)

    def hints(self, points: np.ndarray, taken_for: str = "") -> list[Hint]:
        """At least one. Joints place a hidden thumb poorly, so ``taken_for`` is evidence too."""
        faults = sorted(self.faults(points, taken_for), key=lambda f: -f.size - 1.5 * f.expected)
        clear = [f.hint for f in faults[1:] if f.size > (_FAINT if f.expected else 1.5)]
        return [faults[0].hint, *clear]

    def gross(self, points: np.ndarray) -> bool:
        return any(fault.size > GROSS for fault in self.faults(points))

    def faults(self, points: np.ndarray, taken_for: str = "") -> Iterator[Fault]:
        hand, models, words = centred(points), self._models, self._words
        other = WORDINGS.get(taken_for, words)
        yield from self._bends(hand, other)
        thumb = np.linalg.norm((laid_over(hand, models) - models)[:, TIPS[0]], axis=1).min()
        yield Fault(Hint(words.thumb, FINGERS[:1]), thumb / _THUMB, other.thumb != words.thumb)
        if words.spread:
            yield self._spread(hand, words.spread, other)
        if words.pointing:
            finger = (0, 9) if words.pointing == wording.UPRIGHT else (0, 8)
            off = _outside(tilt(hand, *finger), tilt(models, *finger))
            yield Fault(words.pointing, float(off) / _POINTING, other.pointing != words.pointing)

    def _spread(self, hand: np.ndarray, spread: Hint, other: Wording) -> Fault:
        if straightness(hand)[: len(spread.fingers)].min() < 0.6:  # Curled fingers have no spread.
            return Fault(spread, 0.0)
        gaps, gap = _gap(self._models, spread), float(_gap(hand, spread))
        too_close = 0 if spread in (wording.CROSSED, wording.TOGETHER) else gaps.min() - gap
        too_far = 0 if spread in wording.APART else gap - gaps.max()
        size = max(too_close, too_far, 0.0) / _FOUR_SPREAD.get(spread, _SPREAD)
        return Fault(spread, size, other.spread not in (spread, None))

    def _bends(self, hand: np.ndarray, other: Wording) -> Iterator[Fault]:
        """Fingers that must do the same thing share a hint."""
        marks, others = np.array(list(self._words.fingers)), np.array(list(other.fingers))
        sizes = _outside(straightness(hand), straightness(self._models)) / _BEND
        if self._words.pointing in (wording.SIDEWAYS, wording.DIPPED, wording.DOWN):
            sizes[marks == "n"] /= 2  # These are hidden, and the tracker guesses them.
        for mark in dict.fromkeys(self._words.fingers):
            group = marks == mark
            expected = group & (others != mark)
            least = GROSS if expected.any() else min(sizes[group].max(), 1.0)
            off = expected | (group & (sizes >= least))
            hint = wording.bend(mark, [FINGERS[1 + finger] for finger in np.flatnonzero(off)])
            # Which fingers stand up matters more than how the others are folded.
            weight = 2 if "|" in (mark, *others[expected]) else 1
            yield Fault(hint, float(sizes[group].max()), weight * expected.any())


@cache
def forms_of(shape: str) -> Forms:
    models = [skeleton(form.pose()).points * _TRACKED_DEPTH for form in SHAPES[shape]]
    return Forms(np.array(models), WORDINGS[shape])


def straightness(hands: np.ndarray) -> np.ndarray:
    """Of index to little: 1 for a straight finger, 0.3 for a round one and -0.4 in a fist."""
    lengths = np.linalg.norm(np.diff(hands[..., CHAINS[1:], :], axis=-2), axis=-1).sum(axis=-1)
    reach = np.linalg.norm(hands - hands[..., WRIST, None, :], axis=-1)
    return (reach[..., TIPS[1:]] - reach[..., KNUCKLES]) / (lengths + 1e-9)


def tilt(hands: np.ndarray, start: int = WRIST, end: int = 9) -> np.ndarray:
    """Degrees from straight up, to either side, of the line between two joints."""
    line = hands[..., end, :] - hands[..., start, :]
    return np.degrees(np.arctan2(np.abs(line[..., 0]), -line[..., 1]))


def _gap(hands: np.ndarray, spread: Hint) -> np.ndarray:
    """The mean step across the palm from one named fingertip to the next. Crossed is negative."""
    across = hands[..., 5, :] - hands[..., 13, :]
    across = across / (np.linalg.norm(across, axis=-1, keepdims=True) + 1e-9)
    count = len(spread.fingers)
    return ((hands[..., TIPS[1], :] - hands[..., TIPS[count], :]) * across).sum(-1) / (count - 1)


def _outside(value: np.ndarray, accepted: np.ndarray) -> np.ndarray:
    return np.abs(value - np.clip(value, accepted.min(axis=0), accepted.max(axis=0)))


def _described(models: np.ndarray) -> Wording:
    usual = np.median(straightness(models), axis=0)
    marks = "".join(map(wording.mark_for, usual))
    out = np.mean([extended_fingers(model)[0] for model in models]) > 0.5
    turn = Hint("Turn your hand as the model does")
    return Wording(marks, WORDINGS["L"].thumb if out else wording.AS_THE_MODEL, pointing=turn)
