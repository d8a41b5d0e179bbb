"""Writes a performance as an H.264 video, which phones and browsers play."""

import math
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import BinaryIO

import av

from edgesign.avatar.performance import Performance
from edgesign.capture.files import shown
from edgesign.errors import EdgesignError
from edgesign.saving import writing

FPS = 25


class VideoError(EdgesignError):
    """The video cannot be written."""


def write(
    performance: Performance,
    path: Path,
    size: tuple[int, int],
    progress: Callable[[range], Iterable[int]] = iter,
) -> None:
    """A file already at ``path`` stays as it is until the new one is complete."""
    if path.suffix.lower() != ".mp4":
        raise VideoError(f"The video's name must end in .mp4, and {shown(path)} does not.")
    try:
        with writing(path) as file:
            _encode(performance, file, size, progress)
    except (OSError, av.FFmpegError) as error:
        raise VideoError(f"Cannot write {shown(path)}: {error.strerror}.") from error


def _encode(
    performance: Performance,
    file: BinaryIO,
    size: tuple[int, int],
    progress: Callable[[range], Iterable[int]],
) -> None:
    with av.open(file, "w", format="mp4") as container:
        stream = container.add_stream("libx264", FPS, {"preset": "veryfast", "crf": "20"})
        codec = stream.codec_context
        codec.width, codec.height = size
        codec.pix_fmt = "yuv420p"
        for number in progress(range(math.ceil(performance.seconds * FPS))):
            picture = performance.picture(number / FPS, size)
            container.mux(stream.encode(av.VideoFrame.from_ndarray(picture, format="bgr24")))
        container.mux(stream.encode())
