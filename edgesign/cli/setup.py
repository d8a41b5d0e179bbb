"""``edgesign setup``"""

import argparse
from pathlib import Path

from edgesign.errors import ModelError

OLD_FOLDER_ADVICE = (
    "If an earlier release made that folder, upgrade the computer that it came from, run "
    "`edgesign setup` there, and copy the folder again."
)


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
    from edgesign.networks.store import fetch, set_up

    try:
        fetch(args.source)
    except ModelError as error:
        if args.source and any(args.source.glob("*_int8_*.tflite")):
            raise ModelError(f"{error} {OLD_FOLDER_ADVICE}") from error
        raise
    print(f"The networks are ready in {set_up(args.source)}", flush=True)
    if not speech.installed():
        print(f"Captions are left out. {speech.INSTALL_ADVICE}")
    elif args.source and not (speech.ready() or (args.source / speech.FOLDER).is_dir()):
        print(f"Captions are left out: {args.source} has no speech model. {speech.SETUP_ADVICE}")
    else:
        print(f"The speech model is ready in {speech.set_up(args.source)}")
    return 0
