"""Reads what the learner's own hand spells, with the pipeline's speller."""

import difflib

from edgesign.recognition.prior import Prior
from edgesign.recognition.reading import Word
from edgesign.recognition.speller import Sighting, Speller
from edgesign.recognition.timing import Timing
from edgesign.tutor.grading.alphabet import Alphabet, Signer
from edgesign.tutor.grading.footage import Moment
from edgesign.tutor.grading.stillness import Stillness
from edgesign.tutor.grading.targets import Kind, Target

FAVOUR = 5.0
"""The odds given to each letter of the target. The speller counts a held letter's chance to about
the power 2.3, so this is the benefit of the doubt that a letter gets alone."""


class _Expected(Prior):
    """Settles each close call in the target's favour, and has no taste for English."""

    def __init__(self, text: str) -> None:
        self._text, self.so_far = text, ""

    def word(self, text: str) -> float:
        matcher = difflib.SequenceMatcher(None, self._text, self.so_far + text, autojunk=False)
        slips = [
            # The rest of the word may be still to come.
            max((end - start) * (made_end < len(self.so_far + text)), made_end - made_start)
            for change, start, end, made_start, made_end in matcher.get_opcodes()
            if change != "equal"
        ]
        return FAVOUR ** -min(sum(slips), 20)


class Letters:
    """A pause to think ends no word here.

    ``sightings`` holds each sight of the signing hand, and ``onsets`` when each letter was read.
    """

    def __init__(self, target: Target, alphabet: Alphabet, timing: Timing) -> None:
        self._signer, self._expected = Signer(alphabet, target.mode), _Expected(target.sign)
        prior = self._expected if target.kind is Kind.SPELLED else Prior()
        self._speller = Speller(target.mode, timing, prior)
        self.stillness = Stillness()
        self.sightings: list[Sighting] = []
        self.onsets: list[float] = []
        self.changed_at = 0.0

    @property
    def text(self) -> str:
        return self._expected.so_far + self._speller.spelling

    @property
    def spelling(self) -> bool:
        return bool(self._speller.spelling)

    def see(self, moment: Moment) -> Sighting:
        sighting, before = self._signer.see(moment), len(self.text)
        self._add(self._speller.see(sighting))
        if sighting.seen:
            self.sightings.append(sighting)
            self.stillness.see(moment.t, sighting.points[None])
        if len(self.text) != before:
            self.changed_at = moment.t
            self.onsets = (self.onsets + [moment.t] * len(self.text))[: len(self.text)]
        return sighting

    def finish(self) -> str:
        self._add(self._speller.finish())
        return self.text

    def _add(self, word: Word | None) -> None:
        self._expected.so_far += word.text if word else ""
