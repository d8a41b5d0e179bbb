"""Recordings of speech to text."""

from collections.abc import Iterable, Iterator

import numpy as np

from edgesign.captions import store
from edgesign.captions.networks import Transcriber, VoiceDetector
from edgesign.captions.sentences import Cutter, Sentence
from edgesign.errors import InputError


class Captioner:
    """Fetches the models on first use. ``Captioner().captions(sound_of(path))`` reads a file."""

    def __init__(self) -> None:
        self._folder = store.set_up()
        self._transcribe = Transcriber(self._folder)

    def captions(self, sound: Iterable[np.ndarray]) -> Iterator[str]:
        """Each sentence, as soon as it is known."""
        cutter = Cutter(VoiceDetector(self._folder))
        try:
            for piece in sound:
                yield from self._texts(cutter.feed(piece))
        except InputError:  # what came before the damage still counts
            yield from self._texts(cutter.finish())
            raise
        yield from self._texts(cutter.finish())

    def _texts(self, sentences: Iterable[Sentence]) -> Iterator[str]:
        return filter(None, (self._transcribe(sentence.sound) for sentence in sentences))
