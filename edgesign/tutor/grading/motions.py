"""Compares a word sign with its model, step for step, and says how they differ."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from edgesign.avatar.figure import MIRROR, seen
from edgesign.avatar.timeline import Timeline
from edgesign.avatar.vocabulary import VOCABULARY
from edgesign.avatar.vocabulary.common import LIPS
from edgesign.recognition.words.features import sampled
from edgesign.recognition.words.track import Track, core_of, reframed
from edgesign.tutor.grading import wording
from edgesign.tutor.grading.alignment import centred, distances, warped
from edgesign.tutor.grading.forms import Fault, straightness
from edgesign.tutor.grading.grade import Hint
from edgesign.vision.hands import FINGERS, PALM, TIPS, hand_size, palm_centre

STEPS = 24
FURTHER = Hint("Move further: make the movement bigger")
# Nine in ten right attempts of the training signers, or more, keep within these.
_BEND, _SMALLER, _HEIGHT, _ASTRAY, _UNLIKE = 0.9, 2.2, 2.0, 1.2, 0.48
_MOVES = 0.25
"""Palm lengths of ``reach``, from which a sign has a movement to get wrong."""
_PLACES = ((-0.9, "forehead"), (0.6, "mouth"), (np.inf, "chest"))
"""Each with the palm lengths below the mouth at which it ends."""


@dataclass(frozen=True, eq=False)
class Motion:
    """The leading hand at even steps through a sign, in palm lengths.

    Its heights are from the mouth if it is ``placed``. ``paired`` is the share of the steps in
    which a second hand is in view.
    """

    hand: np.ndarray
    placed: bool
    paired: float

    @classmethod
    def of(cls, hands: np.ndarray, mouth: float) -> "Motion":
        """From ``(STEPS, 2, 21, 3)`` joints, and the mouth's height or NaN."""
        hands = (hands - [0, np.nan_to_num(mouth), 0]) / np.nanmedian(hand_size(hands))
        shown = np.isfinite(hands[..., 0, 0]).T
        filled = [_filled(hands[:, slot], shown[slot]) for slot in (0, 1) if shown[slot].any()]
        shares = shown.mean(axis=1)[shown.any(axis=1)]
        heights = [np.median(palm_centre(hand)[:, 1]) for hand in filled]
        claims = [_reach(hand) for hand in filled] + 3 * shares - 0.5 * np.array(heights)
        paired = shares.min() if len(filled) == 2 else 0.0
        return cls(filled[claims.argmax()], bool(np.isfinite(mouth)), float(paired))

    @classmethod
    def in_track(cls, track: Track) -> "Motion":
        """Without the rise and the drop."""
        ticks = track.ticks()
        at = np.linspace(*core_of(reframed(ticks, 0.4)), STEPS)
        hands = sampled(ticks, at)
        if np.isnan(hands).all():
            hands = ticks[np.resize(np.flatnonzero(np.isfinite(ticks).any(axis=(1, 2, 3))), STEPS)]
        return cls.of(hands, track.mouth_height)

    @property
    def reach(self) -> float:
        return _reach(self.hand)


@cache
def avatars(word: str) -> Motion:
    timeline = Timeline(VOCABULARY[word].moves)
    hands = np.array([timeline.at(t).joints for t in np.linspace(0, timeline.seconds, STEPS)])
    return Motion.of(hands, float(seen(LIPS)[1]))


def faults(attempt: Motion, models: Sequence[Motion]) -> list[Fault]:
    """Against whichever model, made with whichever hand, is nearest. The largest comes first."""
    fits = []
    for model in models:
        for hand in (attempt.hand, attempt.hand * MIRROR):
            costs = distances(_traits(model.hand), _traits(hand))
            rows, columns = warped(costs)
            fits.append((costs[rows, columns].mean(), model, model.hand[rows], hand[columns]))
    _, model, wanted, made = min(fits, key=lambda fit: fit[0])
    found = [*_bends(made, wanted)]
    if min(each.reach for each in models) > _MOVES:
        smaller = min(each.reach for each in models) / (attempt.reach + 0.01)
        found.append(Fault(FURTHER, smaller / _SMALLER))
        # A movement toward the camera has no direction in the picture.
        spreads = model.hand[:, PALM].mean(axis=1).std(axis=0)
        if smaller < _SMALLER and np.hypot(*spreads[:2]) > max(_MOVES, spreads[2]):
            unlike = min(np.linalg.norm(_sweep(attempt.hand) - _sweep(m.hand)) for m in models)
            size = max(_astray(made, wanted) / _ASTRAY, float(unlike) / _UNLIKE)
            found.append(Fault(_way(model.hand), size))
    if attempt.placed and model.placed:
        found.append(_height(made, wanted))
    return sorted(found, key=lambda fault: -fault.size)


def _bends(made: np.ndarray, wanted: np.ndarray) -> Iterator[Fault]:
    """Only a finger that is off for most of the sign, since a moving hand is placed poorly."""
    off = np.median(straightness(made) - straightness(wanted), axis=0) / _BEND
    usual = np.median(straightness(wanted), axis=0)
    for sign in (-1, 1):
        if (size := (sign * off).max()) >= 0:
            fingers = np.flatnonzero(sign * off >= 0.6 * size)
            mark = wording.mark_for(float(usual[fingers].mean()))
            yield Fault(wording.bend(mark, [FINGERS[1 + each] for each in fingers]), float(size))


def _height(made: np.ndarray, wanted: np.ndarray) -> Fault:
    highest, should_be = (np.percentile(h[:, :, 1].min(axis=1), 10) for h in (made, wanted))
    place = next(name for end, name in _PLACES if should_be < end)
    way = "higher" if highest > should_be else "lower"
    return Fault(Hint(f"Sign {way}, level with your {place}"), abs(highest - should_be) / _HEIGHT)


def _astray(made: np.ndarray, wanted: np.ndarray) -> float:
    """0 for paths of one form, 1 for unrelated ones and 2 for opposite ones."""
    one, other = _path(made).ravel(), _path(wanted).ravel()
    return 1 - float(one @ other / (np.linalg.norm(one) * np.linalg.norm(other) + 1e-9))


def _sweep(hand: np.ndarray) -> np.ndarray:
    """How a path is shared between across, down and aslant. Warping can fit a line to a circle."""
    moments = np.abs(_path(hand).T @ _path(hand))
    return moments / (moments.trace() + 1e-9)


def _way(hand: np.ndarray) -> Hint:
    path = _path(hand)
    across, down = path[-1] - path[0]
    width, height = np.ptp(path, axis=0)
    if np.hypot(across, down) > 0.6 * np.hypot(width, height):
        way = "sideways" if abs(across) > 1.5 * abs(down) else "down" if down > 0 else "up"
    elif (spreads := np.linalg.svd(path)[1])[1] > 0.6 * spreads[0]:
        way = "in a circle"
    else:
        way = "from side to side" if width > height else "up and down"
    return Hint(f"Move your hand {way}")


def _path(hand: np.ndarray) -> np.ndarray:
    middles = hand[..., :2].mean(axis=1)
    return middles - middles.mean(axis=0)


def _reach(hand: np.ndarray) -> float:
    """How far the busiest fingertip keeps from its usual place."""
    return float(np.sqrt(hand[:, TIPS, :2].var(axis=0).sum(axis=1).max()))


def _traits(hand: np.ndarray) -> np.ndarray:
    path = _path(hand) / (_reach(hand) + _MOVES)
    tips = centred(hand)[:, TIPS, :2].reshape(len(hand), -1)
    return np.hstack([path, 0.4 * tips, 0.5 * straightness(hand)])


def _filled(hand: np.ndarray, shown: np.ndarray) -> np.ndarray:
    steps = np.arange(len(hand))
    return hand[steps[shown][np.abs(steps[:, None] - steps[shown]).argmin(axis=1)]]
