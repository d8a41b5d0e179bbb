"""Opens a photo, a video or a track file. Content decides which it is, whatever the name says."""

import contextlib
import itertools
import os
import stat
from collections.abc import Generator, Iterator
from pathlib import Path
from typing import BinaryIO

from edgesign.capture import containers, photos, tracks, videos
from edgesign.capture.frame import Frame, Joints
from edgesign.capture.photos import Photo
from edgesign.errors import InputError

AnyPath = str | os.PathLike[str]

_JPEG_STREAMS = (".mjpeg", ".mjpg")
"""The one case where the name counts: such a video starts exactly as a photo does."""


def read_photo(path: AnyPath) -> Photo:
    """The upright picture in a photo, shrunk if it is large."""
    with opened(path) as file:
        photo = photos.decode(file)
        if photo is None:
            raise InputError("not a photo")
        return photo


def open_recording(
    path: AnyPath, start: float = 0.0, wanted: videos.Wanted = lambda _: True
) -> "Recording":
    """A file's frames, in order. A photo gives one frame, which is a ``Photo``.

    A video can leave out those before ``start``, and those whose time is not ``wanted``.
    """
    return Recording(path, start, wanted)


def seekable_length(path: AnyPath) -> float:
    """The seconds in a video that can be opened at any time. For any other file, 0."""
    with contextlib.suppress(InputError), opened(path) as file:
        if containers.has_index(file):
            with contextlib.closing(videos.Video(file)) as video:
                return video.count / video.rate
    return 0.0


class Recording(Iterator[Frame | Joints]):
    """Frames whose times rise. A file that gives none fails here, not on first use.

    ``count`` and ``rate`` are the file's own estimates of its frames and frames a second, or 0.
    """

    def __init__(self, path: AnyPath, start: float, wanted: videos.Wanted) -> None:
        self.count, self.rate = 0, 0.0
        self._decoder = self._decode(path, start, wanted)
        self.first = next(self._decoder)
        self._frames = itertools.chain([self.first], self._decoder)

    def __next__(self) -> Frame | Joints:
        return next(self._frames)

    def close(self) -> None:
        self._decoder.close()

    def _decode(
        self, path: AnyPath, start: float, wanted: videos.Wanted
    ) -> Generator[Frame | Joints, None, None]:
        with opened(path) as file:
            if tracks.is_track(file):
                t, hands = tracks.load(file)
                self.count = len(t)
                yield from tracks.joints(t, hands)
            elif Path(path).suffix.lower() not in _JPEG_STREAMS and (photo := photos.decode(file)):
                self.count = 1
                yield photo
            else:
                with contextlib.closing(videos.Video(file)) as video:
                    self.count, self.rate = video.count, video.rate
                    yield from video.frames(start, wanted)


@contextlib.contextmanager
def opened(path: AnyPath) -> Iterator[BinaryIO]:
    """The open file. Any fault inside the block comes out with the file's name in front."""
    try:
        if "\0" in os.fspath(path):
            raise InputError("not a file name")
        # Checked first, because opening a pipe would wait for a writer.
        status = Path(path).stat()
        if stat.S_ISDIR(status.st_mode):
            raise InputError("a folder, not a file; for the files in it, add /*")
        if not stat.S_ISREG(status.st_mode):
            raise InputError("a pipe or a device, not a file")
        if not status.st_size:
            raise InputError("the file is empty")
        with Path(path).open("rb") as file:
            yield file
    except OSError as error:
        raise InputError(f"{shown(path)}: {error.strerror or error}") from error
    except InputError as error:
        raise InputError(f"{shown(path)}: {error}") from error


def shown(path: AnyPath) -> str:
    """A file name that is safe to print: stray bytes and control characters are spelled out."""
    name = os.fsencode(path).decode(errors="backslashreplace")
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in name)
