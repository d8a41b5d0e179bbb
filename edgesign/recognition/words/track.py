"""A stretch of both hands' joints, and how it is tidied for the word network."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from edgesign.recognition.timing import TICK
from edgesign.recognition.words.features import PALM_LENGTH
from edgesign.vision.hands import hand_size, palm_centre
from edgesign.vision.head import Head

LONGEST_LOSS = 0.42
"""Seconds for which a lost hand is taken to have carried on."""
_NEWCOMER = 3.0
"""Palm lengths. A hand this far from where one was last seen may as well be the other hand."""


class Row(NamedTuple):
    """One frame of a track."""

    t: float
    hands: np.ndarray
    mouth: np.ndarray

    @classmethod
    def of(cls, t: float, hands: np.ndarray, head: Head | None) -> "Row":
        """From any number of hands."""
        return cls(t, two_slots(hands), head.mouth if head else np.full(2, np.nan))


@dataclass(frozen=True, eq=False)
class Track:
    """``hands`` is ``(frames, 2, 21, 3)`` in any order, and ``mouth`` is ``(frames, 2)``.

    Both are in units of frame height, and NaN where nothing was seen.
    """

    t: np.ndarray
    hands: np.ndarray
    mouth: np.ndarray

    @classmethod
    def of(cls, rows: Iterable[Row]) -> "Track":
        return cls(*map(np.array, zip(*rows, strict=True)))

    @classmethod
    def faceless(cls, t: np.ndarray, hands: np.ndarray) -> "Track":
        return cls(t, hands, np.full((len(t), 2), np.nan, np.float32))

    def __getitem__(self, frames: slice | np.ndarray) -> "Track":
        return Track(self.t[frames], self.hands[frames], self.mouth[frames])

    @property
    def mouth_height(self) -> float:
        heights = self.mouth[np.isfinite(self.mouth[:, 1]), 1]
        return float(heights.mean()) if len(heights) else math.nan

    def ticks(self) -> np.ndarray:
        """The hands at each tick up to the last frame: smoothed, and each keeping its slot."""
        count = int((self.t[-1] - self.t[0]) / TICK + 1e-3) + 1
        at = self.t[-1] - TICK * np.arange(count)[::-1]
        hands = _in_slots(self.t, self.hands)
        ticks = np.stack([_resampled(self.t, hands[:, slot], at) for slot in (0, 1)], axis=1)
        around = 0.15 * (ticks[:-2] + ticks[2:]) + 0.7 * ticks[1:-1]
        np.copyto(ticks[1:-1], around, where=~np.isnan(around))
        return ticks


def two_slots(hands: np.ndarray) -> np.ndarray:
    """Any number of hands as one frame of a track. Of a crowd, the nearest two are kept."""
    frame = np.full((2, 21, 3), np.nan, np.float32)
    if len(hands) > 2:
        hands = hands[np.argsort(-hand_size(hands))[:2]]
    if len(hands):
        frame[: len(hands)] = hands
    return frame


def reframed(ticks: np.ndarray, height: float = 0.5) -> np.ndarray:
    """At the usual size, with the upper hand at ``height``."""
    ticks = ticks * (PALM_LENGTH / np.nanmedian(hand_size(ticks)))
    centres = palm_centre(ticks)
    x, y = np.nanmean(centres[..., 0]), np.nanpercentile(centres[..., 1], 25)
    return (ticks + np.array([0.72 - x, height - y, 0])).astype(np.float32)


def core_of(ticks: np.ndarray) -> tuple[int, int]:
    """The first and last tick of the one sign in a recording that is framed in the usual way.

    It leaves out the rise, the drop, and most of a hold at either end.
    """
    heights = np.fmin.reduce(palm_centre(ticks)[..., 1], axis=1)
    seen = np.flatnonzero(np.isfinite(heights))
    heights = np.interp(np.arange(len(ticks)), seen, heights[seen])
    falls = np.diff(heights) / TICK
    low = max(heights.min() + 0.12, min(heights.min() + 0.4, 0.78))
    up = np.flatnonzero(heights < low)
    first, last = max(seen[0], up[0]), min(seen[-1], up[-1])
    if heights[seen[0]] > 0.62:
        while first < last - 6 and falls[first] < -0.55:
            first += 1
    if heights[seen[-1]] > 0.7:
        while last > first + 8 and falls[last - 1] > 0.45:
            last -= 1
    steps = np.abs(np.diff(ticks[first : last + 1, ..., :2], axis=0)).mean(axis=(2, 3))
    moved = np.maximum(np.nan_to_num(steps).max(axis=1, initial=0) - 0.001, 1e-6).cumsum()
    if len(moved) > 10:
        start, end = np.searchsorted(moved, moved[-1] * np.array([0.03, 0.96]))
        first, last = first + max(start - 2, 0), min(first + end + 3, last)
    if last - first < 5:
        first, last = max(first - 2, 0), min(last + 3, len(ticks) - 1)
    return int(first), int(last)


def _in_slots(t: np.ndarray, hands: np.ndarray) -> np.ndarray:
    sizes = hand_size(hands)
    # Some trackers report one hand twice.
    twice = np.abs(hands[:, 0] - hands[:, 1]).mean(axis=(1, 2)) < 0.13 * sizes.max(axis=1)
    seen = sizes > 1e-4
    seen[twice, 1] = False
    last: list[tuple[float, list[float]]] = [(-math.inf, [0.0, 0.0])] * 2
    moves = []
    rows = zip(t.tolist(), palm_centre(hands).tolist(), sizes.tolist(), seen.tolist(), strict=True)
    for frame, (now, centres, size, present) in enumerate(rows):
        found = [hand for hand in (0, 1) if present[hand]]
        costs = [0.0, 0.0]
        for hand in found:
            for slot, (then, place) in enumerate(last):
                gone = now - then
                cost = math.dist(centres[hand], place) / size[hand] + gone
                costs[hand ^ slot] += cost if gone < 1 else _NEWCOMER + slot * 0.01
        for hand in found:
            slot = hand ^ (costs[1] < costs[0])
            last[slot] = now, centres[hand]
            moves.append((frame, hand, slot))
    ordered = np.full(hands.shape, np.nan, np.float32)
    frames, sources, slots = np.array(moves, int).reshape(-1, 3).T
    ordered[frames, slots] = hands[frames, sources]
    return ordered


def _resampled(t: np.ndarray, hand: np.ndarray, at: np.ndarray) -> np.ndarray:
    seen = ~np.isnan(hand[:, 0, 0])
    if not seen.any():
        return np.full((len(at), 21, 3), np.nan, np.float32)
    t, hand = t[seen], hand[seen]
    after = np.minimum(np.searchsorted(t, at), len(t) - 1)
    before = np.maximum(after - 1, 0)
    gap = t[after] - t[before]
    share = ((at - t[before]) / (gap + 1e-9)).clip(0, 1)
    bridged = (gap < LONGEST_LOSS) & (at >= t[before]) & (at <= t[after])
    share = np.where(bridged, share, share.round()).astype(np.float32)
    ticks = hand[before] + share[:, None, None] * (hand[after] - hand[before])
    nearest = np.minimum(np.abs(at - t[before]), np.abs(at - t[after]))
    ticks[~bridged & (nearest > 0.55 * TICK)] = np.nan
    return ticks
