"""Scores a hand against each still letter and digit with the int8 hand-shape network."""

from pathlib import Path

import numpy as np

from edgesign import paths
from edgesign.networks.interpreter import Network
from edgesign.recognition import features
from edgesign.recognition.reading import Mode
from edgesign.vision.outline import Outline

NETWORK = "hand_shapes.tflite"
SHAPES = {Mode.LETTERS: "ABCDEFGHIKLMNOPQRSTUVWXY", Mode.DIGITS: "0123456789"}
J_START = SHAPES[Mode.LETTERS].index("I")
"""The place among the letters' scores of the shape in which a J is drawn."""
OUTPUTS = {Mode.LETTERS: slice(0, 25), Mode.DIGITS: slice(25, 36)}
"""Each mode's outputs: one for each of its shapes, then one for a hand that makes none."""


class ShapeClassifier:
    def __init__(self, network: Path | None = None) -> None:
        self._network = Network(network or paths.shipped_model(NETWORK))

    def scores(self, points: np.ndarray, outline: Outline | None, mode: Mode) -> np.ndarray:
        """The chance of each of the mode's shapes, then of none. Both hands score the same."""
        picture = features.picture(outline) * np.float32(1 / 255)
        (logits,) = self._network(
            features.geometry(np.stack([points, features.mirrored(points)])),
            np.stack([picture, picture[:, ::-1]]),
        )
        return softmax(logits[:, OUTPUTS[mode]].mean(axis=0))


def softmax(logits: np.ndarray) -> np.ndarray:
    odds = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return odds / odds.sum(axis=-1, keepdims=True)
