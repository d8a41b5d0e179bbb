"""Single vectors of three, for which numpy's general routines are ten times too slow."""

import numpy as np


def unit(vector: np.ndarray) -> np.ndarray:
    return vector / (np.sqrt(vector @ vector) + 1e-12)


def cross(one: np.ndarray, other: np.ndarray) -> np.ndarray:
    (a, b, c), (x, y, z) = one.tolist(), other.tolist()
    return np.array([b * z - c * y, c * x - a * z, a * y - b * x])
