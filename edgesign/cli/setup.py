"""``edgesign setup``"""

import argparse
from pathlib import Path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--from",
        dest="source",
        type=Path,
        metavar="PATH",
        help="the mediapipe 0.10.18 wheel, or a folder with it or its networks; needs no internet",
    )


def run(args: argparse.Namespace) -> int:
    from edgesign.networks.store import set_up

    print(f"The networks are ready in {set_up(args.source)}")
    return 0
