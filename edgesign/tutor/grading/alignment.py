"""Lays an attempt over its model: in space by a similarity transform, and in time by DTW."""

import numpy as np

from edgesign.vision.hands import PALM, hand_size

# The palm places the hand. It is nearly flat, so the fingers must say which side is its front.
_WEIGHTS = np.where(np.isin(np.arange(21), PALM), 1.0, 0.15)[:, None]
_WEIGHTS /= _WEIGHTS.sum()


def centred(hands: np.ndarray) -> np.ndarray:
    """One hand or an array of them, about the origin and in palm lengths."""
    return (hands - (_WEIGHTS * hands).sum(-2, keepdims=True)) / hand_size(hands)[..., None, None]


def laid_over(hands: np.ndarray, models: np.ndarray) -> np.ndarray:
    """``hands`` turned, and mirrored if that fits better, onto ``models``. Both are ``centred``."""
    left, _, right = np.linalg.svd(np.swapaxes(_WEIGHTS * hands, -1, -2) @ models)
    return hands @ left @ right


def warped(costs: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Dynamic time warping: the rows and columns of the cheapest path from corner to corner."""
    totals = np.full(np.add(costs.shape, 1), np.inf)
    totals[0, 0] = 0
    for row, cost in enumerate(costs):
        # Steps along the row are a running minimum, once its running cost is taken out.
        along = cost.cumsum()
        entering = np.minimum(totals[row, :-1], totals[row, 1:]) + cost
        totals[row + 1, 1:] = np.minimum.accumulate(entering - along) + along
    (row, column), path = costs.shape, []
    while row:
        path.append((row - 1, column - 1))
        before = (row - 1, column - 1), (row - 1, column), (row, column - 1)
        row, column = min(before, key=totals.__getitem__)
    rows, columns = np.array(path[::-1]).T
    return rows, columns


def distances(these: np.ndarray, those: np.ndarray) -> np.ndarray:
    """From each row of one to each row of the other."""
    return np.linalg.norm(these[:, None] - those, axis=2)
