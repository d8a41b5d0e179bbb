"""Beam search over spellings: a hidden Markov model fed by shape scores and timing."""

import heapq
import math
from collections import defaultdict
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from edgesign.recognition.prior import Prior
from edgesign.recognition.reading import Word
from edgesign.recognition.timing import Phase

BEAM = 24
MOST_ALTERNATIVES = 4
NEW_LETTER = 0.1
DOUBLE = 0.05
SEAMLESS = 0.02
"""The odds on one letter following another with no movement seen between them."""
SHAPE_WEIGHT = 0.7
NO_SIGN_WEIGHT = 0.7
TRACED_FROM = {"J": "IY", "Z": "DXGQLP"}
"""The still letters that a traced one looks like before and after its movement."""
KEEP_START = 0.02
"""The odds on such a letter being meant, as in FIJI."""
HESITATION, LONGEST_HESITATION = 0.25, 6
"""A hold is too short to count below this share of the word's beat, or this many ticks."""
CALIBRATION = (0.7, 0.0)
"""The slope and offset that turn the beam's log odds on a word into honest ones."""

_HESITANT = 0.4
_LONGEST_LEAD_IN = 200
_BETWEEN, _HELD, _MOVING = range(3)


class _Path(NamedTuple):
    """``last`` outlives the word, so that a letter still held does not open the next one."""

    text: str
    last: str
    state: int


class Decoder:
    def __init__(self, shapes: str, prior: Prior) -> None:
        self._shapes, self._prior = shapes, prior
        self._hesitation = 0.0
        self.forget()

    def forget(self) -> None:
        """Start afresh, as when the hand has been down."""
        self._beam = {_Path("", "", _BETWEEN): 1.0}
        self._steady = 0.0
        self._start_word()

    def step(self, phases: np.ndarray, scores: np.ndarray) -> None:
        """Take one tick's ``Phase`` chances and shape scores, which are NaN with no hand."""
        if not self.spelling and phases[Phase.IDLE] > 0.9:
            self._start_word()
        self._ticks.append((phases, scores))
        self._advance(phases, scores)
        self.spelling = max(self._texts().items(), key=itemgetter(1))[0]
        del self._onsets[len(self.spelling) :]
        self._onsets += [len(self._ticks)] * (len(self.spelling) - len(self._onsets))
        if not self.spelling and len(self._ticks) > _LONGEST_LEAD_IN:
            self._start_word()

    def _start_word(self) -> None:
        self.spelling = ""
        self._opening = self._beam, self._steady
        self._ticks: list[tuple[np.ndarray, np.ndarray]] = []
        self._onsets: list[int] = []

    def _revise(self) -> None:
        """Read the word again, now that its pace is known.

        Among slow letters, a shape that lasted a moment was a hesitation.
        """
        beats = np.diff([*self._onsets, len(self._ticks)])[:-1]
        if len(beats) > 1 and (brief := min(HESITATION * np.median(beats), LONGEST_HESITATION)) > 1:
            (self._beam, self._steady), self._hesitation = self._opening, float(brief)
            for tick in self._ticks:
                self._advance(*tick)
            self._hesitation = 0.0

    def _advance(self, phases: np.ndarray, scores: np.ndarray) -> None:
        idle, changing, holding, doubling, j, z = phases.tolist()
        fits = self._fits(scores, holding)
        unsigned = NO_SIGN_WEIGHT * float(scores[-1]) if fits else 1.0
        gap = idle + changing + holding * unsigned + 1e-4
        holding *= 1 - unsigned
        new_letter = NEW_LETTER
        if self._hesitation:
            gap += _HESITANT * holding
            new_letter = min(NEW_LETTER, _HESITANT**self._hesitation)
        traces = {c: p for c, p in (("J", j), ("Z", z)) if p > 0.01 and "A" in self._shapes}
        beam: defaultdict[_Path, float] = defaultdict(float)
        for (text, last, state), chance in self._beam.items():
            beam[_Path(text, last, _BETWEEN)] += chance * gap
            fit = fits.get(last, 0.0)
            if last in TRACED_FROM and state != _BETWEEN:
                fit = max(fits.get(shape, 0.0) for shape in TRACED_FROM[last])
            beam[_Path(text, last, _HELD)] += chance * holding * fit
            opening = chance * holding * new_letter * (1 if state == _BETWEEN else SEAMLESS)
            for letter, fit_as_new in fits.items():
                if letter != last:
                    odds = opening * fit_as_new * self._prior.letter(text, letter)
                    beam[_Path(text + letter, letter, _HELD)] += odds
            if state == _MOVING:
                beam[_Path(text, last, _MOVING)] += chance * traces.get(last, doubling)
            elif text and fit and doubling > 0.01:
                odds = chance * doubling * fit * DOUBLE * self._prior.letter(text, last)
                beam[_Path(text + last, last, _MOVING)] += odds
            for letter, tracing in traces.items():
                if (letter, _MOVING) != (last, state):
                    for stem, odds in self._before_trace(text, letter):
                        beam[_Path(stem + letter, letter, _MOVING)] += chance * tracing * odds
        best = heapq.nlargest(BEAM, beam.items(), key=itemgetter(1))
        top = best[0][1]
        self._beam = {path: chance / top for path, chance in best if chance > 1e-5 * top}

    def end_word(self) -> Word | None:
        """The word so far, if there is one. The next starts afresh."""
        self._revise()
        texts = {text: chance * self._prior.word(text) for text, chance in self._texts().items()}
        signed = bool(self.spelling)
        beam: defaultdict[_Path, float] = defaultdict(float)
        for path, chance in self._beam.items():
            beam[path._replace(text="")] += chance
        self._beam = beam
        self._start_word()
        if not signed or not any(texts):
            return None
        best, *others = sorted(filter(None, texts), key=lambda text: -texts[text])
        doubt = max(sum(texts.values()) - texts[best], 1e-5 * texts[best])
        return Word(best, _calibrated(texts[best] / doubt), tuple(others[:MOST_ALTERNATIVES]))

    def _fits(self, scores: np.ndarray, holding: float) -> dict[str, float]:
        """How well each likely letter fits, the best being 1.

        A steady hand repeats its evidence without adding to it, so each tick counts for less.
        """
        self._steady = self._steady * holding + 1
        if math.isnan(scores[0]):
            return {}
        weight = SHAPE_WEIGHT / max(1.0, self._steady / 2) ** 1.5
        shares = (scores[:-1] / scores[:-1].max()).tolist()
        likely = heapq.nlargest(5, zip(shares, self._shapes, strict=True))
        return {letter: share**weight for share, letter in likely}

    def _before_trace(self, text: str, letter: str) -> list[tuple[str, float]]:
        """The texts that a traced letter may follow, with their odds."""
        if text and text[-1] in TRACED_FROM[letter]:
            # Give back what the prior made of the letter that this replaces.
            return [(text[:-1], 1 / self._prior.letter(text[:-1], text[-1])), (text, KEEP_START)]
        return [(text, NEW_LETTER * (DOUBLE if text.endswith(letter) else 1))]

    def _texts(self) -> dict[str, float]:
        texts: defaultdict[str, float] = defaultdict(float)
        for path, chance in self._beam.items():
            texts[path.text] += chance
        return texts


def _calibrated(odds: float) -> float:
    slope, offset = CALIBRATION
    return 1 / (1 + math.exp(-slope * math.log(odds) - offset))
