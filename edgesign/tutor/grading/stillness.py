"""Tells when moving hands have come to rest, or have gone."""

import math

import numpy as np

from edgesign.vision.hands import TIPS, hand_size

DROPPED = 0.7
"""Seconds with no hand."""
_STIR = 0.35
"""Palm lengths."""


class Stillness:
    def __init__(self) -> None:
        self._tips = np.zeros((0, 5, 2))
        self.moved_at = self._seen_at = -math.inf

    def see(self, t: float, hands: np.ndarray) -> None:
        """``hands`` is ``(count, 21, 3)``, in any order."""
        if not len(hands):
            return
        tips, self._seen_at = hands[:, TIPS, :2], t
        apart = np.linalg.norm(tips[:, None] - self._tips, axis=3).max(axis=2)
        if (apart.min(axis=1, initial=np.inf) > _STIR * hand_size(hands)).any():
            self._tips, self.moved_at = tips, t

    def dropped(self, t: float) -> bool:
        return DROPPED < t - self._seen_at < math.inf

    def seconds(self) -> float:
        """For how long the hands had been still when they were last seen."""
        return self._seen_at - self.moved_at if len(self._tips) else 0.0
