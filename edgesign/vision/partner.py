"""Keeps both hands in view, as word signs need.

The tracker wants proof before it trusts a hand, and seldom looks for a second. Hands that touch
or blur never give that proof, but beside a trusted hand a weaker sighting is enough.
"""

import math

import numpy as np

from edgesign.capture.frame import Frame
from edgesign.vision.crop import Square
from edgesign.vision.flow import Keyframe
from edgesign.vision.hands import Hand
from edgesign.vision.landmarks import square_for
from edgesign.vision.search import HandSearch

FIND, KEEP = 0.8, 0.6
"""The landmark network's presence."""
ALONE = 0.5
"""Seconds for which a hand is followed with no trusted hand beside it."""
SEARCH_GAPS = (0.09, 0.09, 0.14, 0.14, 0.19, 0.19, 0.29)
"""Seconds between searches after each miss. The second hand mostly comes up with the first."""
_LEAST_PALM_SCORE = 0.15
_REACH = 9.0
"""The side of the view that is searched, in palm lengths."""


class Partner:
    def __init__(self, search: HandSearch) -> None:
        self._search = search
        self._before: list[Hand] = []
        self._still: tuple[Hand, Keyframe] | None = None
        self._trusted_at = self._searched_at = -math.inf
        self._misses = 0

    def with_both(self, frame: Frame, trusted: list[Hand]) -> list[Hand]:
        """The tracker's hands, and any other that goes with them."""
        hands = list(trusted)
        if trusted:
            self._trusted_at = frame.t
        if len(hands) < 2 and frame.t - self._trusted_at < ALONE:
            lost = sorted(self._before, key=lambda old: -_distance(old, trusted))
            for old in lost[: 2 - len(hands)]:
                if not _among(old, trusted) and (hand := self._follow(frame, old, hands)):
                    hands.append(hand)
        if len(hands) != 1:
            self._misses = 0
        elif trusted and self._search_is_due(frame.t, trusted[0]):
            self._searched_at, self._misses = frame.t, self._misses + 1
            hands += self._beside(frame, trusted[0])
        self._before = hands
        return hands

    def _search_is_due(self, t: float, hand: Hand) -> bool:
        if hand.carried and self._misses >= len(SEARCH_GAPS):
            return False
        return t - self._searched_at >= SEARCH_GAPS[min(self._misses, len(SEARCH_GAPS) - 1)]

    def _follow(self, frame: Frame, old: Hand, known: list[Hand]) -> Hand | None:
        if self._still and self._still[0] is old:
            drift = self._still[1].drift(frame.image)
            if max(drift.strain, drift.change, np.hypot(*drift.shift) / old.size) < 0.06:
                return old
        hand = self._search.joints.find(frame.image, square_for(old))
        if hand.presence > 0.1 and _distance(hand, [old]) > 0.4:
            hand = self._search.joints.find(frame.image, square_for(hand))
        if hand.presence < KEEP or not _goes_with(hand, known):
            return None
        self._still = hand, Keyframe(frame.image, hand)
        return hand

    def _beside(self, frame: Frame, known: Hand) -> list[Hand]:
        x, y = known.centre.tolist()
        side, width = _REACH * known.size, frame.image.shape[1] / len(frame.image)
        x += float(np.clip(width / 2 - x, -side / 5, side / 5))
        view = Square(x, y + side / 12, min(side, 1.5 * width), mirrored=self._misses % 2 == 0)
        palms = self._search.palms(frame.image, view, _LEAST_PALM_SCORE, known.size)
        centre = known.centre
        for palm in [p for p in palms if math.dist(p.centre, centre) > 0.45 * known.size][:2]:
            hand = self._search.joints.find(frame.image, palm.hand)
            if hand.presence > 0.2:
                hand = self._search.joints.find(frame.image, square_for(hand))
            if hand.presence >= FIND and _goes_with(hand, [known]):
                return [hand]
        return []


def _distance(hand: Hand, others: list[Hand]) -> float:
    """To the nearest of the others, in palm lengths."""
    centre = hand.centre
    return min((math.dist(centre, o.centre) for o in others), default=0) / hand.size


def _among(hand: Hand, others: list[Hand]) -> bool:
    return any(hand.is_on(other) for other in others)


def _goes_with(hand: Hand, others: list[Hand]) -> bool:
    return not _among(hand, others) and all(0.6 < hand.size / o.size < 1.6 for o in others)
