"""Follows up to two hands through a video, running the networks only when they can add news."""

import math
from dataclasses import dataclass, replace

import numpy as np

from edgesign.capture.frame import Frame
from edgesign.vision.crop import Square
from edgesign.vision.flow import Keyframe
from edgesign.vision.hands import Hand
from edgesign.vision.landmarks import square_for
from edgesign.vision.lookout import Lookout
from edgesign.vision.search import MOST_HANDS, HandSearch

MOST_STRAIN, MOST_CHANGE = 0.09, 0.1
"""A hand that differs from its keyframe by less than these has kept its shape."""
MOST_SHIFT = 0.25
"""Palm lengths from its keyframe, beyond which flow cannot be believed."""
TRAVELLING, STEADY = 3.5, 0.06
"""Palm lengths: of the palm in a second, and of the joints from one look to the next."""
AHEAD = 0.3
"""The share of its last speed at which a travelling hand is expected to go on."""
# The network's presence. Ears and necks reach 0.95; real hands pass 0.98, but dip in a blur.
KEEP, DOUBT, RENEW, TRUST, TRUST_IF_TINY = 0.5, 0.8, 0.95, 0.97, 0.99
TINY_PALM_PIXELS = 20
RETRIES = 1
"""Looks for a lost hand in its last place. Later ones found it once in a hundred."""
# Seconds.
FIRST_RECHECK, LAST_RECHECK = 0.15, 0.6
ASIDE = 0.14
"""Between looks at a hand that changes beside the signing one."""
TO_EARN_TRUST, TO_RENEW_TRUST, RENEW_WITHIN = 0.35, 1.5, 0.5
RESTING = 1.0
BRISK, MOST_SLOWNESS = 0.1, 3.0
"""Frames further apart than this stretch the gaps between extra looks, up to so many times."""


@dataclass(frozen=True)
class _Track:
    """``found`` is the network's last answer, and ``hand`` is where flow has carried it since.

    A ``rough`` answer is a first one, or the quick network's. It is not carried for long.
    """

    found: Hand
    hand: Hand
    keyframe: Keyframe
    looked_at: float
    changed_at: float
    expires_at: float
    trusted: bool
    velocity: np.ndarray
    misses: int = 0
    rough: bool = False
    rechecks: int = 0

    @classmethod
    def of(cls, frame: Frame, hand: Hand, before: "_Track | None" = None) -> "_Track":
        t, tiny = frame.t, hand.size * len(frame.image) < TINY_PALM_PIXELS
        trusted, velocity = hand.presence >= (TRUST_IF_TINY if tiny else TRUST), np.zeros(2)
        if before:
            trusted |= before.trusted
            velocity = (hand.centre - before.found.centre) / max(t - before.looked_at, 1e-3)
            if math.hypot(*velocity) > TRAVELLING * hand.size:
                hand = replace(hand, travelling=True)
        expires_at = before.expires_at if before else t + TO_EARN_TRUST
        if trusted and hand.presence >= RENEW:
            expires_at = t + TO_RENEW_TRUST
        return cls(hand, hand, Keyframe(frame.image, hand), t, t, expires_at, trusted, velocity)

    @property
    def seen(self) -> bool:
        return not self.misses

    def alive(self, t: float) -> bool:
        return t <= self.expires_at and self.misses <= RETRIES * self.trusted


class HandTracker:
    def __init__(self, search: HandSearch) -> None:
        self._search = search
        self._tracks: list[_Track] = []
        self._lookout = Lookout(search)
        self._shape: tuple[int, ...] = ()
        self._last_t, self._slowness = math.inf, 1.0

    def track(self, frame: Frame, signer: Hand | None = None, words: bool = False) -> list[Hand]:
        """Spelling needs care only for the ``signer``, one of the last frame's hands, and only
        while it stays in place. ``words`` need it for both hands, all the way."""
        t = frame.t
        # A board that cannot keep up gets its frames further apart, and has no time for extras.
        self._last_t, self._slowness = t, min(max((t - self._last_t) / BRISK, 1), MOST_SLOWNESS)
        if frame.image.shape != self._shape:
            self._shape, self._tracks, self._lookout = frame.image.shape, [], Lookout(self._search)
        followed = [
            self._follow(track, frame, not words and signer not in (None, track.hand), words)
            for track in self._tracks
        ]
        for old, new in zip(self._tracks, followed, strict=True):
            if old.seen > new.seen and old.trusted and (words or signer in (None, old.hand)):
                self._lookout.hand_lost(t)
        tracks = [track for track in followed if track.alive(t)]
        if len(tracks) == 2 and tracks[0].hand.is_on(tracks[1].hand):
            tracks = [max(tracks, key=lambda track: (track.seen, track.hand.presence))]
        seen = [track for track in tracks if track.seen]
        busy = sum(track.trusted and t - track.changed_at < RESTING for track in seen)
        if found := self._lookout.new_hands(
            frame, [track.hand for track in seen], busy, self._slowness
        ):
            # With no room for a newcomer, the hand that has rested longest gives way.
            tracks = seen + [replace(_Track.of(frame, hand), rough=True) for hand in found]
            tracks = sorted(tracks, key=lambda k: (not k.trusted, -k.changed_at))[:MOST_HANDS]
        self._tracks = tracks
        return [track.hand for track in tracks if track.seen and track.trusted]

    def _follow(self, track: _Track, frame: Frame, aside: bool, words: bool) -> _Track:
        age = frame.t - track.looked_at
        # The quick network is less sure, so the full one gives trust, and renews the last of it.
        rough = not words and track.expires_at - frame.t > RENEW_WITHIN
        if not track.seen:
            return self._look(track, frame, rough)
        if track.found.travelling:
            ahead = track.found.carried_by(AHEAD * age * track.velocity)
            return self._look(replace(track, hand=ahead), frame, rough)
        drift = track.keyframe.drift(frame.image)
        track = replace(track, hand=track.found.carried_by(drift.shift))
        far = math.hypot(*drift.shift) > MOST_SHIFT * track.found.size
        if aside and not far and age < ASIDE * self._slowness:
            return track
        if far or drift.strain > MOST_STRAIN or drift.change > MOST_CHANGE:
            return self._look(track, frame, rough and aside)
        if track.rough and not aside:
            return self._look(track, frame)
        if age >= (LAST_RECHECK if aside else min(FIRST_RECHECK * 2**track.rechecks, LAST_RECHECK)):
            return self._recheck(track, frame)
        return track

    def _look(self, track: _Track, frame: Frame, rough: bool = False) -> _Track:
        square = square_for(track.hand)
        joints = self._search.rough_joints if rough else self._search.joints
        hand = joints.find(frame.image, square)
        # A hand that outran its crop is poorly placed, but well enough to aim again.
        if hand.presence > 0.1 and _ill_framed(hand, square):
            hand = joints.find(frame.image, square_for(hand))
        if (
            track.trusted
            and hand.presence >= KEEP
            and max(hand.presence, track.hand.presence) < DOUBT
        ):
            hand = self._from_palm(frame, hand)
        if hand.presence < KEEP:
            track = replace(track, hand=track.found.carried_by(np.zeros(2)))
            # It may have turned back, or be in a pose that only the full network knows.
            if rough and track.seen:
                return self._look(track, frame)
            return replace(track, misses=track.misses + 1)
        if not rough and hand.distance(track.hand) < STEADY * hand.size:
            hand = replace(hand, steady=True)
        return replace(_Track.of(frame, hand, track), rough=rough)

    def _recheck(self, track: _Track, frame: Frame) -> _Track:
        """Look at a still hand again, every other time in a mirror: the errors tend to cancel."""
        square = replace(square_for(track.hand), mirrored=track.rechecks % 2 == 0)
        hand = self._search.joints.find(frame.image, square)
        if hand.presence < DOUBT or not hand.is_on(track.hand):
            checked = self._look(track, frame)
        else:
            both = Hand((hand.points + track.hand.points) / 2, hand.presence, steady=True)
            checked = _Track.of(frame, both, track)
        # Only the first few counts and their parity matter.
        rechecks = track.rechecks + 1 if track.rechecks < 3 else 2
        return replace(checked, changed_at=track.changed_at, rechecks=rechecks)

    def _from_palm(self, frame: Frame, hand: Hand) -> Hand:
        """Joints that have slid onto the forearm stay there, so ask the palm detector."""
        square = square_for(hand)
        view = Square(square.x, square.y, 2 * square.side)
        found = self._search.in_view(frame.image, view, [], palm_length=view.side)
        near = (h for h in found if math.dist(h.centre, (square.x, square.y)) < square.side / 2)
        return max([hand, *near], key=lambda candidate: candidate.presence)


def _ill_framed(hand: Hand, square: Square) -> bool:
    wanted = square_for(hand)
    off_centre = math.hypot(wanted.x - square.x, wanted.y - square.y) > 0.15 * square.side
    turned = abs(math.remainder(wanted.angle - square.angle, math.tau)) > 0.7
    resized = abs(math.log(wanted.side / square.side)) > 0.3
    return off_centre or turned or resized or hand.presence < KEEP
