"""Places a hand's joints with one of Google's landmark networks, converted to int8."""

from dataclasses import replace

import numpy as np

from edgesign.networks import store
from edgesign.networks.interpreter import Network, as_int8
from edgesign.vision.crop import Square
from edgesign.vision.hands import CHAINS, WRIST, Hand
from edgesign.vision.light import balanced

SIZE = 224
# Fingertips move too much to steer the crop.
_STEADY = np.array([WRIST, *CHAINS[0, :3], *CHAINS[1:, :2].ravel()])


def square_for(hand: Hand) -> Square:
    """The crop that the network expects for this hand."""
    points = hand.points
    up = (points[5, :2] + 2 * points[9, :2] + points[13, :2]) / 4 - points[WRIST, :2]
    square = Square.around(points[_STEADY], up, scale=2.0, lift=0.1)
    # A fist that leans toward the camera would otherwise fill its crop, and be misplaced.
    return replace(square, side=max(square.side, 2.75 * hand.size))


def network_view(image: np.ndarray, square: Square) -> np.ndarray:
    """The picture that the network is shown."""
    return balanced(square.cut(image, SIZE))


class JointFinder:
    """A ``rough`` one costs two thirds as much, but can take one fist for another."""

    def __init__(self, rough: bool = False) -> None:
        network = store.QUICK_LANDMARK if rough else store.LANDMARK
        self._network = Network(store.int8_network(network, SIZE))

    def find(self, image: np.ndarray, square: Square) -> Hand:
        """The joints of the hand in ``square``. A low ``presence`` means that there is none."""
        joints, presence, *_ = self._network(as_int8(network_view(image, square)))
        points = joints.reshape(21, 3)
        points[:, :2] = square.to_frame(points[:, :2], SIZE)
        points[:, 2] *= square.side / SIZE / 0.4
        return Hand(points, presence.item())
