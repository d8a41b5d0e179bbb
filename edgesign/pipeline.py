"""Frames in, readings out: the one way through, for cameras, files and the tools alike."""

import logging
import math
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from edgesign.capture.frame import Frame, Joints
from edgesign.errors import EdgesignError
from edgesign.recognition.gestures import Gestures
from edgesign.recognition.prior import English, Prior
from edgesign.recognition.reading import Action, Mode, Reading, Word
from edgesign.recognition.signer import SignerChooser
from edgesign.recognition.speller import Sighting, Speller
from edgesign.recognition.stills import read_still
from edgesign.recognition.taught.knowledge import Knowledge
from edgesign.recognition.timing import Throttle, Timing
from edgesign.recognition.words.sentences import Sentences
from edgesign.recognition.words.spotter import Spotter
from edgesign.vision.hands import Hand
from edgesign.vision.light import TOO_DARK, brightness
from edgesign.vision.outline import Outline, outline_of
from edgesign.vision.scene import Watcher

log = logging.getLogger(__name__)

WHILE_TRAVELLING = 0.08
"""The least seconds between looks at a travelling hand."""
CHECK_EVERY = 0.5
"""Seconds between looks at whether a sign has been taught."""


class Pipeline:
    """Reads one stream at a time. ``words`` are the user's own words and names.

    ``knowledge`` brings taught signs. What is taught meanwhile counts from the next rest.
    A gesture ends the word and is reported; acting on it is left to the caller.
    """

    def __init__(
        self,
        mode: Mode = Mode.LETTERS,
        words: Iterable[str] = (),
        knowledge: Knowledge | None = None,
    ) -> None:
        self.mode, self.knowledge = Mode(mode), knowledge or Knowledge()
        self.shapes, self.timing = self.knowledge.shapes(), Timing()
        self.priors = {Mode.LETTERS: English(words), Mode.DIGITS: Prior()}
        self.watcher = Watcher()
        self._start_stream()

    def _start_stream(self) -> None:
        self.watcher.restart()
        self._gestures = Gestures()
        self._frame: Frame | Joints | None = None
        self._outline: Outline | None = None
        self._signer: Hand | None = None
        self._reading = Reading(0.0, self.mode)
        self._throttle, self._next_check = Throttle(), -math.inf
        self._start_mode()

    def _start_mode(self) -> None:
        self._chooser = SignerChooser(self._scores)
        self._speller = self._new_speller()
        self._sentences: Sentences | None = None
        if self.mode != self.mode.alphabet:
            spotter = Spotter(self.knowledge.network, self.knowledge.lexicon())
            self._sentences = Sentences(
                spotter, self._gestures, self._new_speller if self.mode == Mode.AUTO else None
            )

    def read(self, frame: Frame | Joints) -> Reading:
        """Take the next frame of the stream."""
        if not self._throttle.admits(frame.t) or self._can_wait(frame.t):
            return replace(self._reading, t=frame.t)
        self._frame = frame
        if frame.t >= self._next_check:
            self._next_check = frame.t + CHECK_EVERY
            if self._at_rest():
                self._catch_up()
        scene = self.watcher.see(frame, self._sentences is not None, self._signer)
        signer = self._chooser.choose(frame.t, scene.trusted)
        self._signer = signer.hand if signer else None
        if signer is None:
            self._outline, sighting = None, Sighting.of_nothing(frame.t, self.mode.alphabet)
        else:
            sighting = Sighting(frame.t, signer.hand.points, signer.scores)
        if self._sentences:
            words, action = self._sentences.see(sighting, scene.joints, scene.head)
        else:
            words, action = self._spell(sighting)
        self._reading = Reading(
            frame.t,
            self.mode,
            (self._sentences or self._speller).spelling,
            hand_seen=signer is not None,
            too_dark=signer is None and _too_dark(frame),
            outline=self._outline,
        )
        reading = self._acted(action, words) if action else _ending(self._reading, words)
        return replace(reading, scene=scene, signer=self._signer)

    def act(self, action: Action) -> Reading:
        """Take a key or a button, which ends whatever was being spelled."""
        return self._acted(action, [])

    def switch_to(self, mode: Mode) -> None:
        """Whatever was being spelled is dropped."""
        if mode != self.mode:
            self.mode, self._reading = mode, replace(self._reading, mode=mode, spelling="")
            self._start_mode()

    def finish(self) -> Reading:
        """End the stream, and get ready for another."""
        words = self._sentences.end() if self._sentences else [self._speller.finish()]
        reading = _ending(Reading(self._reading.t, self.mode), words)
        self._start_stream()
        return reading

    def read_photo(self, frame: Frame) -> Reading:
        """Read a single picture, apart from any stream."""
        if self._frame is None:
            self._catch_up()
        word, outline = read_still(frame, self.watcher.search, self.shapes, self.mode.alphabet)
        seen = outline is not None
        dark = not seen and _too_dark(frame)
        return Reading(
            frame.t, self.mode, word=word, hand_seen=seen, too_dark=dark, outline=outline
        )

    def _can_wait(self, t: float) -> bool:
        """A travelling hand holds no letter, and a Z needs only a few points of its path."""
        travelling = self._signer and self._signer.travelling and not self._sentences
        return bool(
            travelling and t - self._reading.t < WHILE_TRAVELLING and not self._speller.expects_j
        )

    def _new_speller(self) -> Speller:
        prior = Prior() if self.knowledge.language else self.priors[self.mode.alphabet]
        return Speller(self.mode.alphabet, self.timing, prior)

    def _at_rest(self) -> bool:
        if self._sentences:
            return self._sentences.at_rest
        return not (self._reading.hand_seen or self._reading.spelling)

    def _catch_up(self) -> None:
        try:
            if self.knowledge.changed():
                self.shapes = self.knowledge.shapes()
                self._start_mode()
        except EdgesignError as error:
            log.warning("%s", error)

    def _spell(self, sighting: Sighting) -> tuple[list[Word], Action | None]:
        action = self._gestures.see(sighting.t, sighting.points if sighting.seen else None)
        if self._gestures.forming not in (None, Action.CLEAR):
            sighting = Sighting.of_nothing(sighting.t, self.mode)
        word = self._speller.see(sighting)
        return [word] if word else [], action

    def _scores(self, hand: Hand, signing: bool) -> np.ndarray:
        if not (signing and isinstance(self._frame, Frame)):
            return self.shapes.scores(hand.points, None, self.mode.alphabet)
        self._outline = outline_of(self._frame, hand) if hand.steady else None
        return self.shapes.scores(hand.points, self._outline, self.mode.alphabet)

    def _acted(self, action: Action, ended: Sequence[Word | None]) -> Reading:
        ended = ended or (self._sentences.end() if self._sentences else [self._speller.end_word()])
        self._reading = replace(self._reading, spelling="")
        return _ending(replace(self._reading, action=action), ended)


def _ending(reading: Reading, words: Sequence[Word | None]) -> Reading:
    ended = [word for word in words if word]
    return replace(reading, word=ended[-1], earlier=tuple(ended[:-1])) if ended else reading


def _too_dark(frame: Frame | Joints) -> bool:
    return isinstance(frame, Frame) and brightness(frame.image) < TOO_DARK
