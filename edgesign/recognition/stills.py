"""Reads the one letter or digit in a photo."""

import numpy as np

from edgesign.capture.frame import Frame
from edgesign.recognition.decoder import MOST_ALTERNATIVES
from edgesign.recognition.reading import Mode, Word
from edgesign.recognition.shapes import SHAPES, ShapeClassifier, softmax
from edgesign.vision.hands import Hand, hand_size
from edgesign.vision.outline import Outline, outline_of
from edgesign.vision.search import HandSearch

NO_SIGN = 0.95
"""How sure it must be that a hand makes no sign before it gives no text."""


def read_still(
    frame: Frame, search: HandSearch, shapes: ShapeClassifier, mode: Mode
) -> tuple[Word | None, Outline | None]:
    """What the photo shows, and the outline of the hand that shows it."""

    def claim(hand: Hand) -> float:
        likeness = 1.05 - shapes.scores(hand.points, None, mode)[-1]
        return float(likeness * hand_size(hand.points) * (2 - hand.points[:, 1].mean()))

    hands = search.in_photo(frame.image)
    if not hands:
        return None, None
    looks = [look.points for look in search.looks(frame.image, max(hands, key=claim))]
    outline = outline_of(frame, Hand(np.median(looks, axis=0)))
    scores = softmax(np.log([shapes.scores(look, outline, mode) for look in looks]).mean(axis=0))
    if scores[-1] > NO_SIGN:
        return None, outline
    best, *others = np.argsort(-scores[:-1])[: 1 + MOST_ALTERNATIVES]
    alternatives = tuple(SHAPES[mode][other] for other in others)
    return Word(SHAPES[mode][best], float(scores[best]), alternatives), outline
