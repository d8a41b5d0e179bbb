"""``edgesign classroom``"""

import argparse
import logging
import shlex
from pathlib import Path

PAGE_PORT, BROKER_PORT = 8430, 8883
log = logging.getLogger(__name__)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--page",
        metavar="ADDRESS",
        help="127.0.0.1 (the default), or 0.0.0.0 to open it to paired browsers on the network",
    )
    parser.add_argument("--port", metavar="N", help=f"the page's port; {PAGE_PORT} by default")
    parser.add_argument(
        "--set-up",
        type=Path,
        metavar="DIR",
        help="write the broker's files and the teacher's and the desks' settings to a new folder",
    )
    parser.add_argument(
        "--broker",
        metavar="HOST[:PORT]",
        help=f"with --set-up: where desks will find this computer; NAME.local:{BROKER_PORT} "
        "by default",
    )


def run(args: argparse.Namespace) -> int:
    from edgesign.classroom.errors import ClassroomError

    if args.set_up:
        _set_up(args.set_up, args.broker or "")
    elif args.broker:
        raise ClassroomError("--broker belongs to --set-up. Afterwards, --config names the broker.")
    else:
        _serve(args)
    return 0


def _set_up(folder: Path, broker: str) -> None:
    from edgesign import settings
    from edgesign.classroom import set_up
    from edgesign.web.guard import mdns_name

    host, _, port = broker.partition(":")
    flags = {"classroom": {"broker": host or mdns_name(), "port": port or BROKER_PORT}}
    chosen = settings.override(settings.Settings(), flags).classroom
    set_up.write(folder, chosen.broker, chosen.port)
    where = shlex.quote(str(folder))
    log.info("Desks will look for this computer at %s, port %d.", chosen.broker, chosen.port)
    log.info("1. Start the broker:  %s -c %s/mosquitto.conf", set_up.mosquitto(), where)
    log.info("2. Start the page:    edgesign classroom --config %s/teacher.toml", where)
    log.info("3. Give each desk %s/desk.toml as its settings, and no other file.", where)


def _serve(args: argparse.Namespace) -> None:
    from edgesign import settings
    from edgesign.classroom import teacher
    from edgesign.classroom.errors import ClassroomError

    chosen = settings.load(args.config)
    if not chosen.classroom.broker:
        raise ClassroomError(
            "The settings name no broker. Run `edgesign classroom --set-up DIR` once, "
            "and then `edgesign classroom --config DIR/teacher.toml`."
        )
    # Not the file's [page], which may have opened a desk's page to the network.
    flags = {"page": {"address": args.page, "port": args.port or PAGE_PORT}}
    page = settings.override(settings.Settings(), flags).page
    address = "127.0.0.1" if page.address in ("auto", "off") else page.address
    teacher.serve(chosen.classroom, address, page.port)
