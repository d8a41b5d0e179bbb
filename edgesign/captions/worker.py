"""Run as a process, so that speech never holds up the camera and its memory can be given back.

It reads 16-bit samples, and writes one JSON object a line: ``hearing`` once it is ready and at
each change, or a sentence's ``text`` with its ``start`` in seconds.
"""

import json
import os
import sys

import numpy as np

from edgesign.captions import store
from edgesign.captions.networks import Transcriber, VoiceDetector
from edgesign.captions.sentences import FRAME, Cutter


def main() -> None:
    os.nice(5)
    transcribe, cutter = Transcriber(store.folder()), Cutter(VoiceDetector(store.folder()))
    _tell(hearing=(hearing := False))
    while len(content := sys.stdin.buffer.read(2 * FRAME)) == 2 * FRAME:
        for sentence in cutter.feed(np.frombuffer(content, "<i2") / np.float32(2**15)):
            if text := transcribe(sentence.sound):
                _tell(text=text, start=sentence.start)
        if cutter.hearing != hearing:
            _tell(hearing=(hearing := cutter.hearing))


def _tell(**news: object) -> None:
    print(json.dumps(news), flush=True)


if __name__ == "__main__":
    main()
