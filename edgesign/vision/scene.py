"""Frames in, hands and head out: all that the later stages know of a picture's movement."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from edgesign.capture.frame import Frame, Joints
from edgesign.vision.faces import FaceFinder
from edgesign.vision.hands import Hand
from edgesign.vision.head import Head, HeadTracker
from edgesign.vision.partner import Partner
from edgesign.vision.search import HandSearch
from edgesign.vision.tracker import HandTracker

LINGERS = 0.5
"""Seconds for which the head is still followed after the hands have gone."""


@dataclass(frozen=True, eq=False)
class Scene:
    """``hands`` also holds a second hand that is too blurred or hidden to be ``trusted``."""

    trusted: tuple[Hand, ...] = ()
    hands: tuple[Hand, ...] = ()
    head: Head | None = None

    @property
    def joints(self) -> np.ndarray:
        """Every hand, as ``(count, 21, 3)``."""
        return np.array([hand.points for hand in self.hands]).reshape(-1, 21, 3)


class Watcher:
    """Watches one stream at a time. The networks load on first use: track files need none."""

    def __init__(self) -> None:
        self.restart()

    @cached_property
    def search(self) -> HandSearch:
        return HandSearch()

    @cached_property
    def _faces(self) -> FaceFinder:
        return FaceFinder()

    def restart(self) -> None:
        self._tracker: HandTracker | None = None
        self._body: tuple[Partner, HeadTracker] | None = None
        self._hands_at = -math.inf

    def see(self, frame: Frame | Joints, whole_body: bool, signer: Hand | None = None) -> Scene:
        """Word signs need the ``whole_body``: both hands, and the head that goes with them.

        Spelling needs only the ``signer``, which is one of the last scene's hands.
        """
        if isinstance(frame, Joints):
            given = tuple(Hand(points) for points in frame.hands)
            return Scene(given, given)
        self._tracker = self._tracker or HandTracker(self.search)
        trusted = self._tracker.track(frame, signer, words=whole_body)
        if not whole_body:
            return Scene(tuple(trusted), tuple(trusted))
        partner, heads = self._body = self._body or (Partner(self.search), HeadTracker(self._faces))
        hands = partner.with_both(frame, trusted)
        if hands:
            self._hands_at = frame.t
        head = heads.track(frame, hands) if frame.t - self._hands_at <= LINGERS else None
        return Scene(tuple(trusted), tuple(hands), head)
