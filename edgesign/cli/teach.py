"""``edgesign teach``"""

import argparse
import contextlib
import logging
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from edgesign.recognition.taught.store import Store

log = logging.getLogger(__name__)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    what = parser.add_mutually_exclusive_group(required=True)
    what.add_argument(
        "name", nargs="?", metavar="NAME", help="a word, or the letter or digit to replace"
    )
    parser.add_argument(
        "files",
        nargs="*",
        metavar="FILE",
        help="three to five videos, photos or track files; with none, the camera records them",
    )
    parser.add_argument("--say", metavar="PHRASE", help="what to show and speak, if not NAME")
    parser.add_argument("--replace", action="store_true", help="overwrite a sign of this name")
    parser.add_argument("--source", metavar="S", help="the camera, as for `edgesign run`")
    parser.add_argument(
        "--takes", type=int, choices=(3, 4, 5), default=3, help="examples from the camera"
    )
    what.add_argument("--list", action="store_true", help="list the taught signs")
    what.add_argument("--rename", nargs=2, metavar=("OLD", "NEW"), help="rename a taught sign")
    what.add_argument("--forget", metavar="NAME", help="delete a taught sign")


def run(args: argparse.Namespace) -> int:
    from edgesign.recognition.taught.store import Store

    store = Store()
    if args.list:
        _list(store)
    elif args.rename:
        store.rename(*args.rename)
        log.info("Renamed %r to %r", *args.rename)
    elif args.forget is not None:
        store.forget(args.forget)
        log.info("Forgot %r", args.forget)
    else:
        _teach(args, store)
    return 0


def _list(store: "Store") -> None:
    if language := store.language():
        log.info("%s stands in for ASL", language.name)
    lines = [f"{sign.name}\t{sign.phrase}\t{len(sign.examples)} examples" for sign in store.signs()]
    if lines:
        print(*lines, sep="\n")
    else:
        log.info("No signs have been taught")


def _teach(args: argparse.Namespace, store: "Store") -> None:
    from edgesign import settings
    from edgesign.capture.sources import open_source
    from edgesign.recognition.taught import collisions, signs
    from edgesign.recognition.taught.knowledge import Knowledge
    from edgesign.recognition.taught.store import already_taught
    from edgesign.recording import Recorder

    # Whatever can be refused is refused before anyone signs.
    chosen = settings.override(settings.load(args.config), {"source": args.source})
    name, phrase = signs.checked_texts(args.name, args.say)
    if store.has(name) and not args.replace:
        raise already_taught([name])
    if len(args.files) > signs.MOST_EXAMPLES:
        raise signs.TeachingError(f"Give three to five files, and at most {signs.MOST_EXAMPLES}.")
    if args.files:
        examples = Recorder().from_files(args.files)
    else:
        with contextlib.closing(open_source(str(chosen.source))) as source:
            examples = Recorder().from_camera(source, args.takes, log.info)
    sign = signs.Sign.checked(name, phrase, examples)
    warnings = collisions.warnings(sign, Knowledge(store))
    store.add([sign], replace=args.replace)
    for warning in warnings:
        log.warning("Warning: %s", warning)
    use = f"It replaces the built-in {sign.letter}" if sign.letter else "Use --mode words or auto"
    log.info("Learnt %r from %d examples. %s.", name, len(examples), use)
