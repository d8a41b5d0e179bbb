"""Prints one result for each file, for the commands that take several."""

import argparse
import contextlib
import json
import logging
import sys
from collections.abc import Callable, Generator, Mapping
from typing import TypeVar

from edgesign.errors import InputError

log = logging.getLogger(__name__)

Done = TypeVar("Done")


def add_file_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="a photo, video or track file")
    parser.add_argument("--json", action="store_true", help="print one object for each file")
    parser.add_argument("--jobs", type=_count, metavar="N", help="use at most N cores")


def print_results(
    args: argparse.Namespace,
    results: Generator[Done | InputError, None, None],
    describe: Callable[[str, Done], tuple[Mapping[str, object], str]],
) -> int:
    """``describe`` gives a file's JSON fields and its line of text. Returns the exit status."""
    from tqdm import tqdm

    from edgesign.capture.files import shown

    status = 0
    # Lines must not run into the progress bar, and redrawing that for a pipe would be waste.
    bar_aside = tqdm.external_write_mode if sys.stdout.isatty() else contextlib.nullcontext
    with contextlib.closing(results):
        for file, result in zip(args.files, results, strict=True):
            with bar_aside():
                fields: Mapping[str, object]
                if isinstance(result, InputError):
                    log.error("edgesign: %s", result)
                    status, fields = 1, {"error": str(result)}
                else:
                    fields, text = describe(file, result)
                    if not args.json:
                        print(f"{shown(file)}: {text}" if len(args.files) > 1 else text, flush=True)
                if args.json:
                    print(json.dumps({"file": file, **fields}), flush=True)
    return status


def _count(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError("give a whole number, 1 or more")
    return int(text)
