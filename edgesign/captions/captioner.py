"""Recordings of speech to text."""

from collections.abc import Iterable, Iterator

import numpy as np

from edgesign.captions import store
from edgesign.captions.sentences import Cutter


class Captioner:
    """Fetches the models on first use. ``Captioner().captions(sound_of(path))`` reads a file."""

    def __init__(self) -> None:
        self._folder = store.set_up()
        from edgesign.captions.networks import Transcriber

        self._transcribe = Transcriber(self._folder)

    def captions(self, sound: Iterable[np.ndarray]) -> Iterator[str]:
        """Each sentence, as soon as it is known."""
        from edgesign.captions.networks import VoiceDetector

        cutter = Cutter(VoiceDetector(self._folder))
        for piece in sound:
            yield from filter(None, (self._transcribe(s.sound) for s in cutter.feed(piece)))
        yield from filter(None, (self._transcribe(s.sound) for s in cutter.finish()))
