"""Compares a fingertip's path with the J or the Z that the jointed hand draws."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from edgesign.avatar.spelling import Hold, track
from edgesign.recognition.speller import Sighting
from edgesign.tutor.grading.alignment import distances, warped
from edgesign.tutor.grading.grade import Hint
from edgesign.vision.hands import FINGERS, TIPS, hand_size

FINGER = {"J": "little", "Z": "index"}
STROKES = {"J": "down, then hook it round and up", "Z": "across, back down, and across"}
ALIKE = 0.3
"""How far a path may stray from the model's, as a share of its own spread."""
LEAST_SIZE = 0.45
"""Of the model's."""
_STEP, _MODEL_STEPS = 0.1, 24
_STILL = 0.5
"""Palm lengths."""
_SHORTEST, _LONGEST = 4, 140
"""Steps."""
_PROPORTIONS = 0.65, 1.4


@dataclass(frozen=True)
class Trace:
    """The stretch of a path that is most like the letter. ``size`` is 1 for the model's."""

    first: int
    last: int
    stray: float
    size: float

    @property
    def good(self) -> bool:
        return self.stray < ALIKE and self.size > LEAST_SIZE


def best_trace(letter: str, sightings: Sequence[Sighting]) -> Trace | None:
    """None if the fingertip kept still. The rise and the drop are left out of it."""
    points = np.array([sighting.points for sighting in sightings])
    path, frames = _evenly(_path(letter, points), _STEP)
    if np.ptp(path, axis=0).max() < _STILL:
        return None
    model = _model(letter)
    firsts, lasts = _stretches(len(path))
    along = np.linspace(firsts, lasts, len(model), axis=1)
    drawn = np.stack([np.interp(along, np.arange(len(path)), axis) for axis in path.T], axis=2)
    drawn -= drawn.mean(axis=1, keepdims=True)
    # Either hand may draw, and a letter may be wide or tall, but never upside down.
    scales = (drawn * model).sum(axis=1) / (model * model).sum(axis=0)
    sizes = np.sqrt((drawn * drawn).sum(axis=(1, 2)) / (model * model).sum())
    scales = np.clip(np.abs(scales) / sizes[:, None], *_PROPORTIONS) * sizes[:, None]
    scales[:, 0] *= np.where((drawn[..., 0] @ model[:, 0]) < 0, -1, 1)
    drawn /= scales[:, None]
    misfits = np.linalg.norm(drawn - model, axis=(1, 2)) / np.linalg.norm(model)
    # Any scribble holds a tiny letter somewhere, so the longer stretch is preferred.
    best = int((misfits - 0.1 * np.log(lasts - firsts)).argmin())
    costs = distances(model, drawn[best])
    stray = np.sqrt((costs[warped(costs)] ** 2).mean() * len(model)) / np.linalg.norm(model)
    return Trace(frames[firsts[best]], frames[lasts[best]], float(stray), float(sizes[best]))


def _stretches(count: int) -> tuple[np.ndarray, np.ndarray]:
    """The first and last places of each stretch that could be a letter."""
    firsts, lengths = np.mgrid[0 : count - _SHORTEST : 2, _SHORTEST:_LONGEST:2].reshape(2, -1)
    inside = firsts + lengths < count
    return firsts[inside], (firsts + lengths)[inside]


def hint(letter: str, trace: Trace | None) -> Hint:
    if trace and trace.stray < ALIKE:
        return bigger(letter)
    finger = FINGER[letter]
    return Hint(f"Draw a {letter} with your {finger} finger: {STROKES[letter]}", (finger,))


def bigger(letter: str) -> Hint:
    return Hint(f"Move further: draw a bigger {letter}", (FINGER[letter],))


@cache
def _model(letter: str) -> np.ndarray:
    frames = [frame for frame in track([Hold(letter, 2.0)], fps=20) if 0.55 < frame.t < 2.45]
    path = _path(letter, np.array([frame.hands[0] for frame in frames]))
    path, _ = _evenly(path, np.linalg.norm(np.diff(path, axis=0), axis=1).sum() / _MODEL_STEPS)
    return path - path.mean(axis=0)


def _path(letter: str, points: np.ndarray) -> np.ndarray:
    return points[:, TIPS[FINGERS.index(FINGER[letter])], :2] / np.median(hand_size(points))


def _evenly(path: np.ndarray, step: float) -> tuple[np.ndarray, list[int]]:
    """Places a ``step`` apart, which leaves out pace and tremor, with the frame of each."""
    places, frames = [path[0]], [0]
    for frame, place in enumerate(path):
        while (distance := np.linalg.norm(place - places[-1])) >= step:
            places.append(places[-1] + (place - places[-1]) * step / distance)
            frames.append(frame)
    return np.array(places), frames
