"""`edgesign read`: photos, videos and track files to text."""

import argparse
import contextlib
import dataclasses
import json
import logging
import sys
from typing import TYPE_CHECKING

from edgesign.errors import InputError

if TYPE_CHECKING:
    from edgesign.transcription.transcripts import Result

log = logging.getLogger(__name__)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="a photo, video or track file")
    parser.add_argument("--mode", metavar="M", help="letters (the default), digits, words or auto")
    parser.add_argument("--json", action="store_true", help="print one object for each file")
    parser.add_argument(
        "--annotate", metavar="DIR", help="draw the silhouette, skeleton and fingertips into DIR"
    )
    parser.add_argument("--jobs", type=_count, metavar="N", help="use at most N cores")


def run(args: argparse.Namespace) -> int:
    from tqdm import tqdm

    from edgesign import settings
    from edgesign.transcription import batch

    chosen = settings.override(settings.load(args.config), {"mode": args.mode})
    task = batch.Batch(chosen.mode, tuple(chosen.words), args.annotate)
    jobs, status = task.jobs(args.files), 0
    with contextlib.closing(task.outcomes(jobs, args.jobs)) as outcomes:
        bar = tqdm(outcomes, total=len(jobs), unit="", leave=False, disable=len(jobs) == 1 or None)
        for file, result in batch.by_file(jobs, bar):
            with tqdm.external_write_mode() if sys.stdout.isatty() else contextlib.nullcontext():
                if isinstance(result, InputError):
                    status = 1
                    _print_error(file, result, args)
                else:
                    _print_result(file, result, args)
    return status


def _print_error(file: str, error: InputError, args: argparse.Namespace) -> None:
    log.error("edgesign: %s", error)
    if args.json:
        print(json.dumps({"file": file, "error": str(error)}), flush=True)


def _print_result(file: str, result: "Result", args: argparse.Namespace) -> None:
    from edgesign.capture.files import shown

    if args.json:
        print(json.dumps({"file": file, **_fields(result)}), flush=True)
    else:
        label = f"{shown(file)}: " if len(args.files) > 1 else ""
        print(label + result.text, flush=True)
        if not result.text:
            log.info("No sign was found in %s", shown(file))
    if result.drawing:
        log.info("Wrote %s", shown(result.drawing))
    elif args.annotate is not None:
        log.info("%s is a track file, so it has no picture to draw on", shown(file))


def _count(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError("give a whole number, 1 or more")
    return int(text)


def _fields(result: "Result") -> dict[str, object]:
    fields = {
        "text": result.text,
        "confidence": round(result.confidence, 4),
        "alternatives": result.alternatives,
    }
    if result.fingertips is not None:
        fields["fingertips"] = [dataclasses.asdict(tip) for tip in result.fingertips]
    return fields
