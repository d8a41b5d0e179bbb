"""`edgesign caption`: recordings of speech to text."""

import argparse
import json
import logging

from edgesign.errors import InputError

log = logging.getLogger(__name__)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="a sound or video file")
    parser.add_argument("--json", action="store_true", help="print one object for each file")


def run(args: argparse.Namespace) -> int:
    from edgesign.captions.captioner import Captioner
    from edgesign.captions.recordings import sound_of
    from edgesign.capture.files import shown

    captioner = Captioner()
    status = 0
    for file in args.files:
        label = f"{shown(file)}: " if len(args.files) > 1 else ""
        sentences: list[str] = []
        result = {}
        try:
            for sentence in captioner.captions(sound_of(file)):
                sentences.append(sentence)
                if not args.json:
                    print(label + sentence, flush=True)
        except InputError as error:
            status = 1
            log.error("edgesign: %s", error)
            result["error"] = str(error)
        if sentences or not result:
            result["text"] = " ".join(sentences)
        if args.json:
            print(json.dumps({"file": file, **result}), flush=True)
        elif result == {"text": ""}:
            log.info("No speech was found in %s", shown(file))
    return status
