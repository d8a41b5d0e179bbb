"""Hands-free actions. Each is a shape that no letter or digit has, kept up for a while."""

import math

import numpy as np

from edgesign.recognition.reading import Action
from edgesign.vision.fingertips import extended_fingers
from edgesign.vision.hands import TIPS, WRIST, hand_size, lengths

HOLD = 0.6
"""Seconds before a gesture acts."""
AGAIN = {Action.DELETE: 1.0, Action.NEXT: 1.5}
"""Seconds between repeats, for the gestures that repeat while they are held."""
_GLIMPSE, _FLICKER = 0.14, 0.2
_WIPE_STROKES, _WIPE_REACH, _WIPE_STROKE_SECONDS = 4, 0.5, 0.6


def gesture_of(points: np.ndarray) -> Action | None:
    """The action that this shape stands for. A hanging hand clears only when it sweeps."""
    thumb, *fingers = extended_fingers(points).tolist()
    size = hand_size(points)
    if all(fingers):
        spread = np.linalg.norm(points[8, :2] - points[20, :2]) > 0.6 * size  # unlike a C
        hanging = points[12, 1] - points[WRIST, 1] > 0.8 * size  # unlike a wave
        return Action.CLEAR if thumb and spread and hanging else None
    if fingers == [True, False, False, True] and not thumb:
        reach = lengths(points[TIPS[1:]] - points[WRIST]) / size
        if min(reach[0] - 0.2, reach[3]) < reach[1:3].max() + 0.3:  # a loose D
            return None
        pointing = points[8, :2] - points[5, :2] + points[20, :2] - points[17, :2]
        rise = -pointing[1] / (math.hypot(*pointing) + 1e-9)
        return Action.NEXT if rise > 0.7 else Action.MODE if rise < -0.7 else Action.REPEAT
    if any(fingers):
        return None
    # The knuckles stand one above another, and the thumb is well clear of them all.
    along, across = points[9] - points[WRIST], points[5] - points[17]
    up = -np.sign(across[1])
    upright = abs(across[1]) > 0.75 * np.linalg.norm(across)
    level = abs(along[1]) < 0.6 * np.linalg.norm(along)
    clear = (up * (points[5:, 1] - points[4, 1])).min() > 0.35 * size
    if upright and level and clear:
        return Action.CONFIRM if up > 0 else Action.DELETE
    return None


class Gestures:
    """``forming`` is the gesture that the hand is keeping up, whether or not it has acted yet."""

    def __init__(self) -> None:
        self.forming: Action | None = None
        self._glimpsed: Action | None = None
        self._due = self._began = self._seen_at = self._turned_at = -math.inf
        self._strokes, self._heading, self._extreme = 0, 0.0, 0.0

    def see(self, t: float, points: np.ndarray | None) -> Action | None:
        """Take the signing hand's next frame. Returns the action that is due, if any."""
        gesture = None if points is None else gesture_of(points)
        # A shape on the way between two letters is forgotten at once; a gesture may flicker.
        if gesture != self._glimpsed and (self.forming is None or t - self._seen_at > _FLICKER):
            self.forming, self._glimpsed = None, gesture
            self._began, self._due, self._turned_at = t, t + HOLD, -math.inf
        if points is None or gesture is None or gesture != self._glimpsed:
            return None
        self._seen_at = t
        if t - self._began >= _GLIMPSE:
            self.forming = gesture
        wiped = gesture != Action.CLEAR or self._wiped(t, points)
        if t < self._due or not wiped:
            return None
        self._due = t + AGAIN.get(gesture, math.inf)
        return gesture

    def _wiped(self, t: float, points: np.ndarray) -> bool:
        """Whether the fingers have swept from side to side, there and back twice."""
        x = float(points[12, 0])
        if t - self._turned_at > _WIPE_STROKE_SECONDS:
            self._strokes, self._heading, self._extreme, self._turned_at = 0, 0.0, x, t
        if (x - self._extreme) * self._heading > 0:
            self._extreme = x
        elif abs(x - self._extreme) > _WIPE_REACH * hand_size(points):
            self._heading = math.copysign(1, x - self._extreme)
            self._strokes, self._extreme, self._turned_at = self._strokes + 1, x, t
        return self._strokes >= _WIPE_STROKES
