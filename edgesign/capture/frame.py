"""What a source yields."""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True, eq=False)
class Frame:
    """One picture: ``image`` is uint8 in B, G, R order, and ``t`` is in seconds.

    ``depth`` is in millimetres, aligned to the picture, with 0 where there is no reading.
    """

    t: float
    image: np.ndarray
    depth: np.ndarray | None = None


@dataclass(frozen=True, eq=False)
class Joints:
    """One frame of a track file: ``hands`` is ``(count, 21, 3)``, in units of frame height."""

    t: float
    hands: np.ndarray
