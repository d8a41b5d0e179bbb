"""Finds signs in a stream.

Every hop, windows of several lengths are described. The run of windows that accounts best for
the stream is then found by dynamic programming, and given out once it is old enough to stand.
"""

import math
from collections import deque
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from edgesign.recognition.reading import Word
from edgesign.recognition.words.lexicon import Lexicon
from edgesign.recognition.words.network import WordNetwork, unit
from edgesign.recognition.words.track import LONGEST_LOSS, Row, Track
from edgesign.recognition.words.windows import HOP, Window, judged

LENGTHS = np.array([3, 5, 7, 9, 12, 15, 19, 25])
"""Of the windows, in hops."""
SETTLES = 10
"""Hops after its end at which a sign is given out, if the hands have not dropped before."""
REPEATS = 0.7
"""Seconds between two of the same sign, from which they count as two."""
IN_PLACE = 0.6
"""Palm lengths."""
SAME_SPOT, SAME_BREATH = 2.2, 10
"""Palm lengths and hops. One hand that stays this near its spelling is still spelling."""


@dataclass(frozen=True)
class Spotted:
    """A stretch of spelling, or a sign. ``word`` is None unless it is a sign with a name.

    ``in_place`` says that a nameless sign was made by one hand that stayed put, as spelling is.
    """

    start: float
    end: float
    spelling: bool
    word: Word | None = None
    in_place: bool = False


class _Step(NamedTuple):
    """A window taken as spelling or as a sign, with what the run has earned up to it."""

    window: Window
    spelling: bool
    earned: float
    before: "_Step | None"

    def allows(self, window: Window, spelling: bool) -> bool:
        """Many letters look like signs, so the two alternate only if the hand moves between."""
        if spelling == self.spelling or window.start - self.window.end > SAME_BREATH:
            return True
        reach = (self.window if spelling else window).reach
        return math.dist(self.window.place, window.place) + reach > SAME_SPOT


class Spotter:
    def __init__(self, network: WordNetwork, lexicon: Lexicon) -> None:
        self._network, self._lexicon = network, lexicon
        self._frames: deque[Row] = deque()
        self._windows: list[Window] = []
        self._origin = self._seen_at = -math.inf
        self._hop = self._settled = 0
        self._given: _Step | None = None
        self._last = "", -math.inf

    @property
    def settled_until(self) -> float:
        """Nothing more will be spotted that starts before this time."""
        return self._origin + self._settled * HOP if self._frames else math.inf

    @property
    def idle(self) -> bool:
        """Whether nothing is under way, though hands may be resting in view."""
        young = self._frames and self._hop < SETTLES
        return not (young or self._best_run())

    def see(self, row: Row) -> list[Spotted]:
        """Take the next frame of a track. Returns what has settled, in order."""
        t, seen = row.t, not np.isnan(row.hands[:, 0, 0]).all()
        spotted = self.finish() if t - self._seen_at > LONGEST_LOSS else []
        if not self._frames:
            if not seen:
                return spotted
            self._origin, self._hop, self._settled = t, 0, 0
        self._frames.append(row)
        if seen:
            self._seen_at = t
        while t - self._frames[0].t > (LENGTHS[-1] + 3) * HOP:
            self._frames.popleft()
        hop = int((t - self._origin) / HOP + 0.01)
        if hop > self._hop and t - self._seen_at < HOP:
            self._hop = hop
            self._windows += self._described(hop)
            spotted += self._settle(hop - SETTLES)
        return spotted

    def finish(self) -> list[Spotted]:
        """The hands have dropped, or the stream has ended."""
        spotted = self._settle(self._hop)
        self._frames.clear()
        self._windows.clear()
        self._given = None
        return spotted

    def _described(self, hop: int) -> list[Window]:
        lengths = np.unique(np.minimum(LENGTHS, hop - self._settled))
        lengths = lengths[lengths >= LENGTHS[0]]
        if not len(lengths):
            return []
        track = Track.of(self._frames)
        return judged(track, self._origin + hop * HOP, hop, lengths, self._network, self._lexicon)

    def _best_run(self) -> list[_Step]:
        # At each hop, the best run that ends in a sign and the best that ends in spelling.
        opening = self._given and self._given._replace(earned=0.0, before=None)
        best: list[dict[bool | None, _Step | None]] = [{None: opening}]
        for window in self._windows:
            start, end = window.start - self._settled, window.end - self._settled
            while len(best) <= end:
                best.append(dict(best[-1]))
            for spelling, worth in ((False, window.as_sign), (True, window.as_spelling)):
                for step in best[start].values() if start >= 0 and worth > 0 else ():
                    earned = _earned(step) + worth
                    if earned > _earned(best[end].get(spelling)) and (
                        not step or step.allows(window, spelling)
                    ):
                        best[end][spelling] = _Step(window, spelling, earned, step)
        run, step = [], max(best[-1].values(), key=_earned)
        while step and step is not opening:
            run.append(step)
            step = step.before
        return run[::-1]

    def _settle(self, until: int) -> list[Spotted]:
        run = self._best_run()
        done = [step for step in run if step.window.end <= until]
        rest = run[len(done) :]
        if rest and rest[0].spelling and rest[0].window.start < until:
            # Spelling can be cut anywhere, so its letters need not wait for it to end.
            done.append(rest[0]._replace(window=replace(rest[0].window, end=until)))
            rest = rest[1:]
        spotted = [self._once(self._spotted(step)) for step in done]
        # A sign that is still growing may yet reach back past a gap, but not past its longest.
        settled = max(self._settled, self._hop - int(LENGTHS[-1]), *(s.window.end for s in done))
        self._settled = min([settled, *(step.window.start for step in rest)])
        self._given = done[-1]._replace(before=None) if done else self._given
        self._windows = [window for window in self._windows if window.end > self._settled]
        return spotted

    def _once(self, found: Spotted) -> Spotted:
        """A sign that goes on, or was lost from sight for a moment, is still one sign."""
        if not found.word:
            return found
        (text, ended), self._last = self._last, (found.word.text, found.end)
        again = text == found.word.text and found.start - ended < REPEATS
        return replace(found, word=None) if again else found

    def _spotted(self, step: _Step) -> Spotted:
        best = step.window
        start, end = self._origin + best.start * HOP, self._origin + best.end * HOP
        if step.spelling:
            return Spotted(start, end, spelling=True)
        # The windows around the best one are further looks at the same sign.
        weights = np.array([w.quality * _overlap(w, best) ** 2 for w in self._windows]) ** 2
        weights /= weights.sum()
        description = unit(weights @ np.array([w.description for w in self._windows]))
        likeness = np.max([w.likeness for w in self._windows if _overlap(w, best) > 0.4], axis=0)
        word = self._lexicon.word(description, likeness)
        return Spotted(start, end, False, word, word is None and best.reach < IN_PLACE)


def _earned(step: _Step | None) -> float:
    return step.earned if step else 0.0


def _overlap(one: Window, other: Window) -> float:
    shared = min(one.end, other.end) - max(one.start, other.start)
    return max(shared, 0) / (max(one.end, other.end) - min(one.start, other.start))
