"""The way in: names to targets, and targets to attempts."""

from dataclasses import replace
from functools import cached_property

from edgesign.capture.files import AnyPath
from edgesign.pipeline import Pipeline
from edgesign.recognition.beam import TRACED_FROM
from edgesign.recognition.reading import Mode
from edgesign.recognition.taught.knowledge import HELD, Knowledge, form_of, model_of
from edgesign.recognition.timing import TICK, Timing
from edgesign.tutor.grading.alphabet import Alphabet
from edgesign.tutor.grading.attempt import Attempt, Judge
from edgesign.tutor.grading.drawn import DrawnLetter
from edgesign.tutor.grading.footage import Footage, footage_of
from edgesign.tutor.grading.grade import Grade
from edgesign.tutor.grading.holds import HeldShape
from edgesign.tutor.grading.letters import Letters
from edgesign.tutor.grading.signs import WordSign
from edgesign.tutor.grading.spelling import SpelledWord
from edgesign.tutor.grading.stills import Still
from edgesign.tutor.grading.targets import Kind, Names, Target


class Grader:
    """``knowledge`` brings taught signs. What is taught meanwhile counts from the next target."""

    def __init__(self, knowledge: Knowledge | None = None) -> None:
        self._knowledge = knowledge or Knowledge()
        self._store = self._knowledge.store
        self._pipelines: dict[Mode, Pipeline] = {}
        self._catch_up()

    def target(self, name: str) -> Target:
        """Raises ``UnknownSignError``, which gives the cause and the nearest names."""
        if self._store and self._store.stamp() != self._stamp:
            self._catch_up()
        return self._names.target(name)

    def attempt(self, target: Target) -> Attempt:
        """Feed it the readings of a pipeline that is in ``target.mode``."""
        return Attempt(target, self._judge(target, live=True))

    def grade_file(self, target: Target, path: AnyPath) -> Grade:
        """Raises ``InputError`` if the photo, video or track file cannot be read."""
        return self.grade_footage(target, self.footage(path, target.mode))

    def footage(self, path: AnyPath, mode: Mode) -> Footage:
        """A file as the pipeline sees it, to be graded against any targets of that mode."""
        if mode not in self._pipelines:
            self._pipelines[mode] = Pipeline(mode, knowledge=self._knowledge)
        return footage_of(path, self._pipelines[mode])

    def grade_footage(self, target: Target, footage: Footage) -> Grade:
        if footage.still and self._is_held(target):
            # As in teaching, a photo stands for a second of its shape.
            held = [replace(footage.moments[0], t=tick * TICK) for tick in range(24)]
            footage = Footage(held, still=False)
        judge = Still(target, self._alphabet) if footage.still else self._judge(target, live=False)
        return Attempt(target, judge).see_all(footage)

    def _catch_up(self) -> None:
        store, knowledge = self._store, self._knowledge
        self._stamp = store and store.stamp()
        self._names = Names(store, lambda: knowledge.network.vocabulary.words)
        own = {letter: form_of(sign) for letter, sign in self._names.letters.items()}
        self._alphabet = Alphabet(knowledge.shapes(), own)

    @cached_property
    def _timing(self) -> Timing:
        return Timing()

    def _is_held(self, target: Target) -> bool:
        if target.kind is not Kind.TAUGHT:
            return False
        return model_of("", target.taught[0].examples, self._knowledge.network).travel < HELD

    def _judge(self, target: Target, live: bool) -> Judge:
        if target.kind in (Kind.WORD, Kind.TAUGHT):
            return WordSign(target, self._knowledge.network)
        letters = Letters(target, self._alphabet, self._timing)
        if target.kind is Kind.SPELLED:
            return SpelledWord(target, self._alphabet, letters)
        if target.sign in TRACED_FROM:
            return DrawnLetter(target, self._alphabet, letters)
        return HeldShape(target, self._alphabet, letters, live)
