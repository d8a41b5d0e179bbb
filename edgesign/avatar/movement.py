"""Moves the hand through a list of shapes."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count, takewhile

import numpy as np

from edgesign.avatar.hand import Pose
from edgesign.avatar.shapes import J_TWIST, SHAPES
from edgesign.avatar.timeline import Move, Timeline
from edgesign.errors import InputError

RISE_SECONDS = 0.3
AWAY_SECONDS = 0.8
LEAD_IN_SECONDS = 0.2
CHANGE_SHARE = 0.35
"""The share of a letter's time that goes on forming it."""
# Places are in palms from the middle of the picture, as the viewer sees a right hand.
_SLIDE = np.array([-0.55, 0.0])
_J_PATH = np.array([[0, 0], [-0.05, 0.2], [0.05, 0.45], [0.3, 0.4], [0.35, 0.1]])
_Z_PATH = np.array([[0.45, -0.2], [-0.45, -0.2], [0.45, 0.5], [-0.45, 0.5]])
_THUMB_UNDER_FINGERS = frozenset("MNT")
_TRACED_TIME = {"J": 1.6, "Z": 2.0}
USUAL_POSES = {name: forms[0].pose() for name, forms in SHAPES.items()}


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
    timeline = Timeline(_moves(words, change_seconds))
    times = takewhile(timeline.lasts_past, (frame / fps for frame in count()))
    return ((t, timeline.at(t)) for t in times)


def _moves(words: Sequence[Sequence[Hold]], change_seconds: float) -> Iterator[Move[Stance]]:
    away = Stance(USUAL_POSES["rest"], np.zeros(2), dropped=1.0)
    yield Move(LEAD_IN_SECONDS, away)
    for word in words:
        moves = list(spelled(word, change_seconds))
        yield Move(RISE_SECONDS, moves[0].to)
        yield from moves
        yield Move(RISE_SECONDS, replace(moves[-1].to.blend(away, 0.25), dropped=1.0))
        yield Move(0.0, away)
        yield Move(AWAY_SECONDS, away)


def holds(letters: str, seconds: float) -> list[Hold]:
    """Capitals and digits, each held for ``seconds``, or longer if it is traced."""
    return [Hold(letter, seconds * _TRACED_TIME.get(letter, 1)) for letter in letters]


def spelled(
    word: Sequence[Hold], change_seconds: float, poses: Mapping[str, Pose] = USUAL_POSES
) -> Iterator[Move[Stance]]:
    """The moves of one word, of which the first holds its opening stance."""
    stance, last, slid = None, "", False
    for hold in word:
        slid = hold.shape == last and not slid
        first, *rest = _sign(hold, poses[hold.shape], _SLIDE * slid)
        if stance and hold.shape != last and _THUMB_UNDER_FINGERS & {last, hold.shape}:
            yield Move(change_seconds / 2, _loosened(stance.blend(first.to, 0.5)), False)
            yield Move(change_seconds / 2, first.to, False)
        elif stance:
            yield Move(change_seconds, first.to)
        yield first
        yield from rest
        stance, last = (rest or [first])[-1].to, hold.shape


def _sign(hold: Hold, pose: Pose, place: np.ndarray) -> list[Move[Stance]]:
    """The moves of one sign, of which the first holds its opening stance."""
    if hold.shape == "J":
        twisted = (replace(pose, wrist=wrist) for wrist in J_TWIST)
        path = [Stance(each, at) for each, at in zip(twisted, _J_PATH, strict=True)]
    elif hold.shape == "Z":
        path = [Stance(pose, at) for at in _Z_PATH]
    else:
        return [Move(hold.seconds, Stance(pose, place))]
    pause, stroke = 0.1 * hold.seconds, 0.8 * hold.seconds / (len(path) - 1)
    strokes = (Move(stroke, stance, eased=hold.shape == "Z") for stance in path[1:])
    return [Move(pause, path[0]), *strokes, Move(pause, path[-1])]


def _loosened(stance: Stance) -> Stance:
    """The fingers lift to let the thumb in or out."""
    fingers = stance.pose.fingers * [1, 0.72, 0.78, 0.7]
    return replace(stance, pose=replace(stance.pose, fingers=fingers))
