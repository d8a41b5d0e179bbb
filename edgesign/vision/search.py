"""Finds hands that nothing is tracking yet."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from edgesign.vision.crop import Square
from edgesign.vision.hands import Hand, hand_size, palm_centre, same_hand
from edgesign.vision.landmarks import JointFinder, square_for
from edgesign.vision.palms import PalmFinder

LEAST_PALM_SCORE = 0.4
SURE_PRESENCE = 0.85
MOST_HANDS = 2


def whole_view(image: np.ndarray, padding: float = 1.0) -> Square:
    """The whole picture. The palm detector misses a close-up unless there is room around it."""
    aspect = image.shape[1] / image.shape[0]
    return Square(aspect / 2, 0.5, max(aspect, 1.0) * padding)


def views(image: np.ndarray) -> Iterator[Square]:
    """Views that between them show a hand at any distance, the likeliest first."""
    whole = whole_view(image)
    yield whole
    yield whole_view(image, 1.7)
    side = whole.side * 0.55
    yield replace(whole, side=side)
    yield whole_view(image, 2.8)
    reach_x, reach_y = max(0.0, whole.x - side / 2), max(0.0, whole.y - side / 2)
    for y in sorted({whole.y - reach_y, whole.y + reach_y}):
        for x in sorted({whole.x - reach_x, whole.x + reach_x}):
            yield Square(x, y, side)


class HandSearch:
    def __init__(self) -> None:
        self.palms = PalmFinder()
        self.joints = JointFinder()

    def in_view(self, image: np.ndarray, view: Square, known: Sequence[Hand] = ()) -> list[Hand]:
        """New hands in one view. A palm counts only if the landmark network agrees."""
        hands = list(known)
        for palm in self.palms.find(image, view, LEAST_PALM_SCORE):
            if any(_covers(hand, palm.centre) for hand in hands):
                continue
            hand = self.joints.find(image, palm.hand)
            if hand.presence > 0.2:
                hand = self.joints.find(image, square_for(hand.points))
            new = not any(same_hand(hand.points, other.points) for other in hands)
            if new and hand.presence >= SURE_PRESENCE:
                hands.append(hand)
        return hands[len(known) :]

    def in_photo(self, image: np.ndarray) -> list[Hand]:
        """The hands in a single picture, which gets the effort that video spreads over frames."""
        for view in views(image):
            for mirrored in (False, True):
                if hands := self.in_view(image, replace(view, mirrored=mirrored)):
                    return [self.settle(image, hand) for hand in hands]
        return []

    def settle(self, image: np.ndarray, hand: Hand) -> Hand:
        """Average plain and mirrored looks, which cancels the network's bias toward one side."""
        for _ in range(2):
            square = square_for(hand.points)
            looks = [self.joints.find(image, replace(square, mirrored=m)) for m in (False, True)]
            weights = np.array([look.presence for look in looks]) ** 4 + 1e-9
            points = np.average([look.points for look in looks], axis=0, weights=weights)
            hand = Hand(points.astype(np.float32), max(look.presence for look in looks))
        return hand


def _covers(hand: Hand, point: np.ndarray) -> bool:
    return bool(np.linalg.norm(palm_centre(hand.points) - point) < 0.6 * hand_size(hand.points))
