"""`edgesign read`: photos, videos and track files to text."""

import argparse
import dataclasses
import logging
from typing import TYPE_CHECKING

from edgesign.cli.results import add_file_arguments, print_results

if TYPE_CHECKING:
    from edgesign.transcription.transcripts import Result

log = logging.getLogger(__name__)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_file_arguments(parser)
    parser.add_argument("--mode", metavar="M", help="letters (the default), digits, words or auto")
    parser.add_argument(
        "--annotate", metavar="DIR", help="draw the silhouette, skeleton and fingertips into DIR"
    )


def run(args: argparse.Namespace) -> int:
    from edgesign import settings
    from edgesign.capture.files import shown
    from edgesign.transcription.batch import Batch

    def describe(file: str, result: "Result") -> tuple[dict[str, object], str]:
        if not (result.text or args.json):
            log.info("No sign was found in %s", shown(file))
        if result.drawing:
            log.info("Wrote %s", shown(result.drawing))
        elif args.annotate is not None:
            log.info("%s is a track file, so it has no picture to draw on", shown(file))
        return _fields(result), result.text

    chosen = settings.override(settings.load(args.config), {"mode": args.mode})
    batch = Batch(args.files, chosen.mode, chosen.words, args.annotate)
    return print_results(args, batch.results(args.jobs), describe)


def _fields(result: "Result") -> dict[str, object]:
    fields = {
        "text": result.text,
        "confidence": round(result.confidence, 4),
        "alternatives": result.alternatives,
    }
    if result.fingertips is not None:
        fields["fingertips"] = [dataclasses.asdict(tip) for tip in result.fingertips]
    return fields
