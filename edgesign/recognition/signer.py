"""Picks the hand that is signing, from however many are in view and in whatever order."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from edgesign.vision.hands import Hand

MEMORY = 0.3
"""Seconds for which a hand that vanishes keeps its identity, and its turn."""
LOWERED, RAISED = 2.0, 0.7
"""Palm lengths down from its peak at which a hand is resting, and back up at which it is not."""
_LOYALTY = 0.35

Scorer = Callable[[Hand, bool], np.ndarray]
"""Gives a hand's shape scores; it takes more care over the hand that is signing."""


@dataclass(eq=False)
class Candidate:
    hand: Hand
    scores: np.ndarray
    seen_at: float
    size: float
    peak: float
    lowest: float | None = None
    """Set while the hand is lowered."""
    liveliness: float = 0.3
    likeness: float = 0.0


class SignerChooser:
    def __init__(self, scorer: Scorer) -> None:
        self._scorer = scorer
        self._candidates: list[Candidate] = []
        self._signer: Candidate | None = None

    def choose(self, t: float, hands: Sequence[Hand]) -> Candidate | None:
        """The signing hand, or None if it is down or out of sight on this frame."""
        self._match(t, [hand for hand in hands if np.ptp(hand.points[:, :2], axis=0).min() > 0])
        raised = [c for c in self._candidates if c.lowest is None]
        best = max(raised, key=lambda c: self._claim(c, raised), default=None)
        switched = self._signer in self._candidates and best is not self._signer
        self._signer = best
        # An empty frame between two hands keeps the jump from being read as a movement.
        return best if best and best.seen_at == t and not switched else None

    def _match(self, t: float, hands: Sequence[Hand]) -> None:
        self._candidates = [c for c in self._candidates if t - c.seen_at <= MEMORY]
        pairs = sorted(
            (math.dist(hand.centre, candidate.hand.centre) / candidate.size, new, old)
            for new, hand in enumerate(hands)
            for old, candidate in enumerate(self._candidates)
        )
        unmatched = set(range(len(hands)))
        for distance, new, old in pairs:
            candidate = self._candidates[old]
            if new in unmatched and 0 < (gap := t - candidate.seen_at) > (distance - 1) / 12:
                unmatched.remove(new)
                self._update(candidate, hands[new], gap)
                candidate.seen_at = t
        for new in sorted(unmatched):
            hand = hands[new]
            scores = self._scorer(hand, not self._candidates)
            candidate = Candidate(hand, scores, t, hand.size, float(hand.centre[1]))
            candidate.likeness = 0.5 * float(scores[:-1].max())
            self._candidates.append(candidate)

    def _update(self, old: Candidate, hand: Hand, gap: float) -> None:
        change = 0.0
        if not hand.carried:
            scores = self._scorer(hand, old is self._signer)
            change = float(np.abs(scores[:-1] - old.scores[:-1]).sum()) / 2
            old.scores = scores
            old.size += 0.3 * (hand.size - old.size)
        old.liveliness = min(old.liveliness * math.exp(-gap / 1.5) + 0.5 * change, 1.0)
        old.likeness += (1 - math.exp(-gap / 0.4)) * (float(old.scores[:-1].max()) - old.likeness)
        old.hand, height = hand, float(hand.centre[1])
        if old.lowest is None:
            # The peak sinks, so that a tiring arm is not taken for a dropped one.
            old.peak = min(old.peak + 0.7 * old.size * gap, height)
            if height - old.peak > LOWERED * old.size:
                old.lowest = height
        elif (lowest := max(old.lowest, height)) - height > RAISED * old.size:
            old.lowest, old.peak = None, height
        else:
            old.lowest = lowest

    def _claim(self, candidate: Candidate, rivals: Sequence[Candidate]) -> float:
        """The signing hand looks like a sign, keeps changing, and is the higher and nearer."""
        size = max(rival.size for rival in rivals)
        below = (candidate.hand.centre[1] - min(rival.hand.centre[1] for rival in rivals)) / size
        claim = candidate.likeness + candidate.liveliness + candidate.size / size
        return claim - 0.5 * min(float(below), 3.0) + _LOYALTY * (candidate is self._signer)
