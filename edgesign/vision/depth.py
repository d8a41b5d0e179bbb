"""Cuts a hand out of its background by distance, which works where colour cannot."""

import cv2
import numpy as np

from edgesign.vision.silhouette import distance_from_bones, tidied

_NEAREST_MM = -150
"""How far in front of the hand's plane a folded or pointing finger can be."""
_THINNEST_MM, _THICKEST_MM = 15, 60
"""How far behind that plane the hand may reach, with something close behind it and without."""
# Distances from the bones, in hand sizes.
_ON_BONE, _ON_FINGER, _REACH = 0.03, 0.06, 0.25


def silhouette(depth: np.ndarray, joints: np.ndarray, size: float) -> np.ndarray | None:
    """A mask of 0 and 1, or None where depth cannot tell the hand from what is around it.

    ``depth`` is a cut around the hand in millimetres, 0 where there is no reading. ``joints``
    and the hand's ``size`` are in its pixels.
    """
    away = distance_from_bones(joints, len(depth)) / size
    bones, ring = away < _ON_BONE, (away > _REACH) & (away < 2 * _REACH)
    depth = _denoised(depth)
    known = depth > 0
    if np.count_nonzero(known & bones) < max(8, 0.5 * np.count_nonzero(bones)):
        return None
    behind = depth - _plane(depth, known & bones)
    near = known & (behind > _NEAREST_MM) & (behind < _thickness(behind[known & ring]))
    # Depth that misses the bones is misaligned. Depth that fills the ring is a wall or a chest.
    if near[bones].mean() < 0.5 or np.count_nonzero(near & ring) > 0.5 * np.count_nonzero(ring):
        return None
    # A gap in the readings is the hand's shadow on the background, unless it lies on a finger.
    mask = tidied((near & (away < _REACH)) | (~known & (away < _ON_FINGER)), away)
    return mask | _holes(mask, known & ~near, largest=(0.2 * size) ** 2)


def _denoised(depth: np.ndarray) -> np.ndarray:
    """A median drops spikes and fills pinholes. Unlike a blur, it invents no depth at an edge."""
    return cv2.medianBlur(depth, 3).astype(np.float32)


def _plane(depth: np.ndarray, samples: np.ndarray) -> np.ndarray:
    """The hand's distance at each pixel: one that leans spans more than the gap behind it."""
    rows, columns = np.nonzero(samples)
    values = depth[rows, columns]
    terms = np.column_stack([columns, rows, np.ones(len(rows))])
    error = np.abs(values - np.median(values))
    for _ in range(3):
        # The worst samples are background between fingers, or fingers folded forward.
        best = error <= 2 * np.median(error) + 2
        fit = np.linalg.lstsq(terms[best], values[best], rcond=None)[0]
        error = np.abs(values - terms @ fit)
    steps = np.arange(len(depth))
    return fit[0] * steps + fit[1] * steps[:, None] + fit[2]


def _thickness(ring: np.ndarray) -> float:
    """Half-way to whatever stands closest behind the hand."""
    backdrop = np.sort(ring[ring > 2 * _THINNEST_MM])
    if not len(backdrop):
        return _THICKEST_MM
    return min(_THICKEST_MM, float(backdrop[len(backdrop) // 4]) / 2)


def _holes(mask: np.ndarray, background: np.ndarray, largest: float) -> np.ndarray:
    """Small gaps through which no background shows. The loop of an O or an F is not one."""
    count, gaps = cv2.connectedComponents(1 - mask, connectivity=4)
    small = np.bincount(gaps.ravel(), minlength=count) < largest
    return (small & (np.bincount(gaps[background], minlength=count) == 0))[gaps]
