"""Track files: an ``.npz`` of times and joints, with no picture."""

import zipfile
from collections.abc import Iterator
from typing import BinaryIO

import numpy as np

from edgesign.capture.frame import Joints
from edgesign.errors import InputError

MAX_BYTES = 256 * 2**20
"""Of the arrays, unpacked: four hours of float32 joints at 30 frames a second."""

_FARTHEST = 20
"""In frame heights. A joint beyond this was saved in pixels."""


def is_track(file: BinaryIO) -> bool:
    file.seek(0)
    return file.read(6).startswith((b"PK\3\4", b"PK\5\6", b"\x93NUMPY"))


def load(file: BinaryIO) -> tuple[np.ndarray, np.ndarray]:
    """The checked arrays ``t`` and ``hands``."""
    t, hands = _arrays(file)
    if t.dtype.kind not in "fiu" or hands.dtype.kind not in "fiu":
        raise InputError("`t` and `hands` must hold numbers")
    if hands.shape[1:] != (2, 21, 3):
        raise InputError(f"`hands` has the shape {hands.shape}, not (frames, 2, 21, 3)")
    if t.shape != hands.shape[:1]:
        raise InputError(f"`t` has the shape {t.shape}, but `hands` has {len(hands)} frames")
    if not len(t):
        raise InputError("the track has no frames")
    t = t.astype(np.float64)
    if not np.isfinite(t).all() or (np.diff(t) < 0).any() or (len(t) > 1 and t[0] == t[-1]):
        raise InputError("`t` must be finite and rising")
    if len(t) > 2 and np.median(np.diff(t)) >= 1:
        raise InputError("`t` must be in seconds, but its frames are 1 or more apart")
    if (np.abs(hands) > _FARTHEST).any():
        raise InputError("`hands` must be in units of frame height, not pixels")
    return t - t[0], hands


def joints(t: np.ndarray, hands: np.ndarray) -> Iterator[Joints]:
    """Each frame's whole hands. Frames that a coarse clock stamped alike count once."""
    # Some recorders write zeros, not NaN, for an absent hand.
    present = np.isfinite(hands).all(axis=(2, 3)) & hands.any(axis=(2, 3))
    for index in np.flatnonzero(np.diff(t, prepend=-1) > 0):
        yield Joints(float(t[index]), hands[index, present[index]].astype(np.float32))


def _arrays(file: BinaryIO) -> tuple[np.ndarray, np.ndarray]:
    file.seek(0)
    if file.read(2) != b"PK":
        raise InputError("one array, but a track file is an .npz with `t` and `hands`")
    try:
        with zipfile.ZipFile(file) as archive:
            return _array(archive, "t"), _array(archive, "hands")
    except InputError:
        raise
    except Exception as error:  # Neither zipfile nor numpy has a common exception.
        raise InputError("the track file is cut off or damaged, or holds Python objects") from error


def _array(archive: zipfile.ZipFile, name: str) -> np.ndarray:
    if f"{name}.npy" not in archive.namelist():
        raise InputError(f"not a track file: it has no array `{name}`")
    if archive.getinfo(f"{name}.npy").file_size > MAX_BYTES:
        raise InputError(f"`{name}` is larger than {MAX_BYTES // 2**20} MB")
    with archive.open(f"{name}.npy") as member:
        return np.lib.format.read_array(member, allow_pickle=False)
