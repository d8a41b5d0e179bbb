"""One step of the search over spellings: a hidden Markov model fed by shape scores and timing."""

import heapq
import math
from collections import defaultdict
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from edgesign.recognition.prior import Prior

WIDTH = 32
# The odds on a new letter, on a doubled one, and on a new one with no movement before it.
NEW_LETTER, DOUBLE, SEAMLESS = 0.2, 0.1, 0.02
NO_SIGN_WEIGHT = 0.7
TRACED_FROM = {"J": "IY", "Z": "DXGQLP"}
"""The still letters that a traced one looks like before and after its movement."""
REPLACE_START, KEEP_START = 0.2, 0.01
"""The odds on such a letter being the start of the trace, and on its being meant, as in FIJI."""
TRACE_GOES_ON = 0.2
"""The least chance of that, each tick: a trace that falters is not two letters."""

BETWEEN, HELD, MOVING = range(3)


class Path(NamedTuple):
    """``last`` outlives the word, so that a letter still held does not open the next one."""

    text: str = ""
    last: str = ""
    state: int = BETWEEN


Beam = dict[Path, float]


class Search:
    def __init__(self, shapes: str, prior: Prior) -> None:
        self._shapes, self._prior = shapes, prior

    def step(self, beam: Beam, phases: np.ndarray, scores: np.ndarray, weight: float) -> Beam:
        """The beam after one tick's ``Phase`` chances and shape scores, NaN with no hand.

        The shape scores count by ``weight``.
        """
        idle, changing, holding, doubling, j, z = phases.tolist()
        fits = self._fits(scores, weight)
        unsigned = NO_SIGN_WEIGHT * float(scores[-1]) if fits else 1.0
        gap, holding = changing + holding * unsigned + 1e-4, holding * (1 - unsigned)
        traces = {c: p for c, p in (("J", j), ("Z", z)) if p > 0.1 and "A" in self._shapes}
        odds_on = self._prior.letter
        after: defaultdict[Path, float] = defaultdict(float)
        for (text, last, state), chance in beam.items():
            fit, coasting = fits.get(last, 0.0), 0.0
            if last in TRACED_FROM and state != BETWEEN:
                # Where a trace ends, the hand waits in a shape that is not a new letter.
                fit, coasting = max(fits.get(shape, 0.0) for shape in TRACED_FROM[last]), idle
            after[Path(text, last, BETWEEN)] += chance * (gap + idle - coasting * fit)
            after[Path(text, last, HELD)] += chance * (holding + coasting) * fit
            opens = chance * holding * NEW_LETTER * (1 if state == BETWEEN else SEAMLESS)
            for new, new_fit in fits.items() if opens > 1e-7 else ():
                if new != last:
                    after[Path(text + new, new, HELD)] += opens * new_fit * odds_on(text, new)
            if state == MOVING:
                going = max(traces.get(last, 0), TRACE_GOES_ON) if last in TRACED_FROM else doubling
                after[Path(text, last, MOVING)] += chance * going
            elif text and fit and doubling > 0.02:
                odds = doubling * fit * DOUBLE * odds_on(text, last)
                after[Path(text + last, last, MOVING)] += chance * odds
            for new, tracing in traces.items():
                if (new, MOVING) != (last, state):
                    for stem, odds in self._before_trace(text, new):
                        after[Path(stem + new, new, MOVING)] += chance * tracing * odds
        best = heapq.nlargest(WIDTH, after.items(), key=itemgetter(1))
        return {path: chance / best[0][1] for path, chance in best if chance > 1e-4 * best[0][1]}

    def _fits(self, scores: np.ndarray, weight: float) -> dict[str, float]:
        """How well each likely letter fits, the best being 1."""
        if math.isnan(scores[0]):
            return {}
        likely = heapq.nlargest(6, zip(scores.tolist(), self._shapes, strict=False))
        return {letter: (score / likely[0][0]) ** weight for score, letter in likely}

    def _before_trace(self, text: str, letter: str) -> list[tuple[str, float]]:
        """The texts that a traced letter may follow, with their odds."""
        if text and text[-1] in TRACED_FROM[letter]:
            # Give back what the prior made of the letter that this replaces.
            return [
                (text[:-1], REPLACE_START / self._prior.letter(text[:-1], text[-1])),
                (text, KEEP_START),
            ]
        return [(text, NEW_LETTER * (DOUBLE if text.endswith(letter) else 1))]


def spellings(beam: Beam) -> dict[str, float]:
    """Each text's chance, over all the paths that spell it."""
    texts: defaultdict[str, float] = defaultdict(float)
    for path, chance in beam.items():
        texts[path.text] += chance
    return texts


def emptied(beam: Beam) -> Beam:
    """The beam from which the next word starts."""
    after: defaultdict[Path, float] = defaultdict(float)
    for path, chance in beam.items():
        after[path._replace(text="")] += chance
    return after
