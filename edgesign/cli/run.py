"""``edgesign run``"""

import argparse
from typing import Any


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--source",
        metavar="S",
        help="auto (the default), picamera, kinect, a camera's number or device, or a file",
    )
    parser.add_argument("--mode", metavar="M", help="letters (the default), digits, words or auto")
    add_output_arguments(parser)


def add_output_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--display",
        action="append",
        metavar="D",
        help="terminal (the default), serial:PORT, sparkfun:PORT, matrix-orbital:PORT, "
        "hd44780-i2c[:ADDRESS], hd44780-gpio or ssd1306[:ADDRESS]; repeat it for several",
    )
    parser.add_argument(
        "--speech",
        metavar="V",
        help="auto (the default), off, or a folder that gets one WAV for each utterance",
    )
    parser.add_argument(
        "--microphone",
        metavar="NAME",
        help="auto (the default: one that is found, when the source is a camera), off, "
        "or a name from `arecord -L`",
    )
    parser.add_argument(
        "--page",
        metavar="ADDRESS",
        help="auto (the default: 127.0.0.1, when the source is a camera), off, or an address; "
        "0.0.0.0 opens the page to paired browsers on the network",
    )
    parser.add_argument("--port", metavar="N", help="the page's port; 8420 by default")


def flags(args: argparse.Namespace) -> dict[str, Any]:
    """The flags, laid out like the settings file."""
    return {
        "source": args.source,
        "mode": args.mode,
        "displays": args.display,
        "speech": {"output": args.speech},
        "captions": {"microphone": args.microphone},
        "page": {"address": args.page, "port": args.port},
    }


def run(args: argparse.Namespace) -> int:
    from edgesign.appliance import serve

    serve(args.config, flags(args))
    return 0
