"""Turns the joints recorded for a taught sign into moves of the figure's own hands."""

from collections.abc import Sequence

import numpy as np

from edgesign.avatar.figure import EYE, IN, MIRROR, RESTING, Arm, Arms, nearness, turn_to
from edgesign.avatar.hand import AVERAGE, Pose, thumb_reaching
from edgesign.avatar.notation import with_holds
from edgesign.avatar.timeline import Move
from edgesign.avatar.vectors import cross, unit
from edgesign.recognition.timing import TICK
from edgesign.recognition.words.track import Track, core_of, reframed
from edgesign.vision.hands import CHAINS, KNUCKLES, TIPS, WRIST, hand_size, palm_centre

# Places in the picture, in the palms of ``figure``.
_MOUTH = np.array([0.0, -0.9])
_ONE_HAND, _TWO_HANDS = np.array([-1.3, 0.4]), np.array([0.0, 1.0])
_REACH = np.array([[-2.8, -2.2], [2.0, 2.6]])
# A track does not say how far forward a hand is. The strong one goes in front.
_STRONG_DEPTH, _WEAK_DEPTH = -1.7, -1.3


def replayed(examples: Sequence[Track]) -> list[Move[Arms]]:
    """The example of middling length, without its rise and drop, and made right-handed."""
    track = sorted(examples, key=lambda example: np.ptp(example.t))[len(examples) // 2]
    ticks = track.ticks().astype(float)
    first, last = core_of(reframed(ticks))
    mouths = track.mouth[np.isfinite(track.mouth).all(axis=1)]
    if len(mouths):
        ticks[..., :2] -= np.median(mouths, axis=0)
    hands = _hands(ticks[first : last + 1] / np.nanmedian(hand_size(ticks)))
    if _is_left(hands):
        hands = hands * MIRROR
    places = palm_centre(hands) * nearness(_WEAK_DEPTH * IN)
    if len(mouths):
        places += _MOUTH
    else:
        places += (_ONE_HAND if len(hands) == 1 else _TWO_HANDS) - places.mean(axis=(0, 1))
    places += np.maximum(_REACH[0] - places[0].min(axis=0), 0)
    places += np.minimum(_REACH[1] - places[0].max(axis=0), 0)
    places[0] = np.clip(places[0], *_REACH)
    places[1:] = np.clip(places[1:], (-3, -2.2), (3, RESTING.centre[1]))
    keys = []
    for tick in range(hands.shape[1]):
        strong, weak = fitted(hands[0, tick], places[0, tick], _STRONG_DEPTH), RESTING
        if len(hands) > 1:
            weak = fitted(hands[1, tick] * MIRROR, places[1, tick] * MIRROR[:2], _WEAK_DEPTH)
        keys.append(Arms(strong, weak))
    return with_holds(keys, TICK, flowing=True)


def fitted(points: np.ndarray, place: np.ndarray, depth: float) -> Arm:
    """The figure's hand, posed like a right hand's ``points`` and seen at ``place``."""
    along, out = points[KNUCKLES[1]] - points[WRIST], _right_palm(points)
    if np.linalg.norm(out) < 1e-6:
        return RESTING
    own = (points - points[WRIST]) @ turn_to(along, out) * [1, -1, -1] / hand_size(points)
    x, y, z = np.moveaxis(np.diff(own[CHAINS[1:]], axis=1), -1, 0)
    # The more a finger is bent, the less its first bone says of its spread.
    spread = np.arctan2(x[:, :1], np.abs(y[:, :1]) + np.abs(z[:, :1]))
    curl = np.degrees(np.arctan2(z, x * np.sin(spread) + y * np.cos(spread)))
    bends = np.diff((curl + 50) % 360 - 50, axis=1, prepend=0)
    thumb = own[CHAINS[0]]
    bow = thumb[1:3].mean(axis=0) - thumb[[0, 3]].mean(axis=0) + [0.02, 0, 0]
    pose = Pose(
        np.hstack([np.degrees(spread), bends]),
        thumb_reaching(thumb[3], bow, 0.5, AVERAGE),
        np.zeros(3),
    )
    flat = EYE[:2] + (place - EYE[:2]) * (EYE[2] - depth) / EYE[2]
    return Arm.facing(pose, along, out, np.array([*flat, depth]))


def _hands(ticks: np.ndarray) -> np.ndarray:
    """The hands that take part, the upper first, with no gaps: ``(1 or 2, ticks, 21, 3)``."""
    hands, seen = ticks.swapaxes(0, 1), np.isfinite(ticks[..., 0, 0]).T
    counts, filled = seen.sum(axis=1), []
    for hand, showing in zip(hands, seen, strict=True):
        if showing.sum() >= 0.4 * counts.max():
            known = np.flatnonzero(showing)
            nearest = np.abs(np.arange(len(hand))[:, None] - known).argmin(axis=1)
            filled.append(hand[known[nearest]])
    return np.array(sorted(filled, key=lambda hand: np.median(palm_centre(hand)[:, 1])))


def _right_palm(points: np.ndarray) -> np.ndarray:
    """The way that the palm faces, if this is a right hand."""
    across = points[KNUCKLES[0]] - points[KNUCKLES[3]]
    return cross(across, points[KNUCKLES[1]] - points[WRIST])


def _is_left(hands: np.ndarray) -> bool:
    """Of the first hand. Fingers and thumb curl toward the palm, and arms seldom cross."""
    curls = [
        np.mean([(at[TIPS] - at[WRIST]).mean(axis=0) @ unit(_right_palm(at)) for at in hand])
        for hand in hands
    ]
    if len(hands) == 1:
        return bool(curls[0] < 0)
    apart = (hands[1, :, WRIST, 0] - hands[0, :, WRIST, 0]).mean()
    return bool(curls[0] - curls[1] + 0.3 * apart < 0)
