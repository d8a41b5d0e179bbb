"""A Kinect 360's colour and depth, through libfreenect's blocking interface."""

import ctypes
import os
from collections.abc import Callable
from typing import Any

import numpy as np

from edgesign.capture.camera import FAILED, NO_CAMERA, CameraError
from edgesign.capture.frame import Frame

LIBRARY = "libfreenect_sync.so.0.5"
_ROWS, _COLUMNS = 480, 640
_RGB = 0
_RAW_DEPTH, _REGISTERED_DEPTH = 0, 4
# A typical unit's geometry, which stands in for the factory calibration that a replay lacks.
_DEPTH_FOCUS_PX, _COLOUR_FOCUS_PX, _LENSES_APART_MM = 580.0, 525.0, 25.0
_FARTHEST_RAW = 1050


class Kinect:
    """Depth is in millimetres and aligned to the picture.

    libfreenect does both from the unit's own calibration. Its replay library, fakenect, gives
    only raw depth, so a replay is converted and aligned here.
    """

    def __init__(self) -> None:
        try:
            self._library = ctypes.CDLL(LIBRARY)
        except OSError as error:
            advice = "libfreenect is missing. Run `sudo apt install libfreenect0.5`."
            raise CameraError(FAILED, advice) from error
        self._replay = "FAKENECT_PATH" in os.environ

    def read(self) -> Frame:
        get_video = self._library.freenect_sync_get_video
        get_depth = self._library.freenect_sync_get_depth
        image = _borrow(get_video, _RGB, ctypes.c_uint8, (_ROWS, _COLUMNS, 3))[..., ::-1].copy()
        kind = _RAW_DEPTH if self._replay else _REGISTERED_DEPTH
        depth = _borrow(get_depth, kind, ctypes.c_uint16, (_ROWS, _COLUMNS)).copy()
        return Frame(0.0, image, aligned(millimetres(depth)) if self._replay else depth)

    def close(self) -> None:
        self._library.freenect_sync_stop()


def millimetres(raw: np.ndarray) -> np.ndarray:
    """Raw depth is a disparity, so it is linear in one over the distance. 2047 is no reading."""
    distance = 1000 / (3.3309495 - 0.0030711016 * np.arange(_FARTHEST_RAW))
    return np.append(distance.round(), 0).astype(np.uint16).take(raw, mode="clip")


def aligned(depth: np.ndarray) -> np.ndarray:
    """Depth as the colour lens would see it. That lens is wider, and a little to one side."""
    rows, columns = np.nonzero(depth)
    order = np.argsort(depth[rows, columns], kind="stable")[::-1]  # The nearest is written last.
    rows, columns = rows[order], columns[order]
    distance = depth[rows, columns]
    zoom = _COLOUR_FOCUS_PX / _DEPTH_FOCUS_PX
    x = (columns - _COLUMNS / 2) * zoom + _COLOUR_FOCUS_PX * _LENSES_APART_MM / distance
    y = (rows - _ROWS / 2) * zoom
    x, y = np.rint(x + _COLUMNS / 2).astype(int), np.rint(y + _ROWS / 2).astype(int)
    seen = x < _COLUMNS
    result = np.zeros_like(depth)
    result[y[seen], x[seen]] = distance[seen]
    return result


def _borrow(get: Callable[..., int], kind: int, item: type, shape: tuple[int, ...]) -> np.ndarray:
    """A view of the library's buffer, which it soon overwrites."""
    pixels: Any = ctypes.POINTER(item)()
    stamp = ctypes.c_uint32()
    if get(ctypes.byref(pixels), ctypes.byref(stamp), 0, kind):
        raise CameraError(
            NO_CAMERA,
            "No Kinect answers. Check its USB cable and its 12 V adapter, and that this user is "
            "in the plugdev group.",
        )
    return np.ctypeslib.as_array(pixels, shape)
