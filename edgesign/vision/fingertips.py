"""Names the ends of a hand's skeleton that are the tips of extended fingers."""

import numpy as np

from edgesign.vision.hands import CHAINS, TIPS, WRIST, lengths
from edgesign.vision.thinning import end_points

_STEPS = np.arange(0, 8, 0.25)[:, None]


def extended_fingers(points: np.ndarray) -> np.ndarray:
    """For each finger, whether its joints stand straight and clear of the palm."""
    # One table of distances costs less than the few rows of it that are needed.
    apart = lengths(points[:, None] - points)
    bones = apart[CHAINS[:, 1:], CHAINS[:, :-1]].sum(axis=1) + 1e-9
    extended = apart[WRIST, TIPS] - apart[WRIST, CHAINS[:, 0]] > 0.7 * bones
    extended &= lengths(points[TIPS, :2] - points[4, :2]) > 0.3 * bones[2]
    # A thumb is straight when it lies across the palm too, so ask how far out it stands.
    extended[0] = apart[17, 4] > 1.1 * apart[17, 2] and apart[4, 5:].min() >= 0.4 * bones[0]
    return extended


def find_fingertips(
    mask: np.ndarray, skeleton: np.ndarray, joints: np.ndarray, extended: np.ndarray
) -> np.ndarray:
    """Each finger's tip as x and y in the mask, or NaN.

    The joints only name the branches. Ends at the wrist, in the palm or on a folded finger are
    pruned because no extended finger claims them.
    """
    tips = np.full((5, 2), np.nan, np.float32)
    ends = end_points(skeleton) + 0.5
    claimed = np.zeros(len(ends), bool)
    for finger in np.flatnonzero(extended):
        _, middle, last, tip = joints[CHAINS[finger]]
        reach = max(float(np.linalg.norm(tip - middle)), 3.0)
        distance = np.linalg.norm(ends - (0.8 * tip + 0.2 * last), axis=1)
        if distance.min(initial=np.inf) < 0.7 * reach:
            # Crossed fingers thin to one branch, so an end is shared when no other is in reach.
            end = (distance + claimed * (0.7 * reach - distance.min())).argmin()
            tips[finger] = _to_edge(mask, skeleton, ends[end])
            claimed[end] = True
    return tips


def _to_edge(mask: np.ndarray, skeleton: np.ndarray, end: np.ndarray) -> np.ndarray:
    """Thinning stops half a finger's width short, so carry the branch on to the edge."""
    x, y = end.astype(int)
    top, left = max(y - 4, 0), max(x - 4, 0)
    branch = np.argwhere(skeleton[top : y + 5, left : x + 5])[:, ::-1] + (left + 0.5, top + 0.5)
    heading = end - branch.mean(axis=0)
    path = end + _STEPS * heading / (np.linalg.norm(heading) + 1e-9)
    columns, rows = path.astype(int).clip(0, len(mask) - 1).T
    return path[mask[rows, columns].argmin()]
