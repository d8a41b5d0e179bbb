"""Writes the annotated copy of a photo or a video."""

import contextlib
import itertools
import os
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np

from edgesign.capture.files import shown
from edgesign.capture.frame import Frame
from edgesign.errors import EdgesignError
from edgesign.vision.annotate import annotated
from edgesign.vision.outline import Outline

_LONGEST_NAME_BYTES = 200
_LONGEST_GAP_S = 2.0


class DrawingError(EdgesignError):
    """The annotated copy cannot be written."""


class Drawing:
    """Becomes ``NAME.png`` or ``NAME.mp4`` in ``folder``, or ``NAME-2`` if that is taken."""

    def __init__(self, folder: Path, name: str, rate: float) -> None:
        self._folder, self._rate = folder, round(rate, 2)
        self._name = os.fsencode(name)[:_LONGEST_NAME_BYTES].decode(errors="ignore")
        with self._writing():
            folder.mkdir(parents=True, exist_ok=True)
            # OpenCV takes only file names, and misreads odd ones, so it writes to a plain one.
            self._scratch = tempfile.TemporaryDirectory(prefix="edgesign-")
        self._draft = Path(self._scratch.name, "draft.mp4")
        self._video: cv2.VideoWriter | None = None
        self._picture = np.empty(0)
        self._written = 0

    def add_photo(self, photo: Frame, outline: Outline | None, text: str) -> None:
        self._draft = self._draft.with_suffix(".png")
        content = cv2.imencode(".png", annotated(photo.image, outline, text))[1]
        with self._writing():
            self._draft.write_bytes(content.tobytes())

    def add_frame(self, frame: Frame, outline: Outline | None, text: str) -> None:
        """The copy has a steady rate, so frames are repeated or dropped to keep the pace."""
        gap = round(frame.t * self._rate) - self._written
        if gap < 0:
            return
        for _ in range(min(gap, round(_LONGEST_GAP_S * self._rate))):
            self._write_picture()
        self._picture = annotated(frame.image, outline, text)
        self._write_picture()
        self._written += gap + 1

    def save(self) -> Path:
        """No file is ever replaced: it could be one of the user's recordings."""
        if self._video is not None:
            self._video.release()
        endings = itertools.chain([""], (f"-{number}" for number in itertools.count(2)))
        with self._writing(), self._draft.open("rb") as draft:
            while True:
                path = self._folder / f"{self._name}{next(endings)}{self._draft.suffix}"
                with contextlib.suppress(FileExistsError), path.open("xb") as file:
                    shutil.copyfileobj(draft, file)
                    return path

    def close(self) -> None:
        if self._video is not None:
            self._video.release()
        self._scratch.cleanup()

    def _write_picture(self) -> None:
        if self._video is None:
            height, width = (side + side % 2 for side in self._picture.shape[:2])
            codec, self._size = cv2.VideoWriter_fourcc(*"mp4v"), (width, height)
            self._video = cv2.VideoWriter(str(self._draft), codec, self._rate, self._size)
        self._video.write(cv2.resize(self._picture, self._size))

    @contextlib.contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            message = f"Cannot write drawings to {shown(self._folder)}: {error.strerror}."
            raise DrawingError(message) from error
