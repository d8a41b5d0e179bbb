"""Reads a word twice: as it is spelled, for the display, and again whole, when it ends."""

import itertools
import math

import numpy as np

from edgesign.recognition import beam
from edgesign.recognition.prior import Prior
from edgesign.recognition.reading import Word
from edgesign.recognition.timing import Phase

MOST_ALTERNATIVES = 4
SHAPE_WEIGHT, SHAPE_GROWTH = 1.2, 0.25
"""A still hand repeats its evidence: a hold counts as this weight times its ticks to this power."""
HESITATION, FALSE_START = 0.25, 0.55
"""A hold is doubted below this share of the word's beat. Signers dwell on their first letter."""
SLOWEST_BEAT = 26
HESITANT = 0.7
FAINT_WORD, MOST_IDLE, LONGEST_FIDGET = 0.35, 0.2, 24
"""A word this unsure, from a hand that idled this much within so few ticks, is dropped."""
CALIBRATION = (0.8, -0.5)
"""The slope and offset that turn the beam's log odds on a word into honest ones."""
_LONGEST_LEAD_IN = 200


class Decoder:
    """``spelling`` is the word so far."""

    def __init__(self, shapes: str, prior: Prior) -> None:
        self._search, self._prior = beam.Search(shapes, prior), prior
        self.forget()

    def forget(self) -> None:
        """Start afresh, as when the hand has been down."""
        self._beam = beam.START
        self._steady = 0.0
        self._start_word()

    def step(self, phases: np.ndarray, scores: np.ndarray) -> None:
        """Take one tick's ``Phase`` chances and shape scores, which are NaN with no hand."""
        self._ticks.append((phases, scores))
        self._steady = _steadier(self._steady, float(phases[Phase.HOLDING]))
        self._beam = self._search.step(self._beam, phases, scores, _weight(2 * self._steady))
        texts = beam.spellings(self._beam)
        self.spelling = max(texts, key=texts.__getitem__)
        del self._onsets[len(self.spelling) :]
        self._onsets += [len(self._ticks)] * (len(self.spelling) - len(self._onsets))
        if not self.spelling and len(self._ticks) > _LONGEST_LEAD_IN:
            self._beam = beam.emptied(self._beam)
            self._start_word()

    def end_word(self) -> Word | None:
        """The word so far, if there is one. The next starts afresh."""
        word = self._best(self._reread()) if self.spelling else None
        if word and word.confidence < FAINT_WORD and self._was_fidgeting():
            word = None
        self._beam = beam.emptied(self._beam)
        self._start_word()
        return word

    def _was_fidgeting(self) -> bool:
        """Whether the letters came in a moment, with the hand making no sign for much of it."""
        within = self._ticks[self._onsets[0] - 1 : self._onsets[-1]]
        idle = np.mean([np.fmax(phases[Phase.IDLE], scores[-1]) for phases, scores in within])
        return bool(1 < len(within) < LONGEST_FIDGET and idle > MOST_IDLE)

    def _start_word(self) -> None:
        self.spelling = ""
        self._opening = self._beam
        self._ticks: list[tuple[np.ndarray, np.ndarray]] = []
        self._onsets: list[int] = []

    def _reread(self) -> beam.Beam:
        """With the pace and each hold's length known, every tick of a hold can count alike."""
        holding = [float(phases[Phase.HOLDING]) for phases, _ in self._ticks]
        since = list(itertools.accumulate(holding, _steadier, initial=0.0))[1:]
        until = list(itertools.accumulate(reversed(holding), _steadier, initial=0.0))[:0:-1]
        lengths = np.add(since, until) - 1
        paths = self._opening
        for (phases, scores), length, least in zip(
            self._ticks, lengths, self._least_holds(), strict=True
        ):
            phases = _doubted(phases) if length < least else phases
            paths = self._search.step(paths, phases, scores, _weight(float(length)))
        return paths

    def _least_holds(self) -> np.ndarray:
        """For each tick, how long a hold must last to count in full."""
        least = np.zeros(len(self._ticks))
        if len(self._onsets) > 2:
            beat = min(np.median(np.diff(self._onsets[1:])), SLOWEST_BEAT)
            least[:] = HESITATION * beat
            least[: self._onsets[1]] = FALSE_START * beat
        return least

    def _best(self, paths: beam.Beam) -> Word | None:
        texts = {t: chance * self._prior.word(t) for t, chance in beam.spellings(paths).items()}
        if not any(texts):
            return None
        best, *others = sorted(filter(None, texts), key=lambda text: -texts[text])
        doubt = max(sum(texts.values()) - texts[best], 1e-4 * texts[best])
        slope, offset = CALIBRATION
        confidence = 1 / (1 + math.exp(-slope * math.log(texts[best] / doubt) - offset))
        return Word(best, confidence, tuple(others[:MOST_ALTERNATIVES]))


def _doubted(phases: np.ndarray) -> np.ndarray:
    """Among slow letters, a shape that lasted a moment was more likely a hesitation."""
    doubted, share = phases.copy(), HESITANT * phases[Phase.HOLDING]
    doubted[Phase.HOLDING] -= share
    doubted[Phase.CHANGING] += share
    return doubted


def _steadier(ticks: float, holding: float) -> float:
    """The likely length of a hold, one tick later."""
    return ticks * holding + 1


def _weight(hold_ticks: float) -> float:
    return SHAPE_WEIGHT * hold_ticks ** (SHAPE_GROWTH - 1)
