"""Writes the annotated copy of a photo or a video."""

import contextlib
import itertools
import os
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

import cv2

from edgesign.capture.files import shown
from edgesign.capture.frame import Frame
from edgesign.capture.photos import Photo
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
        self._size = (0, 0)
        self._written = 0

    def add(self, frame: Frame, outline: Outline | None, text: str) -> None:
        picture = annotated(frame.image, outline, text)
        if isinstance(frame, Photo):
            self._draft = self._draft.with_suffix(".png")
            with self._writing():
                self._draft.write_bytes(cv2.imencode(".png", picture)[1].tobytes())
            return
        if self._video is None:
            self._size = (picture.shape[1] + 1) // 2 * 2, (picture.shape[0] + 1) // 2 * 2
            codec = cv2.VideoWriter_fourcc(*"mp4v")
            self._video = cv2.VideoWriter(str(self._draft), codec, self._rate, self._size)
        picture = cv2.resize(picture, self._size)
        # The copy has a steady rate, so frames are repeated or dropped to keep the pace.
        due = max(0, round(frame.t * self._rate) + 1 - self._written)
        self._written += due
        for _ in range(min(due, round(_LONGEST_GAP_S * self._rate))):
            self._video.write(picture)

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

    @contextlib.contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            message = f"Cannot write drawings to {shown(self._folder)}: {error.strerror}."
            raise DrawingError(message) from error
