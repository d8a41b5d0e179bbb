"""One step of the search over spellings: a hidden Markov model fed by shape scores and timing."""

import math
from collections import defaultdict
from operator import itemgetter

import numpy as np

from edgesign.recognition.prior import Prior

WIDTH, FAINT = 32, 1e-4
"""The beam keeps this many paths, and none below this share of the best."""
# The odds on a new letter, on a doubled one, and on a new one with no movement before it.
NEW_LETTER, DOUBLE, SEAMLESS = 0.2, 0.1, 0.02
NO_SIGN_WEIGHT = 0.7
OPENING_WEIGHT = 0.5
"""The least that a letter's first tick counts, or any letter could slip into a long hold."""
TRACED_FROM = {"J": "IY", "Z": "DXGQLPK"}
"""The still letters that a traced one looks like before and after its movement."""
REPLACE_START, KEEP_START = 0.2, 0.01
"""The odds on such a letter being the start of the trace, and on its being meant, as in FIJI."""
TRACE_GOES_ON = 0.2
"""The least chance of that, each tick: a trace that falters is not two letters."""
TRACE_SETTLES = 0.4
"""The share of movement after a trace that is only the hand coming to rest."""

BETWEEN, HELD, MOVING = range(3)
Path = tuple[str, str, int]
"""The text, its last letter, and the state. The letter outlives the word, so that one which is
still held does not open the next."""
Beam = dict[Path, float]
START: Beam = {("", "", BETWEEN): 1.0}


class Search:
    def __init__(self, shapes: str, prior: Prior) -> None:
        self._shapes, self._prior = shapes, prior

    def step(self, beam: Beam, phases: np.ndarray, scores: np.ndarray, weight: float) -> Beam:
        """The beam after one tick's ``Phase`` chances and shape scores, NaN with no hand.

        The shape scores count by ``weight``.
        """
        idle, changing, holding, doubling, j, z = phases.tolist()
        if idle > 0.5:
            # Otherwise a faint chance of a hold, tick after tick, would add up to a letter.
            idle, holding = idle + holding, 0.02 * holding
        likely = self._likely(scores)
        fits = {letter: share**weight for letter, share in likely}
        openers = [(letter, share ** max(weight, OPENING_WEIGHT)) for letter, share in likely]
        unsigned = NO_SIGN_WEIGHT * float(scores[-1]) if fits else 1.0
        gap, holding = changing + holding * unsigned + 1e-4, holding * (1 - unsigned)
        traces = {c: p for c, p in (("J", j), ("Z", z)) if p > 0.1 and "A" in self._shapes}
        odds_on = self._prior.letter
        after: defaultdict[Path, float] = defaultdict(float)
        floor = 0.0
        for (text, last, state), chance in beam.items():
            fit, coasting = fits.get(last, 0.0), 0.0
            if last in TRACED_FROM and state != BETWEEN:
                # Where a trace ends, the hand waits in a shape that is not a new letter.
                fit = max(fits.get(shape, 0.0) for shape in TRACED_FROM[last])
                coasting = idle + TRACE_SETTLES * changing
            after[text, last, BETWEEN] += chance * (gap + idle - coasting * fit)
            after[text, last, HELD] += chance * (holding + coasting) * fit
            # The best path comes first, and tells which branches are too faint to be worth making.
            floor = floor or FAINT * chance * max(gap + idle, holding * fit)
            opens = chance * holding * NEW_LETTER * (1 if state == BETWEEN else SEAMLESS)
            for new, new_fit in openers:
                if opens * new_fit < floor:
                    break
                if new != last:
                    after[text + new, new, HELD] += opens * new_fit * odds_on(text, new)
            if state == MOVING:
                going = max(traces.get(last, 0), TRACE_GOES_ON) if last in TRACED_FROM else doubling
                after[text, last, MOVING] += chance * going
            elif text and doubling > 0.02 and (doubles := chance * doubling * fit * DOUBLE) > floor:
                after[text + last, last, MOVING] += doubles * odds_on(text, last)
            for new, tracing in traces.items():
                if (new, MOVING) != (last, state):
                    for stem, odds in self._before_trace(text, new):
                        after[stem + new, new, MOVING] += chance * tracing * odds
        best = sorted(after.items(), key=itemgetter(1), reverse=True)[:WIDTH]
        top = best[0][1]
        return {path: chance / top for path, chance in best if chance > FAINT * top}

    def _likely(self, scores: np.ndarray) -> list[tuple[str, float]]:
        """The likely letters, from the best down, each with its score as a share of the best."""
        if math.isnan(scores[0]):
            return []
        likely = sorted(zip(scores.tolist(), self._shapes, strict=False), reverse=True)[:6]
        return [(letter, score / likely[0][0]) for score, letter in likely]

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
    for (text, _, _), chance in beam.items():
        texts[text] += chance
    return texts


def emptied(beam: Beam) -> Beam:
    """The beam from which the next word starts."""
    after: defaultdict[Path, float] = defaultdict(float)
    for (_, last, state), chance in beam.items():
        after["", last, state] += chance
    return after
