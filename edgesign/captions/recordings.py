"""A recording's sound, piece by piece, as one channel at the networks' rate."""

from collections.abc import Iterator
from typing import Any

import av
import numpy as np

from edgesign.captions.sentences import RATE
from edgesign.capture.files import AnyPath, opened
from edgesign.errors import InputError

# A playlist names other files and addresses, which must not be opened.
_THIS_FILE_ONLY = {"protocol_whitelist": "none"}
_STRAY_PACKETS = 3
"""A tag in the middle or at the end of an MP3 looks like damage."""
_LOUDEST = 2**16
"""Full scale is 1, but some programs write 16-bit values as floats."""


def sound_of(path: AnyPath) -> Iterator[np.ndarray]:
    with opened(path) as file:
        try:
            container = av.open(file, "r", container_options=_THIS_FILE_ONLY)
        except (av.FFmpegError, OSError) as error:
            raise InputError("not a sound or video file") from error
        with container:
            if not container.streams.audio:
                raise InputError("it has no sound")
            try:
                yield from map(_mono, _resampled(_decoded(container)))
            except av.FFmpegError as error:
                raise InputError("its sound breaks off") from error


def _decoded(container: Any) -> Iterator[Any]:
    """Goes on past damage, and reports it at the end."""
    good = bad = 0
    for packet in container.demux(audio=0):
        try:
            frames = packet.decode()
        except av.FFmpegError:
            bad += 1
            continue
        good += len(frames)
        yield from frames
    if bad > (_STRAY_PACKETS if good else 0):
        raise InputError("its sound is damaged, so words may be missing")


def _resampled(frames: Iterator[Any]) -> Iterator[Any]:
    resampler, kind = None, None
    for frame in frames:
        # Joined recordings change their rate or channels on the way.
        if kind != (kind := (frame.format.name, frame.layout.name, frame.sample_rate)):
            yield from resampler.resample(None) if resampler else ()
            resampler = av.AudioResampler("flt", rate=RATE)
        assert resampler
        frame.pts = None
        yield from resampler.resample(frame)
    yield from resampler.resample(None) if resampler else ()


def _mono(frame: Any) -> np.ndarray:
    """One sample that is no number, or a wild one, would deafen the detector for good."""
    samples = frame.to_ndarray().reshape(frame.samples, -1)
    return np.where(np.abs(samples) <= _LOUDEST, samples, 0).mean(axis=1)
