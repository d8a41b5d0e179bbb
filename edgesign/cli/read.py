"""`edgesign read`: photos, videos and track files to text."""

import argparse
import dataclasses
import json
import logging
from typing import TYPE_CHECKING

from edgesign.errors import InputError

if TYPE_CHECKING:
    from edgesign.reader import Result

log = logging.getLogger(__name__)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="a photo, video or track file")
    parser.add_argument("--mode", metavar="M", help="letters (the default), digits, words or auto")
    parser.add_argument("--json", action="store_true", help="print one object for each file")
    parser.add_argument(
        "--annotate", metavar="DIR", help="draw the silhouette, skeleton and fingertips into DIR"
    )


def run(args: argparse.Namespace) -> int:
    from edgesign import settings
    from edgesign.capture.files import shown
    from edgesign.reader import Reader

    chosen = settings.override(settings.load(args.config), {"mode": args.mode})
    reader = Reader(chosen.mode, chosen.words)
    status = 0
    for file in args.files:
        try:
            result = reader.read(file, annotate=args.annotate, progress=True)
        except InputError as error:
            status = 1
            log.error("edgesign: %s", error)
            if args.json:
                print(json.dumps({"file": file, "error": str(error)}), flush=True)
            continue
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
    return status


def _fields(result: "Result") -> dict[str, object]:
    fields = {
        "text": result.text,
        "confidence": round(result.confidence, 4),
        "alternatives": result.alternatives,
    }
    if result.fingertips is not None:
        fields["fingertips"] = [dataclasses.asdict(tip) for tip in result.fingertips]
    return fields
