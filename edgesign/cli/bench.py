"""``edgesign bench``"""

import argparse
import itertools
import sys
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from edgesign.errors import InputError

if TYPE_CHECKING:
    from edgesign.capture.frame import Frame, Joints
    from edgesign.pipeline import Pipeline
    from edgesign.timings import Timings

TEXT = "QUICK FOX"
LETTERS_A_SECOND = 3
EMPTY_FRAMES = 150
LONGEST_S = 120.0
ENOUGH = 0.7
"""Of a core. The camera, the displays and speech need some as well."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files",
        nargs="*",
        metavar="FILE",
        help=f"videos to time, each for up to {LONGEST_S:.0f} s; by default, a rendered hand",
    )
    parser.add_argument("--mode", metavar="M", help="letters (the default), digits, words or auto")


def run(args: argparse.Namespace) -> int:
    from edgesign import settings
    from edgesign.pipeline import Pipeline
    from edgesign.timings import Timings

    chosen = settings.override(settings.load(args.config), {"mode": args.mode})
    scenes = _scenes(args.files)
    pipeline, columns = Pipeline(chosen.mode), {}
    pipeline.read(next(_empty_room()))  # loading the networks is not timed
    pipeline.finish()
    for name, streams in scenes.items():
        print(f"Timing: {name.lower()}", file=sys.stderr)
        timings = columns[name] = Timings()
        for frames in streams:
            timings.add(pipeline, frames)
    _report(pipeline, columns)
    return 0


def _scenes(files: list[str]) -> dict[str, Iterable[Iterable["Frame | Joints"]]]:
    from edgesign.avatar.spelling import spell

    for file in files:  # so that a mistake in the last does not waste the timing of the others
        next(_video(file))
    if files:
        return {"Your videos": map(_video, files)}
    return {
        "Spelling": [spell(TEXT, letters_per_second=LETTERS_A_SECOND)],
        "Empty room": [_empty_room()],
    }


def _video(file: str) -> Iterator["Frame | Joints"]:
    from contextlib import closing

    from edgesign.capture.files import open_recording, shown
    from edgesign.capture.frame import Joints

    with closing(open_recording(file)) as recording:
        frames = itertools.takewhile(lambda frame: frame.t <= LONGEST_S, recording)
        if len(opening := list(itertools.islice(frames, 2))) < 2:
            raise InputError(f"{shown(file)}: one picture gives no rate; use a video")
        if isinstance(opening[0], Joints):
            raise InputError(f"{shown(file)}: a track file has no pictures to time; use a video")
        yield from itertools.chain(opening, frames)


def _empty_room() -> Iterator["Frame"]:
    from edgesign.avatar.render import plain_backdrop
    from edgesign.avatar.spelling import SIZE
    from edgesign.capture.frame import Frame

    image = plain_backdrop(SIZE)
    return (Frame(count / 30, image) for count in range(EMPTY_FRAMES))


def _report(pipeline: "Pipeline", columns: dict[str, "Timings"]) -> None:
    print(f"CPU time from frame to text, in {pipeline.mode} mode\n")
    tables = [timings.rows() for timings in columns.values()]
    print(f"{'':34}" + "".join(f"{name:>13}" for name in columns))
    for row in tables[0]:
        print(f"{row:34}" + "".join(f"{table[row]:>13}" for table in tables))
    if max(timings.load for timings in columns.values()) < ENOUGH:
        print("\nThis board keeps up.")
    else:
        print("\nThis board will skip frames to keep up, so sign more slowly.")
