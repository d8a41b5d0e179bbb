"""Follows up to two hands through a video, running the networks only when they can add news."""

import math
from dataclasses import dataclass, replace

import numpy as np

from edgesign.capture.frame import Frame
from edgesign.vision.crop import Square
from edgesign.vision.flow import Keyframe
from edgesign.vision.hands import Hand, hand_size, palm_centre, same_hand
from edgesign.vision.landmarks import square_for
from edgesign.vision.lookout import Lookout
from edgesign.vision.search import MOST_HANDS, HandSearch

MOST_STRAIN, MOST_CHANGE = 0.06, 0.07
"""A hand that differs from its keyframe by less than these has kept its shape."""
# The network's presence. Ears and necks reach 0.95; real hands pass 0.98, but dip in a blur.
KEEP, DOUBT, RENEW, TRUST, TRUST_IF_TINY = 0.5, 0.8, 0.95, 0.97, 0.99
TINY_PALM_PIXELS = 20
# Seconds.
FIRST_RECHECK, LAST_RECHECK = 0.15, 0.6
RETRY_LOST = 0.2
TO_EARN_TRUST, TO_RENEW_TRUST = 0.35, 1.5
RESTING = 1.0


@dataclass(frozen=True)
class _Track:
    """``hand`` is the network's last answer, and ``shift`` is how far flow has carried it since."""

    hand: Hand
    keyframe: Keyframe
    shift: np.ndarray
    looked_at: float
    changed_at: float
    expires_at: float
    trusted: bool = False
    seen: bool = True
    rechecks: int = 0

    @classmethod
    def of(cls, frame: Frame, hand: Hand, before: "_Track | None" = None) -> "_Track":
        tiny = hand_size(hand.points) * len(frame.image) < TINY_PALM_PIXELS
        trusted = hand.presence >= (TRUST_IF_TINY if tiny else TRUST) or bool(
            before and before.trusted
        )
        expires_at = before.expires_at if before else frame.t + TO_EARN_TRUST
        if trusted and hand.presence >= RENEW:
            expires_at = frame.t + TO_RENEW_TRUST
        keyframe = Keyframe(frame.image, hand.points)
        return cls(hand, keyframe, np.zeros(3), frame.t, frame.t, expires_at, trusted)

    def now(self, t: float) -> Hand:
        points = (self.hand.points + self.shift).astype(np.float32)
        return Hand(points, self.hand.presence, carried=self.looked_at < t)

    def alive(self, t: float) -> bool:
        return t <= self.expires_at and (
            self.seen or (self.trusted and t - self.looked_at < RETRY_LOST)
        )


class HandTracker:
    def __init__(self, search: HandSearch) -> None:
        self._search = search
        self._tracks: list[_Track] = []
        self._lookout = Lookout(search)
        self._shape: tuple[int, ...] = ()

    def track(self, frame: Frame) -> list[Hand]:
        t = frame.t
        if frame.image.shape != self._shape:
            self._shape, self._tracks, self._lookout = frame.image.shape, [], Lookout(self._search)
        followed = [self._follow(track, frame) for track in self._tracks]
        if any(
            old.seen > new.seen and old.trusted
            for old, new in zip(self._tracks, followed, strict=True)
        ):
            self._lookout.hand_lost(t)
        tracks = [track for track in followed if track.alive(t)]
        if len(tracks) == 2 and same_hand(*(track.now(t).points for track in tracks)):
            tracks = [max(tracks, key=lambda track: (track.seen, track.hand.presence))]
        seen = [track for track in tracks if track.seen]
        busy = sum(track.trusted and t - track.changed_at < RESTING for track in seen)
        if found := self._lookout.new_hands(frame, [track.now(t) for track in seen], busy):
            # With no room for a newcomer, the hand that has rested longest gives way.
            tracks = seen + [_Track.of(frame, hand) for hand in found]
            tracks = sorted(tracks, key=lambda k: (not k.trusted, -k.changed_at))[:MOST_HANDS]
        self._tracks = tracks
        return [track.now(t) for track in tracks if track.seen and track.trusted]

    def _follow(self, track: _Track, frame: Frame) -> _Track:
        if not track.seen:
            return self._look(track, frame)
        drift = track.keyframe.drift(frame.image)
        track = replace(track, shift=np.array([*drift.shift, 0.0]))
        far = math.hypot(*drift.shift) > 0.25 * hand_size(track.hand.points)
        if far or drift.strain > MOST_STRAIN or drift.change > MOST_CHANGE:
            return self._look(track, frame)
        if frame.t - track.looked_at >= min(FIRST_RECHECK * 2**track.rechecks, LAST_RECHECK):
            return self._recheck(track, frame)
        return track

    def _look(self, track: _Track, frame: Frame) -> _Track:
        square = square_for(track.now(frame.t).points)
        hand = self._search.joints.find(frame.image, square)
        # A hand that outran its crop is poorly placed, but well enough to aim again.
        if hand.presence > 0.1 and _ill_framed(hand, square):
            hand = self._search.joints.find(frame.image, square_for(hand.points))
        if (
            track.trusted
            and hand.presence >= KEEP
            and max(hand.presence, track.hand.presence) < DOUBT
        ):
            hand = self._from_palm(frame, hand)
        return (
            _Track.of(frame, hand, track) if hand.presence >= KEEP else replace(track, seen=False)
        )

    def _recheck(self, track: _Track, frame: Frame) -> _Track:
        """Look at a still hand again, every other time in a mirror: the errors tend to cancel."""
        before = track.now(frame.t).points
        square = replace(square_for(before), mirrored=track.rechecks % 2 == 0)
        hand = self._search.joints.find(frame.image, square)
        if hand.presence < DOUBT or not same_hand(hand.points, before):
            checked = self._look(track, frame)
        else:
            checked = _Track.of(frame, Hand((hand.points + before) / 2, hand.presence), track)
        # Only the first few counts and their parity matter.
        rechecks = track.rechecks + 1 if track.rechecks < 3 else 2
        return replace(checked, changed_at=track.changed_at, rechecks=rechecks)

    def _from_palm(self, frame: Frame, hand: Hand) -> Hand:
        """Joints that have slid onto the forearm stay there, so ask the palm detector."""
        square = square_for(hand.points)
        found = self._search.in_view(frame.image, Square(square.x, square.y, 2 * square.side), [])
        near = (
            h
            for h in found
            if math.dist(palm_centre(h.points), (square.x, square.y)) < square.side / 2
        )
        return max([hand, *near], key=lambda candidate: candidate.presence)


def _ill_framed(hand: Hand, square: Square) -> bool:
    wanted = square_for(hand.points)
    off_centre = math.hypot(wanted.x - square.x, wanted.y - square.y) > 0.15 * square.side
    turned = abs(math.remainder(wanted.angle - square.angle, math.tau)) > 0.7
    resized = abs(math.log(wanted.side / square.side)) > 0.3
    return off_centre or turned or resized or hand.presence < KEEP
