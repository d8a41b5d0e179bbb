"""The way in: names to targets, and targets to attempts."""

import contextlib

from edgesign.capture.files import AnyPath, open_recording
from edgesign.capture.photos import Photo
from edgesign.pipeline import Pipeline
from edgesign.recognition.taught.knowledge import Knowledge
from edgesign.tutor.grading.attempt import Attempt
from edgesign.tutor.grading.grade import Grade
from edgesign.tutor.grading.targets import Names, Target


class Grader:
    def __init__(self, knowledge: Knowledge | None = None) -> None:
        self._knowledge = knowledge or Knowledge()

    def target(self, name: str) -> Target:
        """Raises ``UnknownSignError``, which gives the cause and the nearest names."""
        store = self._knowledge._store
        asl = not (store and store.language())
        words = (lambda: self._knowledge.network.vocabulary.words) if asl else None
        return Names(words, list(store.signs()) if store else []).target(name)

    def attempt(self, target: Target) -> Attempt:
        """Feed it the readings of a pipeline that is in ``target.mode``."""
        return Attempt(target)

    def grade_file(self, target: Target, path: AnyPath) -> Grade:
        """Raises ``InputError`` if the photo, video or track file cannot be read."""
        pipeline, attempt = Pipeline(target.mode, knowledge=self._knowledge), Attempt(target)
        with contextlib.closing(open_recording(path)) as recording:
            if isinstance(recording.first, Photo):
                return attempt.see(pipeline.read_photo(recording.first)) or attempt.finish()
            for frame in recording:
                attempt.see(pipeline.read(frame), frame)
        return attempt.see(pipeline.finish()) or attempt.finish()
