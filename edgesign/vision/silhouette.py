"""Cuts a hand out of its background, with no fixed idea of what colour skin is."""

import itertools

import cv2
import numpy as np

from edgesign.vision.hands import CHAINS, KNUCKLES, WRIST

_PALM_OUTLINE = np.array([WRIST, 1, 2, *KNUCKLES])
_SUBPIXEL_BITS = 3


def by_colour(cut: np.ndarray, joints: np.ndarray, size: float) -> np.ndarray:
    """A mask of 0 and 1. ``joints`` and the hand's ``size`` are in the cut's pixels.

    The colours along the hand's own bones are set against those in a ring around it. Distance
    from the bones breaks ties, so a hand in front of a face still comes out hand-shaped.
    """
    away = distance_from_bones(joints, len(cut)) / size
    colours = cut.reshape(-1, 3).astype(np.float32)
    flat = away.ravel()
    hand, ring = colours[flat < 0.03], colours[(flat > 0.2) & (flat < 0.4)]
    odds = np.zeros_like(away)
    if min(len(hand), len(ring)) > 8:
        odds = _log_odds(colours, hand, ring).reshape(away.shape)
    return tidied(odds + (0.11 - away) * 36 > 0, away)


def part_fingers(mask: np.ndarray, joints: np.ndarray, extended: np.ndarray) -> np.ndarray:
    """Cut a seam between raised fingers that touch, so that each thins to its own branch."""
    mask = mask.copy()
    raised = [joints[chain] for chain in CHAINS[extended]]
    for one, other in itertools.pairwise(raised):
        gap = one - other
        # Fingers that cross, or hide one another, have no line between them.
        if gap[0] @ gap[3] < 0 or np.linalg.norm(gap[2]) < 3:
            continue
        seam = (one + other) / 2
        seam[0] = (seam[0] + seam[1]) / 2
        seam[3] += 1.5 * (seam[3] - seam[2])
        cv2.polylines(mask, [seam.astype(np.int32)], False, 0, 1, cv2.LINE_4)
    return mask


def distance_from_bones(joints: np.ndarray, side: int) -> np.ndarray:
    blank = np.ones((side, side), np.uint8)
    points = _fixed_point(joints)
    cv2.polylines(blank, list(points[CHAINS]), False, 0, 1, cv2.LINE_8, _SUBPIXEL_BITS)
    # The palm is wider than the joints in it, most of all along its little-finger edge.
    heel = joints[WRIST] + (joints[17] - joints[9]) * 0.7
    palm = cv2.convexHull(_fixed_point(np.vstack([joints[_PALM_OUTLINE], heel])))
    cv2.fillConvexPoly(blank, palm, 0, cv2.LINE_8, _SUBPIXEL_BITS)
    return cv2.distanceTransform(blank, cv2.DIST_L2, 3)


def _log_odds(colours: np.ndarray, hand: np.ndarray, ring: np.ndarray) -> np.ndarray:
    """How much likelier each colour is on the hand, in bins fitted to the hand's own spread."""
    covariance, mean = cv2.calcCovarMatrix(
        hand, None, cv2.COVAR_NORMAL | cv2.COVAR_ROWS | cv2.COVAR_SCALE, ctype=cv2.CV_32F
    )
    whiten = np.linalg.inv(np.linalg.cholesky(covariance + 9 * np.eye(3))).T.astype(np.float32)

    def bins(values: np.ndarray) -> np.ndarray:
        cells = ((values - mean) @ (whiten * 0.7) + 4.5).clip(0, 8).astype(np.int32)
        return cells[:, 0] * 81 + cells[:, 1] * 9 + cells[:, 2]

    on, off = (np.bincount(bins(v), minlength=729) / len(v) for v in (hand, ring))
    return np.log((on + 2e-4) / (off + 4e-4)).clip(-3.5, 3.5).astype(np.float32)[bins(colours)]


def tidied(rough: np.ndarray, away: np.ndarray) -> np.ndarray:
    """Smooth the edge and drop stray specks: either would grow false branches."""
    mask = cv2.medianBlur((rough | (away == 0)).astype(np.uint8), 3) | (away == 0)
    _, pieces = cv2.connectedComponents(mask)
    return (pieces == pieces.ravel()[away.argmin()]).astype(np.uint8)


def _fixed_point(points: np.ndarray) -> np.ndarray:
    return np.rint((points - 0.5) * (1 << _SUBPIXEL_BITS)).astype(np.int32)
