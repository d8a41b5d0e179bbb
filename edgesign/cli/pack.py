"""``edgesign pack``"""

import argparse
import logging
import os
from pathlib import Path

from edgesign.errors import InputError

log = logging.getLogger(__name__)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(title="actions", metavar="ACTION", required=True)
    export = actions.add_parser("export", help="write the taught signs to a pack")
    export.add_argument("pack", type=Path, metavar="PACK")
    export.add_argument("names", nargs="*", metavar="NAME", help="only these signs")
    export.set_defaults(action=_export)
    take = actions.add_parser("import", help="add a pack's signs to the taught ones")
    take.add_argument("pack", type=Path, metavar="PACK")
    take.set_defaults(action=_import)
    build = actions.add_parser("build", help="make a pack from a folder of recordings")
    build.add_argument("folder", type=Path, metavar="FOLDER", help="holds a folder for each sign")
    build.add_argument("pack", type=Path, metavar="PACK")
    build.add_argument("--language", metavar="NAME", help="the pack stands in for ASL")
    build.add_argument("--voice", metavar="V", help="its voice, from `espeak-ng --voices`")
    build.set_defaults(action=_build)
    for action, what in (
        (export, "the file"),
        (build, "the file"),
        (take, "signs of the same name"),
    ):
        action.add_argument("--replace", action="store_true", help=f"overwrite {what}")
    back = actions.add_parser("asl", help="read ASL again, keeping the taught signs")
    back.set_defaults(action=_return_to_asl)


def run(args: argparse.Namespace) -> int:
    args.action(args)
    return 0


def _export(args: argparse.Namespace) -> None:
    from edgesign.recognition.taught import packs
    from edgesign.recognition.taught.signs import key
    from edgesign.recognition.taught.store import Store, not_taught

    _check_free(args)
    store, wanted = Store(), set(map(key, args.names))
    if missing := [name for name in args.names if not store.has(name)]:
        raise not_taught(missing[0])
    signs = (sign for sign in store.signs() if not wanted or key(sign.name) in wanted)
    # A few signs are not a language, and must not switch ASL off for whoever gets them.
    count = packs.write(args.pack, signs, None if wanted else store.language())
    log.info("Wrote %d signs to %s", count, args.pack)


def _import(args: argparse.Namespace) -> None:
    from edgesign.recognition.taught import collisions, packs
    from edgesign.recognition.taught.knowledge import Knowledge
    from edgesign.recognition.taught.store import Store

    signs, language = packs.read(args.pack)
    store = Store()
    store.add(signs, language, args.replace)
    log.info("Learnt %d signs", len(signs))
    for warning in collisions.among({sign.name for sign in signs}, Knowledge(store)):
        log.warning("Warning: %s", warning)
    if language:
        log.info("%s now stands in for ASL. `edgesign pack asl` undoes that.", language.name)


def _build(args: argparse.Namespace) -> None:
    from edgesign.recognition.taught import packs
    from edgesign.recognition.taught.signs import Language
    from edgesign.recording import signs_in

    _check_free(args)
    if args.language is None and args.voice is not None:
        raise InputError("A voice belongs to a language. Add --language NAME.")
    language = None if args.language is None else Language.checked(args.language, args.voice)
    count = packs.write(args.pack, signs_in(args.folder), language)
    log.info("Wrote %d signs to %s", count, args.pack)


def _return_to_asl(_: argparse.Namespace) -> None:
    from edgesign.recognition.taught.store import Store

    Store().return_to_asl()
    log.info("ASL is read again. Taught letters still replace its own until they are forgotten.")


def _check_free(args: argparse.Namespace) -> None:
    if os.path.lexists(args.pack) and not args.replace:
        raise InputError(f"{args.pack} exists. Add --replace to overwrite it.")
