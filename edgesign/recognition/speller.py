"""Turns the signing hand's frames into letters, and decides where words end."""

import math
from collections import deque
from dataclasses import dataclass

import numpy as np

from edgesign.recognition.decoder import Decoder
from edgesign.recognition.prior import Prior
from edgesign.recognition.reading import Mode, Word
from edgesign.recognition.shapes import J_START, SHAPES
from edgesign.recognition.timing import CUES, LAG, LOOK_AHEAD, TICK, WINDOW, Phase, Timing, cues

# A word ends after this many seconds with the hand down, with it up but making no letter, or
# with it holding one letter.
DROPPED, RELAXED, PAUSED = 0.5, 1.3, 2.2
PAUSED_ON_FIRST = 3.5
"""A first letter gives no pace to go by, and learners hold it long."""
GLIMPSE = 0.22
"""A hand that is in view for no more seconds than this is a passer-by's, and spells nothing."""
LONGEST_WORD = 64
LONGEST_GAP = 0.4
"""Seconds between frames beyond which the hand counts as unseen."""


@dataclass(frozen=True, eq=False)
class Sighting:
    """The signing hand's joints and shape scores at a moment. Both are NaN when there is none."""

    t: float
    points: np.ndarray
    scores: np.ndarray

    @classmethod
    def of_nothing(cls, t: float, mode: Mode) -> "Sighting":
        return cls(t, np.full((21, 3), np.nan), np.full(len(SHAPES[mode]) + 1, np.nan))

    @property
    def seen(self) -> bool:
        return not math.isnan(self.scores[0])


def between(before: Sighting, after: Sighting, t: float) -> Sighting:
    """The hand at a moment between two frames."""
    share = min((t - before.t) / max(after.t - before.t, 1e-9), 1.0)
    if not (before.seen and after.seen):
        nearer = after if share > 0.5 else before
        return Sighting(t, nearer.points, nearer.scores)
    points = before.points + share * (after.points - before.points)
    return Sighting(t, points, before.scores + share * (after.scores - before.scores))


class Speller:
    def __init__(self, mode: Mode, timing: Timing, prior: Prior) -> None:
        self._mode, self._timing = mode, timing
        self._decoder = Decoder(SHAPES[mode], prior)
        self._last = self._nothing = Sighting.of_nothing(-math.inf, mode)
        self._next_tick = -math.inf
        self._ticks = deque([self._nothing] * (LAG + 1), LAG + 1)
        self._window = np.zeros((WINDOW, CUES), np.float32)
        self._unseen = WINDOW * TICK
        self._relaxed = self._held = self._slowest = self._in_view = 0.0
        self.spelling = ""

    @property
    def expects_j(self) -> bool:
        """Whether the hand has just had the shape that a J starts from."""
        return self._mode == Mode.LETTERS and any(t.scores[J_START] > 0.2 for t in self._ticks)

    def see(self, sighting: Sighting) -> Word | None:
        """Take the next frame. Returns the word that it ends, if any."""
        word = None
        if sighting.t - self._last.t > LONGEST_GAP:
            for _ in range(round(min(sighting.t - self._last.t, WINDOW * TICK) / TICK)):
                word = self._tick(self._nothing) or word
            self._last, self._next_tick = sighting, sighting.t
        while self._next_tick <= sighting.t + 1e-3:
            word = self._tick(between(self._last, sighting, self._next_tick)) or word
            self._next_tick += TICK
        self._last = sighting
        return word

    def end_word(self) -> Word | None:
        self.spelling, self._slowest = "", 0.0
        word = self._decoder.end_word()
        return word if self._in_view > GLIMPSE else None

    def finish(self) -> Word | None:
        """The stream has ended: judge the ticks that were waiting for their look-ahead."""
        word = None
        for _ in range(LOOK_AHEAD):
            word = self._tick(self._ticks[-1]) or word
        return word or self.end_word()

    def _tick(self, now: Sighting) -> Word | None:
        self._unseen = 0.0 if now.seen else self._unseen + TICK
        if self._unseen > WINDOW * TICK:
            return None
        self._ticks.append(now)
        self._in_view += TICK * now.seen
        points, scores = [tick.points for tick in self._ticks], [t.scores for t in self._ticks]
        self._window[:-1] = self._window[1:]
        self._window[-1] = cues(np.array(points), np.array(scores), self._mode)
        phases = self._timing.phases(self._window)
        judged = scores[-1 - LOOK_AHEAD]
        self._decoder.step(phases, judged)
        before, self.spelling = self.spelling, self._decoder.spelling * (self._in_view > GLIMPSE)
        unsigned = phases[Phase.IDLE] > 0.5 or (
            judged[-1] > 0.7 and phases.argmax() < Phase.DOUBLING
        )
        self._relaxed = self._relaxed + TICK if unsigned else 0.0
        self._held += TICK
        if len(self.spelling) != len(before):
            self._slowest, self._held = max(self._slowest, self._held) if before else 0.0, 0.0
        if self._unseen > DROPPED + LOOK_AHEAD * TICK:
            word = self.end_word()
            self._decoder.forget()
            self._in_view = 0.0
            return word
        return self.end_word() if self.spelling and self._word_is_over(phases) else None

    def _word_is_over(self, phases: np.ndarray) -> bool:
        pause = max(PAUSED, 2.5 * self._slowest) if self._slowest else PAUSED_ON_FIRST
        paused = self._held > pause and phases.argmax() in (Phase.HOLDING, Phase.IDLE)
        return paused or self._relaxed > RELAXED or len(self.spelling) >= LONGEST_WORD
