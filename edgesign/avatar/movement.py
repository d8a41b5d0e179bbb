"""Moves the hand through a list of shapes."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count, pairwise

import numpy as np

from edgesign.avatar.hand import Pose
from edgesign.avatar.shapes import J_TWIST, SHAPES
from edgesign.errors import InputError

RISE_SECONDS = 0.3
AWAY_SECONDS = 0.8
LEAD_IN_SECONDS = 0.2
# Places are in palms from the middle of the picture, as the viewer sees a right hand.
_SLIDE = np.array([-0.55, 0.0])
_J_PATH = np.array([[0, 0], [-0.05, 0.2], [0.05, 0.45], [0.3, 0.4], [0.35, 0.1]])
_Z_PATH = np.array([[0.45, -0.2], [-0.45, -0.2], [0.45, 0.5], [-0.45, 0.5]])
_THUMB_UNDER_FINGERS = frozenset("MNT")


@dataclass(frozen=True)
class Hold:
    """A shape of ``SHAPES`` held, or for J and Z traced, for ``seconds``."""

    shape: str
    seconds: float


@dataclass(frozen=True, eq=False)
class Stance:
    """A pose, its place, and how far the hand has ``dropped``: at 1 it is out of view."""

    pose: Pose
    place: np.ndarray
    dropped: float = 0.0

    def blend(self, other: "Stance", share: float) -> "Stance":
        return Stance(
            self.pose.blend(other.pose, share),
            self.place + share * (other.place - self.place),
            self.dropped + share * (other.dropped - self.dropped),
        )


@dataclass(frozen=True)
class _Move:
    """Reaches ``stance`` in ``seconds``; if ``eased``, from rest to rest."""

    seconds: float
    stance: Stance
    eased: bool = True


def stances(
    words: Sequence[Sequence[Hold]], fps: float, change_seconds: float
) -> Iterator[tuple[float, Stance]]:
    """The time and stance of each frame. While the hand is still, the stance is one object."""
    if not 0 < fps < math.inf:
        raise InputError(f"The frame rate must be above 0, not {fps}.")
    if not 0 <= change_seconds < math.inf:
        raise InputError(f"A change of shape cannot take {change_seconds} seconds.")
    if not words or not all(words):
        raise InputError("There is nothing to sign.")
    for hold in (hold for word in words for hold in word):
        if hold.shape not in SHAPES:
            raise InputError(f"There is no hand shape named {hold.shape!r}.")
        if not 0 <= hold.seconds < math.inf:
            raise InputError(f"A shape cannot be held for {hold.seconds} seconds.")
    return _sampled(_moves(words, change_seconds), fps)


def _sampled(moves: Iterable[_Move], fps: float) -> Iterator[tuple[float, Stance]]:
    times = (frame / fps for frame in count())
    t, start = next(times), 0.0
    for before, move in pairwise(moves):
        while t < start + move.seconds - 1e-9:
            if move.stance is before.stance:
                yield t, move.stance
            else:
                share = (t - start) / move.seconds
                share = share * share * (3 - 2 * share) if move.eased else share
                yield t, before.stance.blend(move.stance, share)
            t = next(times)
        start += move.seconds


def _moves(words: Sequence[Sequence[Hold]], change_seconds: float) -> Iterator[_Move]:
    away = Stance(SHAPES["rest"][0].pose(), np.zeros(2), dropped=1.0)
    yield _Move(0.0, away)
    yield _Move(LEAD_IN_SECONDS, away)
    for word in words:
        stance, last, slid = away, "", False
        for hold in word:
            slid = hold.shape == last and not slid
            first, *rest = _sign(hold, _SLIDE * slid)
            if not last:
                yield _Move(RISE_SECONDS, first.stance)
            elif hold.shape != last and _THUMB_UNDER_FINGERS & {last, hold.shape}:
                yield _Move(change_seconds / 2, _loosened(stance.blend(first.stance, 0.5)), False)
                yield _Move(change_seconds / 2, first.stance, False)
            else:
                yield _Move(change_seconds, first.stance)
            yield first
            yield from rest
            stance, last = (rest or [first])[-1].stance, hold.shape
        yield _Move(RISE_SECONDS, replace(stance.blend(away, 0.25), dropped=1.0))
        yield _Move(0.0, away)
        yield _Move(AWAY_SECONDS, away)


def _sign(hold: Hold, place: np.ndarray) -> list[_Move]:
    """The moves of one sign, of which the first holds its opening stance."""
    pose = SHAPES[hold.shape][0].pose()
    if hold.shape == "J":
        twisted = (replace(pose, wrist=wrist) for wrist in J_TWIST)
        path = [Stance(each, at) for each, at in zip(twisted, _J_PATH, strict=True)]
    elif hold.shape == "Z":
        path = [Stance(pose, at) for at in _Z_PATH]
    else:
        return [_Move(hold.seconds, Stance(pose, place))]
    pause, stroke = 0.1 * hold.seconds, 0.8 * hold.seconds / (len(path) - 1)
    strokes = (_Move(stroke, stance, eased=hold.shape == "Z") for stance in path[1:])
    return [_Move(pause, path[0]), *strokes, _Move(pause, path[-1])]


def _loosened(stance: Stance) -> Stance:
    """The fingers lift to let the thumb in or out."""
    fingers = stance.pose.fingers * [1, 0.72, 0.78, 0.7]
    return replace(stance, pose=replace(stance.pose, fingers=fingers))
