"""Run as a process, so that drawing the avatar takes only the time that the camera leaves over.

Each request is a pickled pair: a pickled subject, and a time in it or None for its length and
words. Each answer is a line with a kind and a length, then that many bytes.
"""

import functools
import json
import os
import pickle
import sys
from collections.abc import Callable
from typing import Any

import cv2
import numpy as np

from edgesign.avatar.performance import Performance
from edgesign.errors import EdgesignError
from edgesign.recognition.taught.store import Store

SIZE = (480, 360)
QUALITY = (cv2.IMWRITE_JPEG_QUALITY, 88)


def main() -> None:
    os.nice(15)
    cv2.setNumThreads(1)
    while True:
        try:
            kind, content = _answer(*pickle.load(sys.stdin.buffer))
        except EOFError:
            return
        except EdgesignError as error:
            kind, content = "error", str(error).encode()
        sys.stdout.buffer.write(f"{kind} {len(content)}\n".encode() + content)
        sys.stdout.buffer.flush()


def _answer(subject: bytes, t: float | None) -> tuple[str, bytes]:
    timeline, picture = _prepared(subject, Store().stamp())
    if t is None:
        return "application/json", json.dumps(timeline).encode()
    image = picture(min(t, timeline["seconds"]))
    return "image/jpeg", cv2.imencode(".jpg", image, QUALITY)[1].tobytes()


@functools.lru_cache(maxsize=4)
def _prepared(
    subject: bytes, stamp: object
) -> tuple[dict[str, Any], Callable[[float], np.ndarray]]:
    """``stamp`` keeps a sign that has just been taught from being missed."""
    kind, *details = pickle.loads(subject)
    if kind == "reply":
        store = Store()
        reply = Performance(*details, taught=store.signs(), asl=store.language() is None)
        words = [{"text": w.text, "start": w.start, "end": w.end} for w in reply.words]
        timeline = {"seconds": reply.seconds, "words": words}
        return timeline, functools.partial(reply.picture, size=SIZE)

    from edgesign.web import clips  # it brings the grader, which replies do not need

    clip = (clips.of_model if kind == "model" else clips.of_attempt)(*details)
    return {"seconds": clip.seconds, "held": clips.is_held(details[0])}, clip.picture


if __name__ == "__main__":
    main()
