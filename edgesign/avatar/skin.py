"""The marks on a hand: its paler palm, its nails and its creases."""

from functools import cache

import cv2
import numpy as np

from edgesign.avatar.flesh import Relief, blurred
from edgesign.avatar.hand import AVERAGE, Skeleton
from edgesign.vision.hands import CHAINS, KNUCKLES, PARENTS, WRIST

# The atlas has a column for the palm and for each kind of bone. Its top row is the palm side and
# its bottom row the back.
TILE = 96
KINDS = 5
PALM, THUMB_BONE, FIRST_BONE, MIDDLE_BONE, LAST_BONE = range(KINDS)
_COLUMNS = np.array(
    [PALM] * 3 + [THUMB_BONE, LAST_BONE] + [PALM, FIRST_BONE, MIDDLE_BONE, LAST_BONE] * 4
)
# What a tile spans, across and along: in palms, but along a finger in lengths of its bone.
_PALM_SPAN = (-0.8, 0.8), (-0.4, 1.3)
_BONE_SPAN = (-0.16, 0.16), (-0.5, 1.5)
_PALM_LINES = (
    ((-0.5, 0.66), (-0.25, 0.7), (-0.02, 0.78), (0.12, 0.92)),
    ((0.34, 0.76), (0.1, 0.68), (-0.12, 0.56), (-0.3, 0.45)),
    ((0.34, 0.74), (0.12, 0.62), (0.0, 0.45), (-0.05, 0.25), (-0.02, 0.06)),
    ((-0.25, 0.0), (0.0, -0.02), (0.25, 0.01)),
)


def marks(hand: Skeleton, surface: Relief, where: np.ndarray) -> np.ndarray:
    """Paleness, crease, nail and flush, from 0 to 1, at the flat pixel numbers ``where``."""
    rows, columns = np.divmod(where, surface.height.shape[1])
    bone = surface.bone.ravel().take(where)
    x, y = columns.astype(np.float32), rows.astype(np.float32)
    z = -surface.height.ravel().take(where)
    across, along, palm_side = (
        m[0].take(bone) * x + m[1].take(bone) * y + m[2].take(bone) * z + m[3].take(bone)
        for m in _bone_axes(hand, surface)
    )
    texel = np.clip(along, 0, TILE - 1).astype(np.int32) * (KINDS * TILE)
    texel += np.clip(across, 0, TILE - 1).astype(np.int32) + _COLUMNS.take(bone) * TILE
    front, back = (side.take(texel, axis=1) for side in _atlas())
    found = back + (front - back) * np.clip(0.5 + 9 * palm_side, 0, 1)
    # Neighbouring bones disagree on where the pale side ends; blurring hides the join.
    pale = np.full(surface.height.shape, found[0].mean())
    pale.ravel()[where] = found[0]
    found[0] = blurred(pale, 0.025 * hand.palm).ravel().take(where)
    found[1] = np.maximum(found[1], 0.7 * _contacts(surface.bone).ravel().take(where))
    return found


def _contacts(bone: np.ndarray) -> np.ndarray:
    """A line wherever one finger meets another, which light alone would not show."""
    finger, near = (bone + 3) // 4, np.ones((2, 2), np.uint8)
    # One less wraps the palm's 0 round to 255, so the least and the most both pass over it.
    return cv2.dilate(finger, near) > cv2.erode(finger - 1, near).astype(np.int16) + 1


def _bone_axes(hand: Skeleton, surface: Relief) -> np.ndarray:
    """Maps from pixels to (across, along) a tile and depth on the palm side: ``(3, 4, 21)``."""
    origins = hand.points[PARENTS] - [surface.left, surface.top, 0]
    along = hand.points - hand.points[PARENTS]
    along[WRIST] = hand.points[KNUCKLES[1]] - hand.points[WRIST]
    lengths = np.linalg.norm(along, axis=1, keepdims=True)
    across = np.cross(along / lengths, hand.pads)
    across *= np.sign(across[WRIST] @ (hand.points[CHAINS[1, 0]] - hand.points[CHAINS[4, 0]]))
    axes = np.stack([across / hand.palm, along / lengths**2, hand.pads / hand.palm])
    maps = np.concatenate([axes, -(axes * origins).sum(axis=2, keepdims=True)], axis=2)
    spans = np.where((_COLUMNS == PALM)[:, None, None], _PALM_SPAN, _BONE_SPAN).transpose(1, 0, 2)
    maps[:2, :, 3] -= spans[..., 0]
    maps[:2] *= TILE / (spans[..., 1:] - spans[..., :1])
    return np.ascontiguousarray(maps.transpose(0, 2, 1), np.float32)


@cache
def _atlas() -> np.ndarray:
    """The four marks, for the palm side and then the back: ``(2, 4, texels)``."""
    atlas = np.zeros((2, 4, TILE, KINDS, TILE), np.float32)
    (pale, crease, _, flush), (_, wrinkle, nail, back_flush) = atlas.transpose(0, 1, 3, 2, 4)

    def bump(values: np.ndarray, at: float, width: float) -> np.ndarray:
        return np.exp(-(((values - at) / width) ** 2))

    x, y = np.meshgrid(*(np.linspace(*span, TILE) for span in _PALM_SPAN))
    pale[:] = 1
    pale[PALM] = np.clip(0.75 + 2 * y, 0.2, 1)
    flush[PALM] = 0.5 * bump(y, 0.92, 0.15) + 0.5 * bump(y, 0.25, 0.22) * bump(abs(x), 0.25, 0.18)
    for knuckle, row, _ in AVERAGE.bases[1:]:  # knuckles, with a hollow beside each one's tendon
        back_flush[PALM] += bump(x, knuckle, 0.07) * bump(y, row, 0.09)
        hollow = (knuckle - 0.1) * (0.3 + 0.7 * y / row)
        wrinkle[PALM] += 0.3 * bump(x, hollow, 0.04) * bump(y, row, 0.35)
    lines = np.zeros((TILE, TILE), np.uint8)
    low, high = np.array(_PALM_SPAN).T
    for line in _PALM_LINES:
        texels = (np.array(line) - low) / (high - low) * TILE
        cv2.polylines(lines, [np.rint(texels * 8).astype(np.int32)], False, 255, 1, cv2.LINE_AA, 3)
    crease[PALM] = cv2.GaussianBlur(lines, (0, 0), 0.6) / 255 * np.clip(0.3 + y, 0.3, 0.8)

    x, y = np.meshgrid(*(np.linspace(*span, TILE) for span in _BONE_SPAN))
    crease[FIRST_BONE] = 0.7 * bump(y, 0.45, 0.03) + 0.8 * bump(y, 0.96, 0.03)
    crease[MIDDLE_BONE] = 0.8 * bump(y, 0.04, 0.04) + 0.7 * bump(y, 1, 0.05)
    crease[THUMB_BONE] = 0.7 * bump(y, 1, 0.04)
    crease[LAST_BONE] = 0.7 * bump(y, 0, 0.05)
    flush[LAST_BONE] = bump(y, 0.9, 0.55)
    ridges = (0.6 + 0.4 * np.cos(40 * y)) * bump(x, 0, 0.07)
    wrinkle[FIRST_BONE] = wrinkle[THUMB_BONE] = 0.4 * ridges * bump(y, 1, 0.14)
    wrinkle[MIDDLE_BONE] = ridges * (0.4 * bump(y, 0, 0.2) + 0.3 * bump(y, 1, 0.12))
    back_flush[FIRST_BONE] = 0.6 * bump(y, 1, 0.25)
    back_flush[MIDDLE_BONE] = 0.6 * bump(y, 0, 0.35)
    edge = (np.abs(x / 0.06) ** 3 + np.abs((y - 0.8) / 0.34) ** 3) ** (1 / 3)
    nail[LAST_BONE] = np.clip((1 - edge) * 8, 0, 1)
    wrinkle[LAST_BONE] = 0.3 * ridges * bump(y, 0, 0.14) + 0.55 * bump(edge, 1.05, 0.13)
    back_flush[LAST_BONE] = 0.8 * bump(y, 0.6, 0.35)
    return atlas.reshape(2, 4, -1)
