"""Judges an attempt at a J or a Z."""

from collections.abc import Sequence

from edgesign.recognition.beam import TRACED_FROM
from edgesign.recognition.reading import Mode
from edgesign.recognition.speller import Sighting
from edgesign.tutor.grading import traces
from edgesign.tutor.grading.alphabet import Alphabet, likeliest, resting, usual_pose, usual_scores
from edgesign.tutor.grading.footage import Moment
from edgesign.tutor.grading.grade import RIGHT, Grade, Verdict, wrong
from edgesign.tutor.grading.holds import ONE_SIGN
from edgesign.tutor.grading.letters import Letters
from edgesign.tutor.grading.targets import Target

TO_PASS, TO_FAIL = 0.5, 3.0
"""Seconds of stillness after a drawing, or in place of one."""
_THUMB_OUT = ("L", "Y")


class DrawnLetter:
    """The speller knows these at any usual pace. The path is for a slow learner, and for hints."""

    def __init__(self, target: Target, alphabet: Alphabet, letters: Letters) -> None:
        self._letter, self._alphabet, self._letters = target.sign, alphabet, letters
        self._checked: float | None = None

    def see(self, moment: Moment) -> None:
        self._letters.see(moment)

    def over(self, t: float) -> bool:
        still = self._letters.stillness
        if self._letters.text and (still.dropped(t) or still.seconds() > TO_FAIL):
            return True
        if still.seconds() < TO_PASS or self._checked == still.moved_at:
            return False
        self._checked = still.moved_at
        return self._judged(self._letters.text).verdict is Verdict.RIGHT

    def grade(self) -> Grade | None:
        sightings = self._letters.sightings
        if len(sightings) < 5 or resting(sightings):
            return None
        return self._judged(self._letters.finish())

    def _judged(self, text: str) -> Grade:
        letter, sightings = self._letter, self._letters.sightings
        if len(set(text) - {letter, *TRACED_FROM[letter]}) > 1:
            return wrong([ONE_SIGN])
        trace = traces.best_trace(letter, sightings)
        # A J turns its fingers out of sight, so the shape in which it sets out counts too.
        opening = sightings[trace.first : (2 * trace.first + trace.last) // 3 + 1] if trace else []
        refusal = misshapen(letter, sightings, self._alphabet)
        if refusal and (not opening or misshapen(letter, opening, self._alphabet)):
            return refusal
        if letter in text or (trace and trace.good):
            return RIGHT if trace else wrong([traces.bigger(letter)])
        return wrong([traces.hint(letter, trace)], likeliest(usual_scores(sightings), Mode.LETTERS))


def misshapen(letter: str, sightings: Sequence[Sighting], alphabet: Alphabet) -> Grade | None:
    """The refusal, if this hand's shape is not one to draw a J or a Z with."""
    points, taken_for = usual_pose(sightings), likeliest(usual_scores(sightings), Mode.LETTERS)
    if taken_for not in _THUMB_OUT and not alphabet.forms(letter).gross(points):
        return None
    return wrong(alphabet.hints(letter, points, taken_for), taken_for)
