"""Judges each stretch of a stream that could be a sign."""

from dataclasses import dataclass

import numpy as np

from edgesign.recognition.timing import TICK
from edgesign.recognition.words.features import (
    features,
    show_hands,
    travel,
    two_handed,
    whereabouts,
    windows_of,
)
from edgesign.recognition.words.lexicon import TAUGHT_FROM, TAUGHT_SURE, Lexicon
from edgesign.recognition.words.network import Kind, WordNetwork
from edgesign.recognition.words.track import Track

HOP = 0.1
"""Seconds."""
# What a window earns: each second of it by how good it is, less the price of one more sign.
LEAST_QUALITY, PRICE = 0.02, 0.38
SPELLING_WORTH = 1.2
FAMILIAR = 0.44
"""The likeness to a built-in sign that gives a whole sign a quality of 1."""
FRAGMENT_DOUBT = 0.7


@dataclass(frozen=True, eq=False)
class Window:
    """``start`` and ``end`` count hops. ``quality`` is how much it looks like one whole sign.

    The upper hand keeps within ``reach`` of ``place``, in palm lengths. The reach is infinite
    where the window cannot be a letter.
    """

    start: int
    end: int
    description: np.ndarray
    likeness: np.ndarray
    quality: float
    spelling: float
    place: list[float]
    reach: float

    @property
    def as_sign(self) -> float:
        return (self.end - self.start) * HOP * (self.quality - LEAST_QUALITY) - PRICE

    @property
    def as_spelling(self) -> float:
        return (self.end - self.start) * HOP * (SPELLING_WORTH * self.spelling - LEAST_QUALITY)


def judged(
    track: Track, t: float, hop: int, lengths: np.ndarray, network: WordNetwork, lexicon: Lexicon
) -> list[Window]:
    """The windows of these lengths that end at ``hop``, whose time is ``t``, and show hands."""
    ticks = track.ticks()
    ends = np.full(len(lengths), len(ticks) - 1 - (track.t[-1] - t) / TICK)
    windows = windows_of(ticks, ends - lengths * HOP / TICK, ends)
    shown = show_hands(windows)
    if not shown.any():
        return []
    windows, lengths, seconds = windows[shown], lengths[shown], lengths[shown] * HOP
    table = features(windows, seconds, np.full(len(lengths), track.mouth_height))
    descriptions, kinds = network.describe(table)
    likeness = lexicon.likeness(descriptions, seconds, travel(table))
    taught = (likeness.max(axis=1, initial=0) - TAUGHT_FROM) / (TAUGHT_SURE - TAUGHT_FROM)
    built_in = kinds[:, Kind.SIGN] * lexicon.familiarity(descriptions) / FAMILIAR
    quality = np.maximum(built_in, _as_taught(taught, kinds, seconds))
    places, reaches = whereabouts(windows)
    reaches[two_handed(table) | (taught > 1)] = np.inf
    numbers = (column.tolist() for column in (quality, kinds[:, Kind.SPELLING], places, reaches))
    rows = zip(lengths.tolist(), descriptions, likeness, *numbers, strict=True)
    return [Window(hop - length, hop, *row) for length, *row in rows]


def _as_taught(taught: np.ndarray, kinds: np.ndarray, seconds: np.ndarray) -> np.ndarray:
    """``taught`` is 0 where a window may be a taught sign, and 1 where it clearly is."""
    whole = 1 - FRAGMENT_DOUBT * kinds[:, Kind.FRAGMENT]
    # Spelling passes through many shapes, so it takes a close likeness to be more than that.
    whole *= 1 - kinds[:, Kind.SPELLING] * (1.3 - taught).clip(0, 1)
    # A taught sign may be too brief to earn its price by the second.
    return (taught > 0) * whole * (0.5 + taught + PRICE / 2 / seconds)
