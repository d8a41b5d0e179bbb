"""Run as a process, so that drawing the avatar takes only the time that the camera leaves over.

Each line of input is a JSON list: a text, and a time in it or null for its words. Each
answer is a line with a kind and a length, then that many bytes.
"""

import functools
import json
import os
import sys

import cv2

from edgesign.avatar.performance import Performance
from edgesign.errors import EdgesignError
from edgesign.recognition.taught.store import Store

SIZE = (480, 360)
QUALITY = (cv2.IMWRITE_JPEG_QUALITY, 88)


def main() -> None:
    os.nice(15)
    cv2.setNumThreads(1)
    for line in sys.stdin:
        try:
            kind, content = _answer(*json.loads(line))
        except EdgesignError as error:
            kind, content = "error", str(error).encode()
        sys.stdout.buffer.write(f"{kind} {len(content)}\n".encode() + content)
        sys.stdout.buffer.flush()


def _answer(text: str, t: float | None) -> tuple[str, bytes]:
    performance = _performance(text, Store().stamp())
    if t is None:
        words = [{"text": w.text, "start": w.start, "end": w.end} for w in performance.words]
        content = json.dumps({"seconds": performance.seconds, "words": words})
        return "application/json", content.encode()
    picture = performance.picture(min(t, performance.seconds), size=SIZE)
    return "image/jpeg", cv2.imencode(".jpg", picture, QUALITY)[1].tobytes()


@functools.lru_cache(maxsize=4)
def _performance(text: str, stamp: object) -> Performance:
    """``stamp`` keeps a sign that has just been taught from being missed."""
    store = Store()
    return Performance(text, taught=store.signs(), asl=store.language() is None)


if __name__ == "__main__":
    main()
