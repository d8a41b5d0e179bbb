"""The commands. Each is a module here with ``add_arguments(parser)`` and ``run(args)``."""

import argparse
import importlib
import io
import logging
import os
import signal
import sys
from collections.abc import Sequence
from pathlib import Path

from edgesign.errors import EdgesignError

COMMANDS = {
    "run": "read signs from a camera or a file, show them and speak them",
    "demo": "run on a rendered hand, with no camera",
    "read": "turn photos, videos and track files into text",
    "signs": "list the word signs that it knows",
    "teach": "learn a sign from the camera or from files; list, rename or forget one",
    "pack": "share taught signs as one file, or build one from recordings",
    "caption": "turn recordings of speech into text",
    "show": "have the avatar sign a text",
    "tutor": "practise a lesson, with feedback on each attempt",
    "grade": "judge attempts at a sign in photos, videos and track files",
    "learners": "list learners, export their progress, or delete one",
    "classroom": "the teacher's page for a room of desks",
    "setup": "fetch the networks, so that nothing needs the internet afterwards",
    "doctor": "check each part and name the fix",
    "bench": "measure the speed of this board, stage by stage",
}


def main(argv: Sequence[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    # On arrays this small, more threads add CPU time and no speed.
    for library in ("OPENBLAS_NUM_THREADS", "OPENCV_FOR_THREADS_NUM"):
        os.environ.setdefault(library, "1")
    if isinstance(sys.stdout, io.TextIOWrapper):  # names may not fit the locale's encoding
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        args = _parse(argv)
        erase_live_line = "\r\x1b[K" if sys.stderr.isatty() else ""
        logging.basicConfig(format=f"{erase_live_line}%(message)s")
        logging.getLogger("edgesign").setLevel(logging.INFO)
        status: int = args.run(args)
        sys.stdout.flush()
    except EdgesignError as error:
        print(f"edgesign: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    except BrokenPipeError:
        # Or Python would complain when it flushes standard output on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 128 + signal.SIGPIPE
    return status


def _parse(argv: Sequence[str]) -> argparse.Namespace:
    parser = _parser(chosen=argv[0] if argv else None)
    args, extra = parser.parse_known_args(argv)
    # argparse takes no more files once a flag has come between them.
    if extra and hasattr(args, "files") and not any(word.startswith("-") for word in extra):
        args.files = [*args.files, *extra]
        return args
    return parser.parse_args(argv) if extra else args


def _parser(chosen: str | None) -> argparse.ArgumentParser:
    """Only the chosen command is imported, so that help comes at once on a slow board."""
    parser = argparse.ArgumentParser(
        prog="edgesign", description="Reads ASL fingerspelling and signs, offline, and speaks it."
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        if name == chosen:
            module = importlib.import_module(f"{__name__}.{name}")
            module.add_arguments(command)
            command.add_argument("--config", type=Path, metavar="FILE", help="a TOML settings file")
            command.set_defaults(run=module.run)
    return parser


class _Version(argparse.Action):
    """Looks the version up only when asked, since that takes longer than the rest of the help."""

    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib import metadata

        try:
            print("edgesign", metadata.version("edgesign"))
        except metadata.PackageNotFoundError:
            print("edgesign (not installed)")
        parser.exit()
