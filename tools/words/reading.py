"""Puts recordings through the pipeline, as `edgesign read` does."""

from collections.abc import Iterable

from edgesign.capture.frame import Frame, Joints
from edgesign.capture.tracks import joints
from edgesign.pipeline import Pipeline
from edgesign.recognition.reading import Action, Word
from edgesign.recognition.words.track import Track


def frames_of(track: Track) -> list[Joints]:
    return list(joints(track.t, track.hands))


def words_in(pipeline: Pipeline, frames: Iterable[Frame | Joints]) -> list[Word]:
    mode, words = pipeline.mode, list[Word]()
    for frame in frames:
        words += pipeline.read(frame).words
        while pipeline.mode != mode:
            pipeline.act(Action.MODE)
    return [*words, *pipeline.finish().words]
