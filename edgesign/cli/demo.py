"""``edgesign demo``"""

import argparse
import sys
import time
from collections.abc import Iterator
from typing import TYPE_CHECKING

from edgesign.cli.run import add_output_arguments, flags

if TYPE_CHECKING:
    from edgesign.capture.frame import Frame

TEXT = "HELLO WORLD"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_output_arguments(parser)
    parser.set_defaults(source=None, mode="letters")


def run(args: argparse.Namespace) -> int:
    from edgesign.appliance import serve
    from edgesign.avatar.spelling import spell

    print(f"A rendered hand spells {TEXT}, and edgesign reads it from the pixels.", file=sys.stderr)
    translating = flags(args) | {"tutor": {"start": False, "lesson": ""}}
    serve(args.config, translating, lambda _: Clip(spell(TEXT), paced=sys.stdout.isatty()))
    return 0


class Clip:
    """Frames as a source. Paced, they come no faster than they were filmed."""

    live = False
    fault = advice = None

    def __init__(self, frames: "Iterator[Frame]", paced: bool) -> None:
        self._frames = frames
        self._paced = paced
        self._lag = float("-inf")

    def next_frame(self, timeout: float) -> "Frame":
        frame = next(self._frames, None)
        if frame is None:
            raise EOFError
        if self._paced:
            # After a delay, such as loading the networks, it goes on and does not catch up.
            self._lag = max(self._lag, time.monotonic() - frame.t)
            time.sleep(max(0.0, frame.t + self._lag - time.monotonic()))
        return frame

    def close(self) -> None:
        pass
