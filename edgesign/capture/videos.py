"""Videos to upright frames with their own timestamps."""

import os
from collections.abc import Callable, Iterator
from typing import BinaryIO

import cv2
import numpy as np

from edgesign.capture import containers
from edgesign.capture.frame import Frame
from edgesign.capture.photos import fitted
from edgesign.errors import InputError

MAX_PIXELS = 8192 * 4320
USUAL_RATE = 30.0
Wanted = Callable[[float], bool]

# OpenCV reads this once, when it first uses FFmpeg, which would otherwise print its complaints.
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
_set_log_level = getattr(cv2.utils, "logging", cv2).setLogLevel  # It moved after OpenCV 4.11.
_LONGEST_DAMAGE_FRAMES = 2000
_UNKNOWN = "not a photo, video or track file, or a damaged one"


class Video:
    """Decodes an open file, so that no name is ever taken for a URL or a pattern."""

    def __init__(self, file: BinaryIO) -> None:
        if not containers.is_video(file):
            raise InputError(_UNKNOWN)
        if containers.cut_off(file):
            raise InputError("the video is cut off; copy or record it again")
        file.seek(0)
        level = _set_log_level(0)
        self._capture = capture = cv2.VideoCapture(file, cv2.CAP_FFMPEG, [])
        _set_log_level(level)
        if not capture.isOpened():
            raise InputError(_UNKNOWN)
        pixels = capture.get(cv2.CAP_PROP_FRAME_WIDTH) * capture.get(cv2.CAP_PROP_FRAME_HEIGHT)
        if pixels > MAX_PIXELS:
            raise InputError("the video's frames are larger than 8192 by 4320 pixels")
        capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
        rate = capture.get(cv2.CAP_PROP_FPS)
        self.rate: float = rate if 1 <= rate <= 500 else USUAL_RATE
        self.count = max(0, int(capture.get(cv2.CAP_PROP_FRAME_COUNT)))

    def frames(self, start: float, wanted: Wanted) -> Iterator[Frame]:
        """From ``start`` seconds or a little before. Turning a frame to B, G, R can cost more
        than decoding it, so that is done only at the times that are ``wanted``."""
        stretch = self._stretch()
        t = last_stamp = None
        grabbed = self._grab_before(start) if start else self._capture.grab()
        while grabbed:
            stamp = self._stamp()
            if t is None or last_stamp is None:
                t = stamp if start else 0.0
            else:
                # A raw stream has no stamps, and those of joined recordings start again.
                t += stamp - last_stamp if stamp > last_stamp else 1 / self.rate
            last_stamp = stamp
            if wanted(t):
                if (image := self._capture.retrieve()[1]) is None:
                    raise InputError(_damaged(t))
                yield Frame(t, _shrunk(image, stretch))
            grabbed = self._capture.grab()
        if t is None:
            raise InputError("the video has no frame that can be decoded; save it as H.264")
        # OpenCV reports a frame that it cannot decode just as it reports the end.
        if any(self._capture.grab() for _ in range(_LONGEST_DAMAGE_FRAMES)):
            raise InputError(_damaged(t))

    def close(self) -> None:
        self._capture.release()

    def _stamp(self) -> float:
        return float(self._capture.get(cv2.CAP_PROP_POS_MSEC)) / 1000

    def _grab_before(self, t: float) -> bool:
        """OpenCV seeks by counting frames, so it overshoots where the rate varies."""
        lead = 0.0
        while True:
            self._capture.set(cv2.CAP_PROP_POS_MSEC, 1000 * max(t - lead, 0))
            grabbed = bool(self._capture.grab())
            if lead >= t or (grabbed and self._stamp() <= t + 1):
                return grabbed
            lead = 2 * lead + 2

    def _stretch(self) -> float:
        """How much wider than stored the upright picture is meant to be shown."""
        across, down = (self._capture.get(p) for p in (cv2.CAP_PROP_SAR_NUM, cv2.CAP_PROP_SAR_DEN))
        if min(across, down) <= 0:
            return 1.0
        turned = self._capture.get(cv2.CAP_PROP_ORIENTATION_META) % 180
        return down / across if turned else across / down


def _damaged(t: float) -> str:
    return f"the video is damaged after {t:.1f} s; copy or record it again"


def _shrunk(image: np.ndarray, stretch: float) -> np.ndarray:
    size = fitted(image.shape[1] * stretch, image.shape[0])
    # Halving is the one ratio at which OpenCV averages quickly.
    while len(image) >= 2 * size[1] and image.shape[1] >= 2 * size[0]:
        image = cv2.resize(image, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return image if image.shape[1::-1] == size else cv2.resize(image, size)
