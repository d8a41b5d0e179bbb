"""Puts recordings through the pipeline, as `edgesign read` does."""

from collections.abc import Iterable

from edgesign.capture.frame import Frame, Joints
from edgesign.capture.tracks import joints
from edgesign.pipeline import Pipeline
from edgesign.recognition.reading import Word
from edgesign.recognition.words.track import Track


def frames_of(track: Track) -> list[Joints]:
    return list(joints(track.t, track.hands))


def words_in(pipeline: Pipeline, frames: Iterable[Frame | Joints]) -> list[Word]:
    words = [word for frame in frames for word in pipeline.read(frame).words]
    return [*words, *pipeline.finish().words]
