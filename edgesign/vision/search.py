"""Finds hands that nothing is tracking yet."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import cv2
import numpy as np

from edgesign.vision.crop import Square
from edgesign.vision.hands import Hand
from edgesign.vision.landmarks import JointFinder, square_for
from edgesign.vision.palms import NARROW, Palm, PalmFinder

LEAST_PALM_SCORE, FAIR_PALM_SCORE, LIKELY_PALM_SCORE = 0.2, 0.3, 0.5
NARROW_VIEW = 7.0
"""In palm lengths."""
GLIMPSE, SURE_PRESENCE = 0.5, 0.85
MOST_HANDS = 2
LOWEST = 0.88
"""In frame heights. Above this a hand is never taken for resting, however large it is."""
CLOSE_UPS = (1.1, 0.8, 1.5)
"""How much of the picture the landmark network is shown when it searches by itself."""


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
        cv2.setNumThreads(1)  # on crops this small, more add a fifth to the CPU time and no speed
        self.joints, self.rough_joints = JointFinder(), JointFinder(rough=True)
        self._wide, self._narrow = PalmFinder(), PalmFinder(NARROW)

    def palms(
        self, image: np.ndarray, view: Square, least_score: float, palm_length: float = 0.0
    ) -> list[Palm]:
        """A likely ``palm_length`` may be known, and a large palm needs fewer pixels."""
        finder = self._narrow if view.side <= NARROW_VIEW * palm_length else self._wide
        return finder.find(image, view, least_score)

    def in_view(
        self,
        image: np.ndarray,
        view: Square,
        known: Sequence[Hand],
        thorough: bool = False,
        palm_length: float = 0.0,
    ) -> list[Hand]:
        """New hands in one view. A palm counts only if the landmark network agrees.

        Video gets another chance on the next frame, so only a photo needs to be ``thorough``.
        """
        hands = list(known)
        palms = self.palms(
            image, view, LEAST_PALM_SCORE if thorough else FAIR_PALM_SCORE, palm_length
        )
        palms = [palm for palm in palms if thorough or not _sunk(palm.hand)]
        unknown = (p for p in palms if not any(_covers(hand, p.centre) for hand in hands))
        for tried, palm in enumerate(unknown):
            doubtful = palm.score < LIKELY_PALM_SCORE
            if len(hands) - len(known) == MOST_HANDS or (tried and doubtful and not thorough):
                break
            hand = self.in_square(image, palm.hand, thorough, check=thorough and doubtful)
            if hand and not any(hand.is_on(other) for other in hands):
                hands.append(hand)
        return hands[len(known) :]

    def in_square(
        self, image: np.ndarray, square: Square, thorough: bool = False, check: bool = False
    ) -> Hand | None:
        """The hand that roughly fills ``square``. With ``check``, it must show in a mirror too."""
        hand = (self.joints if thorough else self.rough_joints).find(image, square)
        if hand.presence < (0.02 if thorough else GLIMPSE):
            return None
        hand = self.joints.find(image, square_for(hand))
        if hand.presence < SURE_PRESENCE:
            return None
        if check:
            twin = self.joints.find(image, replace(square_for(hand), mirrored=True))
            if hand.presence * twin.presence < 0.9 or not hand.is_on(twin):
                return None
        return hand

    def in_photo(self, image: np.ndarray) -> list[Hand]:
        """The hands in a single picture, which gets the effort that video spreads over frames."""
        # The palm detector is poor at close-ups, and may find a tiny hand in a knuckle.
        close_ups = (self.in_square(image, whole_view(image, p), True, True) for p in CLOSE_UPS)
        known = [hand] if (hand := next(close_ups)) else []
        for view in views(image):
            for mirrored in (False, True):
                found = self.in_view(image, replace(view, mirrored=mirrored), known, thorough=True)
                if known or found:
                    return known + found
        return next(([hand] for hand in close_ups if hand), [])

    def looks(self, image: np.ndarray, hand: Hand) -> list[Hand]:
        """The same hand through several crops, plain and mirrored. Their errors tend to cancel."""
        found = [hand]
        for turn, zoom in ((0.0, 1.0), (0.2, 1.1)):
            square = square_for(Hand(np.mean([look.points for look in found[-2:]], axis=0)))
            square = replace(square, angle=square.angle + turn, side=square.side * zoom)
            looks = (self.joints.find(image, replace(square, mirrored=m)) for m in (False, True))
            found += [look for look in looks if look.presence > 0.5]
        return found[1:] or found


def _sunk(square: Square) -> bool:
    """Whether a hand lies half out of the bottom of the picture, as on a lap or a desk."""
    return square.y > max(LOWEST, 1 - 0.35 * square.side)


def _covers(hand: Hand, point: np.ndarray) -> bool:
    nearest = np.linalg.norm(hand.points[:, :2] - point, axis=1).min()
    inside = np.linalg.norm(hand.centre - point) < 0.6 * hand.size
    return bool(inside or nearest < 0.2 * hand.size)
