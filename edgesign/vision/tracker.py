"""Follows up to two hands through a video, running the networks only when they can add news."""

import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from edgesign.capture.frame import Frame
from edgesign.vision.crop import Square
from edgesign.vision.flow import Keyframe
from edgesign.vision.hands import Hand, hand_size, same_hand
from edgesign.vision.landmarks import square_for
from edgesign.vision.motion import Motion
from edgesign.vision.search import CLOSE_UPS, MOST_HANDS, HandSearch, views, whole_view

KEEP_PRESENCE = 0.5
MOST_STRAIN, MOST_CHANGE = 0.06, 0.07
"""A hand that differs from its keyframe by less than these has kept its shape."""
# All in seconds.
FIRST_RECHECK, LAST_RECHECK = 0.15, 0.6
RETRY_LOST = 0.25
SEARCH_GAP, SEARCH_GAP_BESIDE_SIGNING = 0.12, 0.8
SEARCH_GAP_WHEN_STILL = 1.5
RESTING = 1.0


@dataclass
class _Track:
    """``hand`` is the network's last answer, and ``shift`` is how far flow has carried it since."""

    hand: Hand
    keyframe: Keyframe
    looked_at: float
    changed_at: float
    shift: np.ndarray
    seen: bool = True
    rechecks: int = 0

    @classmethod
    def start(cls, frame: Frame, hand: Hand) -> "_Track":
        return cls(hand, Keyframe(frame.image, hand.points), frame.t, frame.t, np.zeros(3))

    def now(self, t: float) -> Hand:
        points = (self.hand.points + self.shift).astype(np.float32)
        return Hand(points, self.hand.presence, carried=self.looked_at < t)


class HandTracker:
    def __init__(self, search: HandSearch) -> None:
        self._search = search
        self._tracks: list[_Track] = []
        self._motion = Motion()
        self._shape: tuple[int, ...] = ()
        self._views: Iterator[Square] = iter(())
        self._next_search = self._searched_at = -math.inf
        self._misses = self._owed = 0

    def track(self, frame: Frame) -> list[Hand]:
        if frame.image.shape != self._shape:
            self._start(frame.image)
        followed = [self._follow(track, frame) for track in self._tracks]
        self._tracks = [t for t in followed if t.seen or frame.t - t.looked_at < RETRY_LOST]
        if len(self._tracks) == 2 and same_hand(*(t.now(frame.t).points for t in self._tracks)):
            self._tracks = [max(self._tracks, key=lambda t: (t.seen, t.hand.presence))]
        if frame.t >= self._next_search:
            self._look_for_more(frame)
        return [track.now(frame.t) for track in self._tracks if track.seen]

    def _start(self, image: np.ndarray) -> None:
        self._shape, self._tracks, self._motion = image.shape, [], Motion()
        self._views = itertools.cycle(views(image))
        # A hand may be there already, and never move.
        self._owed = len(list(views(image)))

    def _follow(self, track: _Track, frame: Frame) -> _Track:
        if not track.seen:
            return self._look(track, frame)
        drift = track.keyframe.drift(frame.image)
        track = replace(track, shift=np.append(drift.shift, 0))
        age = frame.t - track.looked_at
        far = math.hypot(*drift.shift) > 0.25 * hand_size(track.hand.points)
        if far or drift.strain > MOST_STRAIN or drift.change > MOST_CHANGE:
            return self._look(track, frame)
        if age >= min(FIRST_RECHECK * 2**track.rechecks, LAST_RECHECK):
            return self._recheck(track, frame)
        return track

    def _look(self, track: _Track, frame: Frame) -> _Track:
        square = square_for(track.now(frame.t).points)
        hand = self._search.joints.find(frame.image, square)
        # A hand that outran its crop is poorly placed, but well enough to aim again.
        if hand.presence > 0.1 and _ill_framed(hand, square):
            hand = self._search.joints.find(frame.image, square_for(hand.points))
        if hand.presence < KEEP_PRESENCE:
            self._next_search, self._misses = min(self._next_search, frame.t + SEARCH_GAP / 3), 0
            self._owed = 2
            return replace(track, seen=False)
        return _Track.start(frame, hand)

    def _recheck(self, track: _Track, frame: Frame) -> _Track:
        """Look at a still hand again, every other time in a mirror.

        The looks' errors tend to cancel, and a false hand seldom survives the mirror.
        """
        before = track.now(frame.t).points
        square = replace(square_for(before), mirrored=track.rechecks % 2 == 0)
        hand = self._search.joints.find(frame.image, square)
        rechecks = track.rechecks % 4 + 1 + 2 * (track.rechecks == 4)
        if hand.presence < KEEP_PRESENCE or not same_hand(hand.points, before):
            if track.hand.presence < 0.95 or square.mirrored is False:
                return replace(track, seen=False)
            hand = Hand(before, track.hand.presence)
        hand = Hand((hand.points + before) / 2, hand.presence)
        return replace(_Track.start(frame, hand), changed_at=track.changed_at, rechecks=rechecks)

    def _look_for_more(self, frame: Frame) -> None:
        tracks = [track for track in self._tracks if track.seen]
        busy = [track for track in tracks if frame.t - track.changed_at < RESTING]
        known = [track.now(frame.t) for track in tracks]
        moved = self._motion.since_last_call(frame.image, known)
        self._next_search = frame.t + SEARCH_GAP
        since = frame.t - self._searched_at
        if len(busy) == MOST_HANDS or (busy and since < SEARCH_GAP_BESIDE_SIGNING):
            self._owed = max(self._owed, moved is not None)
            return
        if moved:
            # Someone who keeps moving and shows no hand is walking by, not signing.
            if since < min(self._misses // 6, 2) * 1.4 * SEARCH_GAP:
                return
            self._owed = 1 if known else 3
        elif self._owed:
            self._owed -= 1
        elif known or since < SEARCH_GAP_WHEN_STILL:
            self._misses = 0
            return
        self._searched_at = frame.t
        found = self._find(frame.image, moved, known)
        self._misses = 0 if found else self._misses + 1
        if found:
            self._owed = min(self._owed, 1)
            # With no room for a newcomer, the hand that has rested longest gives way.
            tracks += [_Track.start(frame, hand) for hand in found]
            self._tracks = sorted(tracks, key=lambda track: -track.changed_at)[:MOST_HANDS]

    def _find(self, image: np.ndarray, moved: Square | None, known: list[Hand]) -> list[Hand]:
        whole = whole_view(image)
        large = moved is None or moved.side > 0.5
        if not known and large and self._misses % 3 == 0:
            padding = CLOSE_UPS[self._misses // 3 % len(CLOSE_UPS)]
            if hand := self._search.in_square(image, whole_view(image, padding)):
                return [hand]
        if moved and self._misses % 2 == 0:
            view = replace(moved, side=min(max(1.5 * moved.side, 0.6), whole.side))
        else:
            view = next(self._views)
        return self._search.in_view(image, replace(view, mirrored=self._misses % 5 > 2), known)


def _ill_framed(hand: Hand, square: Square) -> bool:
    wanted = square_for(hand.points)
    off_centre = math.hypot(wanted.x - square.x, wanted.y - square.y) > 0.15 * square.side
    turned = abs(math.remainder(wanted.angle - square.angle, math.tau)) > 0.7
    resized = abs(math.log(wanted.side / square.side)) > 0.3
    return off_centre or turned or resized or hand.presence < KEEP_PRESENCE
