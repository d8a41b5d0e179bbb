"""Has the pipeline run every network on every frame, to show what its short cuts cost."""

import contextlib
import math
from collections.abc import Iterator
from dataclasses import replace
from typing import Any
from unittest import mock

from edgesign.capture.frame import Frame
from edgesign.recognition.timing import Throttle
from edgesign.vision import search
from edgesign.vision.hands import Hand
from edgesign.vision.lookout import Lookout
from edgesign.vision.tracker import HandTracker


@contextlib.contextmanager
def every_network_on_every_frame() -> Iterator[None]:
    """No frame is skipped. Each hand gets the full network and an outline, and while there is
    room for another hand the palm detector searches at its full size."""
    with (
        mock.patch.object(Throttle, "admits", lambda *_: True),
        mock.patch.object(HandTracker, "_follow", _look),
        mock.patch.object(Lookout, "new_hands", _search),
        mock.patch.object(search, "NARROW_VIEW", 0.0),
        mock.patch.object(search, "LOWEST", math.inf),
        mock.patch("edgesign.vision.tracker.RETRIES", 6),
    ):
        yield


def _look(tracker: HandTracker, track: Any, frame: Frame, *_: object) -> Any:
    track = tracker._look(track, frame)
    return replace(track, hand=replace(track.hand, steady=True, travelling=False))


def _search(lookout: Lookout, frame: Frame, known: list[Hand], *_: object) -> list[Hand]:
    if len(known) == search.MOST_HANDS:
        return []
    lookout._movement = lookout._motion.since_last_call(frame, known)
    found = lookout._find(frame.image, known)
    lookout._misses += 1
    return found
