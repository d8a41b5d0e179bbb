"""Thins a silhouette to a skeleton one pixel wide, by Guo and Hall's rule (1989)."""

import cv2
import numpy as np

# One filter packs a pixel's eight neighbours into a byte: north is bit 0, then clockwise.
_BITS = np.array([[128, 1, 2], [64, 0, 4], [32, 16, 8]], np.float32)


def _keep_table(second_pass: bool) -> np.ndarray:
    n, ne, e, se, s, sw, w, nw = ((np.arange(256) >> bit) & 1 for bit in range(8))
    pieces = (~n & (ne | e)) + (~e & (se | s)) + (~s & (sw | w)) + (~w & (nw | n))
    neighbours = np.minimum(
        (nw | n) + (ne | e) + (se | s) + (sw | w), (n | ne) + (e | se) + (s | sw) + (w | nw)
    )
    sheltered = (n | ne | 1 - se) & e if second_pass else (s | sw | 1 - nw) & w
    removable = (pieces == 1) & (neighbours >= 2) & (neighbours <= 3) & (sheltered == 0)
    return (~removable).astype(np.uint8)


def _end_table() -> np.ndarray:
    """An end has one neighbour, or two that lie side by side."""
    table = np.zeros(256, np.uint8)
    for bit in range(8):
        table[[1 << bit, 1 << bit | 1 << (bit + 1) % 8]] = 1
    return table


_PASSES = (_keep_table(False), _keep_table(True))
_IS_END = _end_table()


def thin(mask: np.ndarray) -> np.ndarray:
    """The skeleton of a uint8 mask of 0 and 1. It keeps the mask's pieces and holes."""
    count = -1
    while count != (count := cv2.countNonZero(mask)):
        for keep in _PASSES:
            mask = mask & cv2.LUT(_neighbours(mask), keep)
    return mask


def end_points(skeleton: np.ndarray) -> np.ndarray:
    """The x and y of each pixel where a branch ends."""
    return np.argwhere(skeleton & cv2.LUT(_neighbours(skeleton), _IS_END))[:, ::-1]


def _neighbours(mask: np.ndarray) -> np.ndarray:
    return cv2.filter2D(mask, -1, _BITS, borderType=cv2.BORDER_CONSTANT)
