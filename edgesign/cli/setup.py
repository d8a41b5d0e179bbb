"""``edgesign setup``"""

import argparse
from pathlib import Path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--from",
        dest="source",
        type=Path,
        metavar="PATH",
        help="the mediapipe 0.10.18 wheel, a folder with it, or another computer's models "
        "folder; needs no internet",
    )


def run(args: argparse.Namespace) -> int:
    from edgesign.captions import store as speech
    from edgesign.networks.store import set_up

    print(f"The networks are ready in {set_up(args.source)}", flush=True)
    if not speech.installed():
        print(f"Captions are left out. {speech.INSTALL_ADVICE}")
    elif args.source and not (speech.ready() or (args.source / speech.FOLDER).is_dir()):
        print(f"Captions are left out: {args.source} has no speech model. {speech.SETUP_ADVICE}")
    else:
        print(f"The speech model is ready in {speech.set_up(args.source)}")
    return 0
