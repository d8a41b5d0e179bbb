"""Gestures among word signs, many of which have a thumb up or an open hand that sweeps.

Here a gesture must be made by one hand alone, and kept still before its usual hold begins.
The wipe that clears is never still, so it is left to the key and the button.
"""

import math

import numpy as np

from edgesign.recognition.gestures import Gestures, gesture_of
from edgesign.recognition.reading import Action
from edgesign.vision.hands import hand_size, palm_centre

STILL = 0.5
"""Seconds."""
_DRIFT, _COMPANY = 0.5, 2.5
"""Palm lengths: how far a still hand may stray, and how near another is when it joins in."""
_FLICKER = 0.25


class Commands:
    def __init__(self, gestures: Gestures) -> None:
        self._gestures = gestures
        self._anchor = np.zeros(2)
        self._anchored_at = self._shown_at = -math.inf
        self._accompanied = False
        self._inherited = gestures.forming is not None
        self.began = math.inf
        """When the hand took the shape of a gesture that has acted or still may."""
        self.acted = False

    def see(self, t: float, points: np.ndarray | None, hands: np.ndarray) -> Action | None:
        """``points`` is the signing hand, and ``hands`` is a frame of a track."""
        if self._inherited:  # The gesture that switched to this mode is still up.
            self._gestures.see(t, points)
            self.acted = self._inherited = self._gestures.forming not in (None, Action.CLEAR)
            return None
        if t - self._shown_at > _FLICKER:
            self.began, self.acted, self._accompanied = math.inf, False, False
        if points is None or gesture_of(points) in (None, Action.CLEAR):
            return self._gestures.see(t, None)
        size, centre = hand_size(points), palm_centre(points)
        if self.began > t or math.dist(centre, self._anchor) > _DRIFT * size:
            self._anchor, self._anchored_at = centre, t
        self._accompanied |= math.dist(*palm_centre(hands)) < _COMPANY * size
        self._shown_at, self.began = t, math.inf if self._accompanied else min(self.began, t)
        ready = t - self._anchored_at >= STILL and not self._accompanied
        action = self._gestures.see(t, points if ready else None)
        self.acted |= action is not None
        return action
