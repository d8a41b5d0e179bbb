"""``edgesign learners``"""

import argparse
import sys
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from edgesign.tutor.progress import Progress


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "With no flag, it lists the learners and their weak signs."
    one = parser.add_mutually_exclusive_group()
    one.add_argument("--add", nargs="+", metavar="NAME", help="add learners")
    one.add_argument("--rename", nargs=2, metavar=("OLD", "NEW"), help="rename a learner")
    one.add_argument("--delete", metavar="NAME", help="remove a learner and all their attempts")
    one.add_argument("--export", type=Path, metavar="FILE", help="write the attempts as CSV")
    parser.add_argument("--learner", metavar="NAME", help="list or export this learner alone")


def run(args: argparse.Namespace) -> int:
    from edgesign.tutor.progress import Progress

    progress = Progress()
    if args.add:
        for name in args.add:
            progress.add(name)
    elif args.rename:
        progress.rename(progress.find(args.rename[0]).id, args.rename[1])
    elif args.delete is not None:
        progress.delete(progress.find(args.delete).id)
    elif args.export:
        _export(progress, args.learner, args.export)
    else:
        _list(progress, args.learner)
    return 0


def _list(progress: "Progress", name: str | None) -> None:
    from edgesign.tutor.progress import weakest_first

    learners = progress.learners() if name is None else [progress.find(name)]
    if not learners:
        print(
            "There are no learners yet. `edgesign learners --add NAME` adds one.", file=sys.stderr
        )
    for learner in learners:
        standings = progress.standings(learner.id)
        rights = sum(standing.rights for standing in standings.values())
        tries = sum(standing.tries for standing in standings.values())
        weak = ", ".join(weakest_first(standings))
        print(f"{learner.name}: {rights} of {tries} right" + f"; weak: {weak}" * bool(weak))


def _export(progress: "Progress", name: str | None, path: Path) -> None:
    from edgesign.saving import writing
    from edgesign.tutor.errors import ProgressError
    from edgesign.tutor.export import as_csv, row_of

    # Also keeps a slip from writing over the progress itself.
    if path.suffix.lower() != ".csv":
        raise ProgressError(f"The export is CSV, so end its name with .csv, not {path.name!r}.")
    attempts = progress.attempts(None if name is None else progress.find(name).id)
    try:
        with writing(path) as file:
            file.write(as_csv(map(row_of, attempts)))
    except OSError as error:
        raise ProgressError(f"Cannot save {path}: {error.strerror}.") from error
    print(f"Wrote {len(attempts)} attempts to {path}.", file=sys.stderr)
