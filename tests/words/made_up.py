"""Signs that belong to no language, made by the jointed hand."""

from functools import cache

import numpy as np

from edgesign.avatar.spelling import Hold, track
from edgesign.capture.tracks import joints
from edgesign.recognition.taught.signs import Sign
from edgesign.recognition.words.track import Track
from edgesign.vision.hands import hand_size

PALM = 0.11
PATHS = {
    "still": lambda s: (0 * s, 0 * s),
    "circle": lambda s: (np.sin(4 * np.pi * s), np.cos(4 * np.pi * s)),
    "sweep": lambda s: (4 * s - 2, 0 * s),
    "bounce": lambda s: (0 * s, np.sin(6 * np.pi * s)),
    "wave": lambda s: (0.7 * np.sin(7 * np.pi * s), 0 * s),
    "lift": lambda s: (0 * s, 1 - 2 * np.minimum(1.4 * s, 1)),
}
TEN = [
    ("L", "circle", None),
    ("Y", "sweep", None),
    ("W", "bounce", None),
    ("I", "sweep", None),
    ("C", "circle", None),
    ("V", "circle", "B"),
    ("F", "bounce", "B"),
    ("H", "sweep", None),
    ("S", "circle", "L"),
    ("3", "wave", None),
]


@cache
def pose(shape):
    frames = list(track([Hold(shape, 1.0)], fps=10))
    points = frames[len(frames) // 2].hands[0]
    return (points - points[9]) / hand_size(points) * PALM


def made(shape, path="still", base=None, *, seed=0, fps=20, seconds=1.3, left=False, hold=0.0):
    """The hand rises, signs, stays for ``hold`` and drops. ``base`` is a second hand's shape."""
    rng = np.random.default_rng(seed)
    seconds *= rng.uniform(0.85, 1.15)
    t = np.arange(-0.6, seconds + hold + 1.0, 1 / fps)
    x, y = PATHS[path](np.clip(t / seconds, 0, 1))
    down = np.maximum(np.maximum(-t, t - seconds - hold), 0) * 2
    start = np.array([0.6, 0.48, 0]) + rng.normal(0, (0.02, 0.015, 0))
    reach = 0.06 * rng.uniform(0.85, 1.15)
    hands = np.full((len(t), 2, 21, 3), np.nan, np.float32)
    hands[:, 0] = pose(shape) + (start + np.c_[reach * x, reach * y + down, 0 * x])[:, None]
    if base:
        below = start + np.c_[0 * x + 0.08, 0.17 + down, 0 * x]
        hands[:, 1] = pose(base) * (-1, 1, 1) + below[:, None]
    hands += rng.normal(0, 0.0012, hands.shape)
    hands[down > 0.45] = np.nan
    if left:
        hands[..., 0] = 1.33 - hands[..., 0]
    return Track.faceless(t - t[0], hands)


def sign(name, *form, phrase=None):
    return Sign.checked(name, phrase, tuple(made(*form, seed=100 + n) for n in range(3)))


def one_after_another(*tracks):
    starts = np.cumsum([0, *(take.t[-1] + 0.05 for take in tracks)])
    t = np.concatenate([take.t + start for take, start in zip(tracks, starts, strict=False)])
    return Track.faceless(t, np.concatenate([take.hands for take in tracks]))


def readings(pipeline, take):
    frames = joints(take.t, take.hands) if isinstance(take, Track) else take
    return [*map(pipeline.read, frames), pipeline.finish()]


def texts(pipeline, take):
    return [word.text for reading in readings(pipeline, take) for word in reading.words]


def saved(path, take):
    path.parent.mkdir(parents=True, exist_ok=True)
    np.savez(path, t=take.t, hands=take.hands)
    return str(path)
