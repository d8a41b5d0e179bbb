"""Places a hand's joints with Google's landmark network, converted to int8."""

from dataclasses import replace

import cv2
import numpy as np

from edgesign.networks import store
from edgesign.networks.interpreter import Network
from edgesign.vision.crop import Square
from edgesign.vision.hands import CHAINS, WRIST, Hand, hand_size
from edgesign.vision.light import balanced

SIZE = 224
# Fingertips move too much to steer the crop.
_STEADY = np.array([WRIST, *CHAINS[0, :3], *CHAINS[1:, :2].ravel()])


def square_for(points: np.ndarray) -> Square:
    """The crop that the network expects for a hand with these joints."""
    up = (points[5, :2] + 2 * points[9, :2] + points[13, :2]) / 4 - points[WRIST, :2]
    square = Square.around(points[_STEADY], up, scale=2.0, lift=0.1)
    # A fist that leans toward the camera would otherwise fill its crop, and be misplaced.
    return replace(square, side=max(square.side, 2.75 * float(hand_size(points))))


def network_view(image: np.ndarray, square: Square) -> np.ndarray:
    """The uint8 R, G, B picture that the network is shown."""
    return cv2.cvtColor(balanced(square.cut(image, SIZE)), cv2.COLOR_BGR2RGB)


class JointFinder:
    def __init__(self) -> None:
        self._network = Network(store.landmark_network())

    def find(self, image: np.ndarray, square: Square) -> Hand:
        """The joints of the hand in ``square``. A low ``presence`` means that there is none."""
        # The network's int8 input is the pixel's value less 128.
        pixels = (network_view(image, square) ^ np.uint8(128)).view(np.int8)
        joints, presence, *_ = self._network(pixels)
        points = joints.reshape(21, 3)
        points[:, :2] = square.to_frame(points[:, :2], SIZE)
        points[:, 2] *= square.side / SIZE / 0.4
        return Hand(points, presence.item())
