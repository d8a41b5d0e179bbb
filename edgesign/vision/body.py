"""All that word signs need to see: both hands, and the head that goes with them."""

import math

import numpy as np

from edgesign.capture.frame import Frame
from edgesign.vision.faces import FaceFinder
from edgesign.vision.hands import Hand
from edgesign.vision.head import Head, HeadTracker
from edgesign.vision.partner import Partner
from edgesign.vision.search import HandSearch

LINGERS = 0.5
"""Seconds for which the head is still followed after the hands have gone."""


class BodyTracker:
    def __init__(self, search: HandSearch, faces: FaceFinder) -> None:
        self._partner, self._head = Partner(search), HeadTracker(faces)
        self._hands_at = -math.inf

    def track(self, frame: Frame, trusted: list[Hand]) -> tuple[np.ndarray, Head | None]:
        """``trusted`` is what the hand tracker found. The hands come as ``(count, 21, 3)``."""
        hands = self._partner.with_both(frame, trusted)
        if hands:
            self._hands_at = frame.t
        head = self._head.track(frame, hands) if frame.t - self._hands_at <= LINGERS else None
        return np.array([hand.points for hand in hands]).reshape(-1, 21, 3), head
