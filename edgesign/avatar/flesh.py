"""Puts flesh on a skeleton, as a map of how near each pixel is to the camera."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import cv2
import numpy as np

from edgesign.avatar.hand import Skeleton
from edgesign.vision.hands import CHAINS, KNUCKLES, WRIST

EMPTY = np.float32(-1e4)
ARM_LENGTH = 5.0
# Radii in palms at each finger's four joints, thumb first.
RADII = np.array(
    [
        [0.175, 0.138, 0.119, 0.1],
        [0.12, 0.109, 0.094, 0.081],
        [0.12, 0.11, 0.096, 0.083],
        [0.115, 0.104, 0.09, 0.079],
        [0.108, 0.092, 0.081, 0.071],
    ]
)
# The tracker's fingertip lies nearer the end than the centre of the tip's curve does.
_TIP_INSET = 0.025


@dataclass(frozen=True, eq=False)
class Relief:
    """The hand's surface over a window of the picture whose corner is at (``left``, ``top``).

    ``height`` is in pixels toward the camera, and ``EMPTY`` off the hand. ``bone`` is the joint at
    which each pixel's bone ends, or the wrist for the palm and arm.
    """

    left: int
    top: int
    height: np.ndarray
    bone: np.ndarray


def relief(hand: Skeleton, size: tuple[int, int], arm_length: float = ARM_LENGTH) -> Relief | None:
    """The surface of a hand measured in pixels, or None if it is outside a picture of ``size``."""
    body, fingers = np.array(list(_body(hand, arm_length))), _fingers(hand)
    blank = canvas(np.concatenate([body.reshape(-1, 4), fingers.reshape(-1, 4)]), size)
    if blank is None:
        return None
    corner, height = blank
    body[..., :2] -= corner
    fingers[..., :2] -= corner
    height = melted(height, body, 0.065 * hand.palm)
    bone = np.full(height.shape, WRIST, np.uint8)

    palm, seams = height.copy(), np.zeros_like(height)
    for chain, balls_along in zip(CHAINS, fingers.tolist(), strict=True):
        first = 1 if chain[0] == CHAINS[0, 0] else 0  # the thumb's first bone is part of the palm
        for step in range(first, 3):
            if limb := _swept(balls_along[step], balls_along[step + 1], height.shape):
                window, surface = limb
                on_top = surface > height[window]
                bone[window][on_top] = chain[step + 1]
                np.maximum(height[window], surface, out=height[window])
                # A finger melts into the palm where it grows out; further on it only overlaps.
                if step == first:
                    seams[window][np.abs(height[window] - palm[window]) < 0.05 * hand.palm] = 1
                else:
                    seams[window][on_top] = 0
    sigma = 0.03 * hand.palm
    height += (_smoothed(height, sigma) - height) * blurred(seams, sigma) ** 2
    return Relief(*corner, height, bone)


def canvas(balls: np.ndarray, size: tuple[int, int]) -> tuple[tuple[int, int], np.ndarray] | None:
    """The corner and the empty heights of a window round ``balls``, in a picture of ``size``."""
    low = np.maximum((balls[:, :2] - balls[:, 3:]).min(axis=0) - 3, 0).astype(int)
    high = np.minimum((balls[:, :2] + balls[:, 3:]).max(axis=0) + 4, size).astype(int)
    if (high - low < 2).any():
        return None
    return (int(low[0]), int(low[1])), np.full((high - low)[::-1], EMPTY)


def melted(height: np.ndarray, limbs: np.ndarray, sigma: float) -> np.ndarray:
    """The one surface that pairs of balls make when they are swept over ``height``."""
    for start, end in limbs.tolist():
        if limb := _swept(start, end, height.shape):
            window, surface = limb
            np.maximum(height[window], surface, out=height[window])
    return _smoothed(height, sigma)


def slopes(height: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """To the right and downward. They are capped, since an edge drops to ``EMPTY``."""
    x, y = (cv2.Sobel(height, -1, *axis, ksize=1, scale=0.5) for axis in ((1, 0), (0, 1)))
    return x.clip(-2, 2), y.clip(-2, 2)


def blurred(image: np.ndarray, sigma: float) -> np.ndarray:
    """Close to a Gaussian blur, at a cost that does not grow with ``sigma``."""
    side = 2 * max(1, round(1.22 * sigma)) + 1
    return cv2.blur(cv2.blur(image, (side, side)), (side, side))


def _fingers(hand: Skeleton) -> np.ndarray:
    """A ball (x, y, z, radius) at each joint of each finger."""
    centres = hand.points[CHAINS]
    last = centres[:, 3] - centres[:, 2]
    centres[:, 3] -= last * (_TIP_INSET * hand.palm / np.linalg.norm(last, axis=1, keepdims=True))
    return np.dstack([centres, RADII * (hand.palm * hand.girth)])


def _body(hand: Skeleton, arm_length: float) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Pairs of balls that, swept, make up the palm and the forearm."""
    points, palm = hand.points, hand.palm
    wrist, knuckles, out = points[WRIST], points[KNUCKLES], hand.pads[WRIST] * palm
    along = knuckles[1] - wrist
    across = knuckles[0] - knuckles[3]
    across = across - along * (across @ along) / (along @ along)
    across *= palm / np.linalg.norm(across)

    def ball(centre: np.ndarray, radius: float) -> np.ndarray:
        return np.array([*centre, radius * palm * hand.girth])

    def on_palm(x: float, y: float, z: float, radius: float) -> np.ndarray:
        return ball(wrist + x * across + y * along + z * out, radius)

    for knuckle, x in zip(knuckles, (0.1, 0.02, -0.07, -0.14), strict=True):
        yield on_palm(x, 0.14, -0.02, 0.17), ball(knuckle, 0.128)
    hypothenar = on_palm(-0.19, 0.28, 0.06, 0.175)
    yield hypothenar, ball(knuckles[3] - 0.15 * along + 0.03 * out, 0.125)

    webs = knuckles + 0.2 * (points[KNUCKLES + 1] - knuckles) + 0.03 * hand.pads[KNUCKLES] * palm
    for one, other in pairwise(webs):
        yield ball(one, 0.1), ball(other, 0.1)

    base, middle, last = points[CHAINS[0, :3]]
    thenar = ball(base - 0.03 * across, RADII[0, 0])
    yield thenar, ball(middle, RADII[0, 1])
    yield on_palm(0.08, 0.26, 0.08, 0.18), ball(0.7 * middle + 0.3 * (wrist + 0.6 * along), 0.14)
    yield on_palm(0.1, 0.55, 0.0, 0.15), ball(middle, 0.125)
    yield on_palm(0.0, 0.4, 0.03, 0.16), ball(0.5 * (middle + knuckles[0]) - 0.17 * along, 0.1)
    yield ball(knuckles[0] - 0.17 * along, 0.1), ball(0.85 * middle + 0.15 * last, 0.085)

    arm = hand.arm * palm
    thickest = float(np.interp(arm_length, (0.22, ARM_LENGTH), (0.2, 0.44)))
    for side, heel in ((-1, hypothenar), (1, thenar)):
        cuff = ball(wrist + side * 0.09 * across + 0.22 * arm, 0.2)
        yield on_palm(side * 0.1, 0.14, -0.01, 0.18), cuff
        yield heel, ball(wrist + side * 0.1 * across + 0.02 * out, 0.18)
        yield cuff, ball(wrist + side * 0.11 * across + arm_length * arm, thickest)


def _swept(
    start: list[float], end: list[float], shape: tuple[int, ...]
) -> tuple[tuple[slice, slice], np.ndarray] | None:
    """The window that a ball covers as it moves and grows from ``start`` to ``end``, and the
    height of the swept surface there."""
    (x0, y0, z0, r0), (x1, y1, z1, r1) = start, end
    left, right = max(int(min(x0 - r0, x1 - r1)), 0), min(int(max(x0 + r0, x1 + r1)) + 2, shape[1])
    top, bottom = max(int(min(y0 - r0, y1 - r1)), 0), min(int(max(y0 + r0, y1 + r1)) + 2, shape[0])
    if left >= right or top >= bottom:
        return None
    x = np.arange(left, right, dtype=np.float32) - x0
    y = np.arange(top, bottom, dtype=np.float32)[:, None] - y0
    dx, dy, rise, dr = x1 - x0, y1 - y0, z0 - z1, r1 - r0
    # The ball at t stands sqrt(c + 2bt - at^2) above its centre; find the t that is highest.
    a = dx * dx + dy * dy - dr * dr
    b = (x * dx + r0 * dr) + y * dy
    c = (r0 * r0 - x * x) - y * y
    flat = max(a, 1e-3)
    t = b / flat
    t += np.sqrt(np.maximum(c + b * t, 0)) * (rise / (flat * (flat + rise * rise)) ** 0.5)
    t = np.minimum(np.maximum(t, 0), 1)
    square = c + t * (2 * b - a * t)
    surface = np.sqrt(np.abs(square)) + (t * rise - z0)
    surface[square <= 0] = EMPTY
    return (slice(top, bottom), slice(left, right)), surface


def _smoothed(height: np.ndarray, sigma: float) -> np.ndarray:
    """Melts the swept balls into one surface, and leaves its rounded edge alone."""
    inside = (height > EMPTY).astype(np.float32)
    cover = blurred(inside, sigma)
    change = blurred(height * inside, sigma) / (cover + 1e-6) - height
    weight = np.maximum(2 * cover - 1, 0) * inside
    return height + weight * weight * np.clip(change, -1.5 * sigma, 1.5 * sigma)
