"""Decides when and where to search a video for new hands, which is the costliest step of all."""

import math
from dataclasses import replace

import numpy as np

from edgesign.capture.frame import Frame
from edgesign.vision.crop import Square
from edgesign.vision.hands import Hand
from edgesign.vision.motion import Motion
from edgesign.vision.search import CLOSE_UPS, MOST_HANDS, HandSearch, views, whole_view

# Seconds between searches.
EAGER = 0.09
WEARY = 0.28
"""After a run of misses: someone who keeps moving and shows no hand is only passing by."""
BESIDE_SIGNING = 0.8
WHEN_STILL = 1.5
_PATIENCE = 8


class Lookout:
    """Serves frames of one size."""

    def __init__(self, search: HandSearch) -> None:
        self._search, self._motion = search, Motion()
        self._next_glance = self._searched_at = -math.inf
        self._misses = self._views_tried = 0
        # Searches due though nothing moves: a hand may be there already, or have just stopped.
        self._owed = 6

    def hand_lost(self, t: float) -> None:
        self._next_glance, self._misses, self._owed = t + EAGER / 3, 0, 2

    def new_hands(self, frame: Frame, known: list[Hand], busy: int) -> list[Hand]:
        """``busy`` counts the known hands that have changed of late."""
        if frame.t < self._next_glance or busy == MOST_HANDS:
            return []
        self._next_glance = frame.t + EAGER
        moved = self._motion.since_last_call(frame.image, known)
        if moved:
            self._owed = max(self._owed, 1 if known else 3)
        elif not self._owed:
            self._misses = 0
        if busy:
            gap = BESIDE_SIGNING
        else:
            gap = WEARY if self._misses >= (2 if known else _PATIENCE) else 0
        if not self._owed:
            gap = math.inf if known else WHEN_STILL
        if frame.t - self._searched_at < gap:
            return []
        found = self._find(frame.image, moved, known)
        self._searched_at, self._misses = frame.t, self._misses + 1
        self._owed = min(self._owed, 1) if found else max(self._owed - 1, 0)
        return found

    def _find(self, image: np.ndarray, moved: Square | None, known: list[Hand]) -> list[Hand]:
        if not known and self._misses % 3 == 0 and (moved is None or moved.side > 0.6):
            padding = CLOSE_UPS[self._misses // 3 % len(CLOSE_UPS)]
            if hand := self._search.in_square(image, whole_view(image, padding)):
                return [hand]
        choices = list(views(image))
        if moved and self._misses % 3 < 2:
            view = replace(moved, side=min(max(1.5 * moved.side, 0.6), choices[0].side))
        else:
            view = choices[self._views_tried % len(choices)]
            self._views_tried += 1
        return self._search.in_view(image, replace(view, mirrored=self._misses % 2 == 1), known)
