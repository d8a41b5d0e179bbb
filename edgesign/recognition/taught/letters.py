"""A user's own forms of letters and digits, matched by geometry in place of the built-in ones."""

from collections.abc import Mapping

import numpy as np

from edgesign.recognition import features
from edgesign.recognition.reading import Mode
from edgesign.recognition.shapes import SHAPES, ShapeClassifier, softmax
from edgesign.recognition.words.track import Track
from edgesign.vision.hands import hand_size, palm_centre
from edgesign.vision.outline import Outline

REACH, FREE_REACH = 0.17, 0.3
"""The distance from a taught form at which a hand is as likely to be something else: where it
looks like a letter that is still built in, and where it does not."""
_SHARPNESS = 45.0
_POSES_EACH = 3


def held_poses(example: Track) -> np.ndarray:
    """A few poses of the upper hand, from where it was raised and steadiest."""
    ticks = example.ticks()
    heights = np.nan_to_num(palm_centre(ticks)[..., 1], nan=np.inf)
    hands, heights = ticks[np.arange(len(ticks)), heights.argmin(axis=1)], heights.min(axis=1)
    hands = hands[heights < heights.min() + 1.5 * np.nanmedian(hand_size(hands))]
    shapes = features.geometry(hands)
    typical = np.abs(shapes - np.median(shapes, axis=0)).mean(axis=1).argsort()
    return hands[typical[np.linspace(0, len(hands) // 2, _POSES_EACH).astype(int)]]


class OwnShapes(ShapeClassifier):
    """``forms`` holds poses for each letter. With ``built_in`` off, no other letter is read."""

    def __init__(self, forms: Mapping[str, np.ndarray], built_in: bool = True) -> None:
        super().__init__()
        self._built_in = built_in
        self._forms: dict[Mode, tuple[list[int], np.ndarray, np.ndarray]] = {}
        for mode, shapes in SHAPES.items():
            if own := [shape for shape in shapes if shape in forms]:
                counts = np.array([len(forms[shape]) for shape in own])
                poses = features.geometry(np.concatenate([forms[shape] for shape in own]))
                self._forms[mode] = [*map(shapes.index, own)], counts.cumsum() - counts, poses

    def scores(self, points: np.ndarray, outline: Outline | None, mode: Mode) -> np.ndarray:
        scores = super().scores(points, outline, mode)
        if mode not in self._forms:
            return scores
        places, starts, poses = self._forms[mode]
        hand = features.geometry(np.stack([points, features.mirrored(points)]))
        squares = (hand * hand).sum(1) + (poses * poses).sum(1)[:, None] - 2 * poses @ hand.T
        distances = np.sqrt(np.maximum(squares.min(axis=1), 0) / hand.shape[1])
        nearest = np.minimum.reduceat(distances, starts)
        replaced = places if self._built_in else list(range(len(scores) - 1))
        scores[-1] += scores[replaced].sum()
        scores[replaced] = 0
        reach = REACH + (FREE_REACH - REACH) * scores[-1]
        *taught, other = softmax(-_SHARPNESS * np.append(nearest, reach))
        scores *= other
        scores[places] = taught
        return scores + np.float32(1e-7)
