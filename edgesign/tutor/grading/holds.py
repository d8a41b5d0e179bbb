"""Judges an attempt at one still letter or digit, from the shapes that the hand held."""

import math
from dataclasses import dataclass, field

import numpy as np

from edgesign.recognition.speller import Sighting
from edgesign.tutor.grading.alignment import centred
from edgesign.tutor.grading.alphabet import Alphabet, resting
from edgesign.tutor.grading.footage import Moment
from edgesign.tutor.grading.grade import Grade, Hint, Verdict, wrong
from edgesign.tutor.grading.letters import Letters
from edgesign.tutor.grading.targets import Target
from edgesign.vision.hands import TIPS, hand_size, palm_centre

# Seconds.
BRIEF, TO_PASS, TO_FAIL = 0.24, 0.7, 1.8
"""The least hold that counts, and those that end an attempt. A wrong one leaves time to mend it."""
_FLICKER, _SLOWEST_FRAME = 0.26, 0.55
_A_WHILE = 15
"""Frames."""
MOST_OF_IT = 0.6
"""The share of a file's held signs that must be the target."""
_DRIFT, _CHANGE = 0.45, 0.35
"""Palm lengths that the palm, and any fingertip about it, may stray within one hold."""
_SHARED = 0.2
"""Of the shape scores. M and N differ by less than a fingertip may stray."""
ONE_SIGN = Hint("Make just the one sign, and hold it")
KEEP_STILL = Hint("Hold your hand still for a moment")


@dataclass(eq=False)
class _Hold:
    sightings: list[Sighting] = field(default_factory=list)
    sums: tuple[np.ndarray | float, ...] = (0.0, 0.0, 0.0)

    @property
    def seconds(self) -> float:
        return self.sightings[-1].t - self.sightings[0].t

    def add(self, sighting: Sighting) -> None:
        self.sightings.append(sighting)
        self.sums = tuple(a + b for a, b in zip(self.sums, _traits(sighting), strict=True))

    def goes_on_with(self, sighting: Sighting, latest: bool) -> bool:
        place, tips, scores = (np.divide(total, len(self.sightings)) for total in self.sums)
        new_place, new_tips, new_scores = _traits(sighting)
        return bool(
            sighting.t - self.sightings[-1].t <= (_SLOWEST_FRAME if latest else _FLICKER)
            and math.dist(place, new_place) < _DRIFT * hand_size(sighting.points)
            and np.linalg.norm(tips - new_tips, axis=1).max() < _CHANGE
            and np.minimum(scores, new_scores).sum() > _SHARED
        )


def _traits(sighting: Sighting) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    return palm_centre(sighting.points), centred(sighting.points)[TIPS, :2], sighting.scores


class HeldShape:
    """A ``live`` learner may mend a shape, so the last one counts. In a file, most of it must."""

    def __init__(self, target: Target, alphabet: Alphabet, letters: Letters, live: bool) -> None:
        self._shape, self._alphabet, self._live = target.sign, alphabet, live
        self._letters = letters
        self._holds: list[_Hold] = []
        self._next_look = -math.inf

    def see(self, moment: Moment) -> None:
        if not (sighting := self._letters.see(moment)).seen:
            return
        # The hold before the last may have been broken only by one bad frame.
        recent = self._holds[-3:]
        hold = next((h for h in recent if h.goes_on_with(sighting, h is recent[-1])), _Hold())
        if hold in recent:
            self._holds.remove(hold)
        hold.add(sighting)
        self._holds.append(hold)

    def over(self, t: float) -> bool:
        if not self._holds or t < self._next_look:
            return False
        self._next_look, hold = t + 0.15, self._holds[-1]
        if self._letters.stillness.dropped(t):
            return any(h.seconds >= TO_PASS / 2 and not resting(h.sightings) for h in self._holds)
        if hold.seconds < TO_PASS or resting(hold.sightings):
            return False
        return hold.seconds >= TO_FAIL or self._graded(hold).verdict is Verdict.RIGHT

    def grade(self) -> Grade | None:
        raised = [hold for hold in self._holds if not resting(hold.sightings)]
        holds = [hold for hold in raised if hold.seconds >= BRIEF]
        if self._shape == "I" and self._letters.finish().endswith("J"):
            return wrong([Hint("Keep your hand still: that movement makes it a J")], "J")
        if not holds:
            moving = sum(len(hold.sightings) for hold in raised) > _A_WHILE
            return wrong([KEEP_STILL]) if moving else None
        grades = {hold: self._graded(hold) for hold in holds}
        passed = [hold for hold in holds if grades[hold].verdict is Verdict.RIGHT]
        # A relaxed hand before or after is no sign, and does not count against the one that was.
        others = [hold for hold in holds if grades[hold].read_as]
        if not passed:
            return grades[max(others or holds, key=lambda hold: hold.seconds)]
        right, astray = (sum(hold.seconds for hold in each) for each in (passed, others))
        tried = {grades[hold].read_as for hold in others}
        mended = self._live and holds[-1] in passed and len(tried) < 2
        if mended or right >= MOST_OF_IT * (right + astray):
            return grades[passed[0]]
        return grades[others[0]] if len(tried) < 2 and astray > 2 * right else wrong([ONE_SIGN])

    def _graded(self, hold: _Hold) -> Grade:
        return self._alphabet.grade(self._shape, hold.sightings)
