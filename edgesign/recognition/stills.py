"""Reads the one letter or digit in a photo."""

import numpy as np

from edgesign.capture.frame import Frame
from edgesign.recognition.decoder import MOST_ALTERNATIVES
from edgesign.recognition.reading import Mode, Word
from edgesign.recognition.shapes import SHAPES, ShapeClassifier, softmax
from edgesign.vision.hands import Hand
from edgesign.vision.outline import Outline, outline_of
from edgesign.vision.search import HandSearch

NO_SIGN = 0.95
"""How sure it must be that a hand makes no sign before it gives no text."""


def read_still(
    frame: Frame, search: HandSearch, shapes: ShapeClassifier, mode: Mode
) -> tuple[Word | None, Outline | None]:
    """What the photo shows, and the outline of the hand that shows it."""
    looks = looks_at_signer(frame.image, search, shapes, mode)
    outline = outline_of(frame, Hand(np.median(looks, axis=0))) if looks else None
    return judged(looks, outline, shapes, mode), outline


def looks_at_signer(
    image: np.ndarray, search: HandSearch, shapes: ShapeClassifier, mode: Mode
) -> list[np.ndarray]:
    """Several placings of the joints of the hand that is largest, highest and most like a sign."""

    def claim(hand: Hand) -> float:
        likeness = 1.05 - shapes.scores(hand.points, None, mode)[-1]
        return float(likeness * hand.size * (2 - hand.points[:, 1].mean()))

    for hand in sorted(search.in_photo(image), key=claim, reverse=True):
        if looks := search.looks(image, hand):
            return [look.points for look in looks]
    return []


def judged(
    looks: list[np.ndarray], outline: Outline | None, shapes: ShapeClassifier, mode: Mode
) -> Word | None:
    if not looks:
        return None
    scores = softmax(np.log([shapes.scores(look, outline, mode) for look in looks]).mean(axis=0))
    if scores[-1] > NO_SIGN:
        return None
    best, *others = np.argsort(-scores[:-1])[: 1 + MOST_ALTERNATIVES]
    alternatives = tuple(SHAPES[mode][other] for other in others)
    return Word(SHAPES[mode][best], float(scores[best]), alternatives)
