"""``edgesign show``"""

import argparse
import itertools
import os
import sys
from pathlib import Path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "text", nargs="+", metavar="TEXT", help="what to sign; a word in capitals is fingerspelled"
    )
    parser.add_argument(
        "--out",
        type=Path,
        metavar="FILE.mp4",
        help="the video to write or replace (default: a new avatar.mp4 in this folder)",
    )
    parser.add_argument("--speed", type=float, default=1.0, help="0.25 to 3 (default: 1)")
    parser.add_argument("--left-handed", action="store_true", help="sign with the left hand")


def run(args: argparse.Namespace) -> int:
    from tqdm import tqdm

    from edgesign.avatar import video
    from edgesign.avatar.performance import SIZE, Performance
    from edgesign.capture.files import shown
    from edgesign.recognition.taught.store import Store

    store = Store()
    performance = Performance(
        " ".join(args.text),
        args.speed,
        left=args.left_handed,
        taught=store.signs(),
        asl=store.language() is None,
    )
    path = args.out or _unused_name()
    video.write(
        performance,
        path,
        SIZE,
        lambda frames: tqdm(frames, unit="frame", leave=False, disable=not sys.stderr.isatty()),
    )
    print(shown(path))
    return 0


def _unused_name() -> Path:
    endings = itertools.chain([""], (f"-{number}" for number in itertools.count(2)))
    names = (f"avatar{ending}.mp4" for ending in endings)
    return Path(next(name for name in names if not os.path.lexists(name)))
