"""Every stretch of an attempt that could be the sign, as the word network describes it."""

from dataclasses import dataclass

import numpy as np

from edgesign.recognition.timing import TICK
from edgesign.recognition.words.features import features, show_hands, travel, windows_of
from edgesign.recognition.words.lexicon import Lexicon
from edgesign.recognition.words.network import Kind, Vocabulary, WordNetwork, unit
from edgesign.recognition.words.track import Track

_LENGTHS, _HOP = (6, 10, 14, 20, 28, 38, 50), 3
"""Ticks."""
_MOST_ENDS = 60
_A_SIGN, _ONE_SIGN, _IDLE = 0.22, 0.62, 0.9


@dataclass(frozen=True, eq=False)
class Stretches:
    """Parallel arrays. ``quality`` is how much each looks like one whole sign."""

    hands: np.ndarray
    seconds: np.ndarray
    travel: np.ndarray
    descriptions: np.ndarray
    quality: np.ndarray
    idleness: np.ndarray

    @classmethod
    def of(cls, track: Track, network: WordNetwork) -> "Stretches | None":
        """None if the hands were seen too seldom."""
        ticks = track.ticks()
        ends = np.arange(len(ticks) - 1, 3, -max(_HOP, len(ticks) // _MOST_ENDS))
        spans = np.array(sorted({(max(end - n, 0), end) for end in ends for n in _LENGTHS}), float)
        hands = windows_of(ticks, *spans.T)
        shown = show_hands(hands)
        if not shown.any():
            return None
        hands, seconds = hands[shown], np.ptp(spans[shown], axis=1) * TICK
        table = features(hands, seconds, np.full(len(hands), track.mouth_height))
        descriptions, kinds = network.describe(table)
        quality = kinds[:, Kind.SIGN] * Lexicon(network.vocabulary).familiarity(descriptions)
        return cls(hands, seconds, travel(table), descriptions, quality, kinds[:, Kind.IDLE])

    @property
    def signed(self) -> bool:
        """Whether this was more than raising a hand, or fidgeting."""
        return bool(self.quality.max() > _A_SIGN)

    @property
    def idle(self) -> bool:
        return not self.signed and bool(np.median(self.idleness) > _IDLE)

    @property
    def several(self) -> bool:
        """Whether the stretches disagree as those of a run of different signs do."""
        return bool(np.linalg.norm(self._pooled) < _ONE_SIGN)

    def chances(self, vocabulary: Vocabulary) -> dict[str, float]:
        """Of each built-in word."""
        chances = Lexicon(vocabulary).chances(unit(self._pooled))
        return dict(zip(vocabulary.words, chances.tolist(), strict=True))

    def likeness(self, taught: Lexicon) -> tuple[float, np.ndarray]:
        """To the one sign in ``taught``, with the hands of the stretch that is most like it.

        Some stretch of any sign may fit by luck, so the attempt as a whole has an equal say.
        """
        each = taught.likeness(self.descriptions, self.seconds, self.travel)[:, 0]
        best = [int(each.argmax())]
        whole = taught.likeness(unit(self._pooled)[None], self.seconds[best], self.travel[best])
        return float(each.max() + whole.item()) / 2, self.hands[best[0]]

    @property
    def _pooled(self) -> np.ndarray:
        weights = np.maximum(self.quality, 1e-6) * self.seconds
        return weights @ self.descriptions / weights.sum()
