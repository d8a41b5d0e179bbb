"""Decides when and where to search a video for new hands, which is the costliest step of all."""

import math
from dataclasses import replace

import numpy as np

from edgesign.capture.frame import Frame
from edgesign.vision.crop import Square
from edgesign.vision.hands import Hand
from edgesign.vision.motion import Motion, Movement
from edgesign.vision.search import CLOSE_UPS, MOST_HANDS, HandSearch, views, whole_view

# Seconds.
GLANCE = 0.09
"""Between looks for movement."""
AFTER_RISE = (0.0, 0.0, 0.15, 0.25)
"""Before each search that follows a rise, which is how a hand comes."""
OPENING = (0.0, 0.2)
"""The same at the start of a stream."""
WEARY = 0.48
"""Between searches while something moves in any other way, and just after."""
WHEN_STILL = 2.0
BESIDE_RISING, BESIDE_MOVING = 0.5, 1.2
"""Between searches while a hand is signing already."""
PATIENCE, RECOVERY = 6.0, 1.5
"""Eager searches in a row, and those regained in a second. In a crowd, something always rises."""
SMALLEST_VIEW, USUAL_PALM = 0.6, 0.09
"""In frame heights."""


class Lookout:
    """Serves frames of one size."""

    def __init__(self, search: HandSearch) -> None:
        self._search, self._motion = search, Motion()
        self._next_glance = self._searched_at = -math.inf
        self._misses = self._views_tried = 0
        # Searches due though nothing moves: a hand may be there already, or have just stopped.
        self._owed = 3
        self._eager: tuple[float, ...] = OPENING
        self._patience = PATIENCE
        self._movement: Movement | None = None
        self._palm = USUAL_PALM

    def hand_lost(self, t: float) -> None:
        self._next_glance, self._misses, self._eager = t + GLANCE / 3, 0, AFTER_RISE[:3]

    def new_hands(self, frame: Frame, known: list[Hand], busy: int, slowness: float) -> list[Hand]:
        """``busy`` counts the known hands that have changed of late.

        Beside those, searches are ``slowness`` times further apart.
        """
        if known:
            self._palm = known[0].size
        if frame.t < self._next_glance or busy == MOST_HANDS:
            return []
        self._next_glance = frame.t + GLANCE
        if movement := self._motion.since_last_call(frame, known):
            self._movement, self._owed = movement, max(self._owed, 1 if known else 2)
            if movement.rising:
                if not self._eager:  # so that the first search is of what rose
                    self._misses += -self._misses % 3
                self._eager = AFTER_RISE[:2] if known else AFTER_RISE
        elif not (self._owed or self._eager):
            self._movement, self._misses = None, 0
        waited = frame.t - self._searched_at
        patience = min(self._patience + RECOVERY * waited, PATIENCE)
        if waited < max(self._gap(bool(known), busy, slowness), WEARY * (patience < 1)):
            return []
        self._patience = max(patience - bool(self._eager), 0)
        found = self._find(frame.image, known)
        self._searched_at, self._misses = frame.t, self._misses + 1
        self._eager, self._owed = self._eager[1:], max(self._owed - 1, 0)
        if found:
            self._eager, self._owed, self._patience = (), min(self._owed, 1), PATIENCE
        return found

    def _gap(self, known: bool, busy: int, slowness: float) -> float:
        if self._eager:
            return BESIDE_RISING * slowness if busy else self._eager[0]
        if self._owed:
            return BESIDE_MOVING * slowness if busy else WEARY
        return math.inf if known else WHEN_STILL

    def _find(self, image: np.ndarray, known: list[Hand]) -> list[Hand]:
        """In turn: look at what moved, look there for a large hand, and try the next fixed view."""
        moved, turn = self._movement.square if self._movement else None, self._misses % 3
        if not known and turn == 0 and (moved is None or moved.side > SMALLEST_VIEW):
            padding = CLOSE_UPS[self._misses // 3 % len(CLOSE_UPS)]
            if hand := self._search.in_square(image, whole_view(image, padding)):
                return [hand]
        choices, palm = list(views(image)), self._palm
        if moved and (turn < 2 or known):
            whole = choices[0]
            view = replace(moved, side=min(max(1.5 * moved.side, SMALLEST_VIEW), whole.side))
            if turn == 1 and not known:
                # A near hand overfills a small view. When all moves, the middle is likeliest.
                view = (
                    replace(view, side=2 * view.side) if view.side < 1 else replace(whole, side=1)
                )
                palm = math.inf
            view = _slid_into(view, whole)
        else:
            view = choices[self._views_tried % len(choices)]
            self._views_tried += 1
        view = replace(view, mirrored=self._misses % 2 == 1)
        return self._search.in_view(image, view, known, palm_length=palm)


def _slid_into(view: Square, whole: Square) -> Square:
    """So that little of it is wasted beyond the picture's edges."""
    middle = np.array([whole.x, whole.y])
    reach = np.maximum(middle - 0.4 * view.side, 0)
    x, y = np.clip((view.x, view.y), middle - reach, middle + reach).tolist()
    return replace(view, x=x, y=y)
