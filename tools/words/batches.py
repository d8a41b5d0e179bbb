"""Draws windows to learn from, as other people, cameras and trackers would have given them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.spatial.transform import Rotation

from edgesign.recognition.timing import TICK
from edgesign.recognition.words.features import MOUTH, STEPS, features, sampled
from edgesign.recognition.words.network import Kind
from edgesign.vision.hands import PALM
from tools.words.corpus import IDLE, Take
from tools.words.streams import chained

SIGNS, FRAGMENTS, STILLS, IDLES, SPELLINGS = 256, 40, 6, 18, 40
"""Windows of each kind in a batch, in this order."""
KINDS = np.repeat(list(Kind), [SIGNS, FRAGMENTS, STILLS + IDLES, SPELLINGS])
_SHALLOWER = np.array([0, 0, -0.1], np.float32)
"""The device's tracker reports less depth than the one that made the data."""
_MOST_TAKES = 6
"""Hundreds of takes of a word by one person count as this many."""
_FADED, _SPLICED = 0.6, 0.35
"""The shares of signs that are blended with another throughout, and for a stretch."""


@dataclass(frozen=True)
class _Spans:
    """For each take, where it and its core begin and end in the one long array of ticks."""

    start: np.ndarray
    first: np.ndarray
    last: np.ndarray
    end: np.ndarray
    framed: np.ndarray


class Batches:
    def __init__(
        self,
        takes: Sequence[Take],
        spelled: Sequence[Take],
        labels: Sequence[str],
        rng: np.random.Generator,
    ) -> None:
        self._rng = rng
        self._parts: list[np.ndarray] = []
        signs = [take for take in takes if take.label != IDLE]
        groups = [(take.label, take.framed or take.source) for take in signs]
        sizes = Counter(groups)
        shares = np.array([1 if g[1] is True else min(1, _MOST_TAKES / sizes[g]) for g in groups])
        numbers = {label: number for number, label in enumerate(labels)}
        self.labels, self.shares = np.array([numbers[take.label] for take in signs]), shares
        self._alone, self._spelled = self._lay(signs), self._lay(spelled)
        self._idle = self._lay([take for take in takes if take.label == IDLE])
        order = np.argsort(rng.random(len(signs)) + [not take.framed for take in signs])
        stream, cores = chained([signs[row] for row in order], rng)
        first, last = cores[np.argsort(order)].T + sum(map(len, self._parts))
        self._chained = _Spans(first - 2, first, last, last + 2, self._alone.framed)
        self._ticks = np.concatenate([*self._parts, stream])
        self._parts.clear()

    def _lay(self, takes: Sequence[Take]) -> _Spans:
        lengths = np.array([len(take.ticks) for take in takes])
        start = sum(map(len, self._parts)) + lengths.cumsum() - lengths
        first, last = start + np.array([take.core for take in takes]).T
        self._parts += [take.ticks for take in takes]
        return _Spans(start, first, last, start + lengths - 1, np.array([t.framed for t in takes]))

    def draw(self, weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The features of a batch, and the labels of its signs. ``weights`` is for each label."""
        rng, chances = self._rng, (self.shares * weights[self.labels]).cumsum()
        rows = np.searchsorted(chances, rng.random(SIGNS + FRAGMENTS + STILLS) * chances[-1])
        parts = [
            self._signs(self._alone, rows[: SIGNS * 3 // 4]),
            self._signs(self._chained, rows[SIGNS * 3 // 4 : SIGNS]),
            self._fragments(rows[SIGNS:-STILLS]),
            self._stills(rows[-STILLS:]),
            self._stretches(self._idle, IDLES),
            self._stretches(self._spelled, SPELLINGS),
        ]
        starts, ends, framed = map(np.concatenate, zip(*parts, strict=True))
        count = len(starts)
        paces = np.exp(rng.normal(0, 0.2, (count, 1)) * np.linspace(-2, 2, STEPS))
        paces *= np.exp(rng.normal(0, 0.15, (count, STEPS)))
        progress = paces.cumsum(axis=1) - paces[:, :1]
        at = starts[:, None] + (ends - starts)[:, None] * progress / progress[:, -1:]
        windows = _mistracked(refilmed(sampled(self._ticks, at), rng), rng)
        seconds = (ends - starts) * TICK * np.exp(rng.uniform(-0.8, 0.3, count))
        seconds = np.where(ends - starts < 3, rng.uniform(0.3, 2, count), seconds).clip(0.25, 3)
        mouth = np.where(rng.random(count) < 0.5, np.nan, rng.normal(MOUTH, 0.015, count))
        mouth[~framed | (rng.random(count) < 0.15)] = np.inf
        return features(windows, seconds, mouth), self.labels[rows[:SIGNS]]

    def _signs(self, spans: _Spans, rows: np.ndarray) -> tuple[np.ndarray, ...]:
        first, last = spans.first[rows], spans.last[rows]
        early, late = self._rng.normal(-0.02, 0.13, (2, len(rows))).clip(-0.27, 0.3)
        starts = np.maximum(first - early * (last - first), spans.start[rows])
        ends = np.minimum(last + late * (last - first), spans.end[rows])
        return starts, ends, spans.framed[rows]

    def _fragments(self, rows: np.ndarray) -> tuple[np.ndarray, ...]:
        """A sign's rise or drop, a scrap of it, or a stretch that runs on into the next sign."""
        rng, count = self._rng, len(rows)
        alone, chain = self._alone, self._chained
        way, backward = rng.random(count), rng.random(count) < 0.5
        edge = np.where(backward, alone.start[rows], alone.end[rows])
        inner = np.where(backward, alone.first[rows], alone.last[rows])
        outward = np.where(backward, -1, 1)
        length = chain.last[rows] - chain.first[rows]
        joint = np.where(backward, chain.first[rows], chain.last[rows])
        one = joint - outward * length * rng.uniform(0, 1.1, count)
        other = joint + outward * np.maximum(length * rng.uniform(0.45, 1.4, count), 10)
        passage = way < 0.15
        one = np.where(passage, joint - outward * rng.uniform(0, 3, count), one)
        other = np.where(passage, joint + outward * rng.uniform(4, 8, count), other)
        resting = (way > 0.6) & (np.abs(edge - inner) > 3)
        one = np.where(resting, inner - outward * length * rng.uniform(0, 0.2, count), one)
        other = np.where(resting, edge, other)
        return np.minimum(one, other), np.maximum(one, other), alone.framed[rows]

    def _stills(self, rows: np.ndarray) -> tuple[np.ndarray, ...]:
        """A hand that stays where its sign left it."""
        ends = self._alone.last[rows]
        return ends - 0.3, ends, self._alone.framed[rows]

    def _stretches(self, spans: _Spans, count: int) -> tuple[np.ndarray, ...]:
        rng = self._rng
        rows = rng.integers(len(spans.first), size=count)
        room = spans.last[rows] - spans.first[rows]
        lengths = np.minimum(np.exp(rng.uniform(np.log(8), np.log(50), count)), room)
        starts = spans.first[rows] + rng.random(count) * (room - lengths)
        return starts, starts + lengths, spans.framed[rows]


def blend(signs: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Blends the features of each sign with the one's before it, and gives that one's share.

    With five takes of a word, a network otherwise learns the takes by heart.
    """
    way, share = rng.random((2, len(signs), 1), np.float32) * [[[1]], [[0.5]]]
    stretch = (np.arange(STEPS) + rng.integers(STEPS, size=way.shape)) % STEPS < share * STEPS
    shares = np.where(way < _FADED, share, stretch & (way < _FADED + _SPLICED)).astype(np.float32)
    signs += shares[:, None, :, None] * (np.roll(signs, 1, axis=0) - signs)
    return shares.mean(axis=1)


def refilmed(windows: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Other hands, making larger or smaller movements, from another angle."""
    count = len(windows)

    def normal(spread: float | tuple[float, ...], *shape: int) -> np.ndarray:
        return rng.standard_normal((count, *shape), dtype=np.float32) * np.array(spread, np.float32)

    palms = windows[:, :, :, PALM].mean(axis=3, keepdims=True)
    turns = Rotation.from_rotvec(normal((9, 13, 7), 3).repeat(2, 0), degrees=True)
    turns = Rotation.from_rotvec(normal(6, 2, 3).reshape(-1, 3), degrees=True) * turns
    lens = np.exp(normal((0.12, 0.05, 0.18), 1, 1, 3) + normal(0.07, 1, 1, 1) + _SHALLOWER)
    matrices = turns.as_matrix().reshape(count, 2, 3, 3).astype(np.float32) * lens
    shapes = (windows - palms) @ matrices[:, None]
    shapes += normal(0.0022, 1, 2, 21, 3)
    shapes += rng.standard_normal((STEPS, 2, 21, 3), dtype=np.float32) * normal(0.0013, 1, 1, 1, 1)

    seen = np.isfinite(palms)
    middle = np.where(seen, palms, 0).sum((1, 2), keepdims=True)
    middle /= np.maximum(seen.sum((1, 2), keepdims=True), 1)
    reach = np.exp(normal(0.13, 1, 1, 1, 3) + normal(0.12, 1, 1, 1, 1))
    palms = middle + (palms - middle) * reach + normal(0.025, 1, 1, 1, 3)
    palms += normal(0.01, 1, 2, 1, 3) + normal(0.0015, STEPS, 2, 1, 3)
    palms[..., 0] += (palms[..., 1] - middle[..., 1]) * normal(0.12, 1, 1, 1)
    return shapes + palms


def _mistracked(windows: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """A hand is found late, lost early or never seen; or an idle one rests in view."""
    count, steps = len(windows), np.arange(STEPS)
    rows = np.arange(count)
    heights = np.nan_to_num(windows[:, :, :, 9, 1], nan=1.5).mean(axis=1)
    lower = heights.argmax(axis=1)
    two = np.isfinite(windows[rows, :, lower, 0, 0]).mean(axis=1) > 0.3
    luck = rng.random(count)
    weaker = np.where(rng.random(count) < 0.85, lower, 1 - lower)
    found = np.where(luck < 0.12, STEPS, rng.integers(0, STEPS, count))
    hidden = (steps < found[:, None]) ^ ((luck > 0.24) & (found > 3))[:, None]
    row, step = np.nonzero(hidden & (two & (luck < 0.32))[:, None])
    windows[row, step, weaker[row]] = np.nan

    resting = np.flatnonzero(~two & (luck < 0.15))
    hands = windows[rng.integers(count, size=len(resting)), 0, 0]
    places = rng.uniform((0.5, 0.78, 0), (1.1, 1.05, 0), (len(resting), 3))
    windows[resting, :, lower[resting]] = (hands - hands[:, 9:10] + places[:, None])[:, None]
    return windows
