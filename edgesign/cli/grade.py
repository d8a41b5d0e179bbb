"""`edgesign grade`: judges attempts at one sign."""

import argparse
from collections.abc import Mapping
from typing import TYPE_CHECKING

from edgesign.cli.results import add_file_arguments, print_results

if TYPE_CHECKING:
    from edgesign.tutor.grading import Grade


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "sign",
        metavar="SIGN",
        help="a letter, a number, a word in capitals to fingerspell, or one of `edgesign signs`",
    )
    add_file_arguments(parser)


def run(args: argparse.Namespace) -> int:
    from edgesign.tutor.grading.batch import grades

    return print_results(args, grades(args.sign, args.files, args.jobs), _describe)


def _describe(file: str, grade: "Grade") -> tuple[Mapping[str, object], str]:
    fields = {
        "verdict": grade.verdict,
        "hints": grade.hints,
        "fingers": grade.fingers,
        "read_as": grade.read_as,
    }
    return fields, ". ".join([grade.verdict, *grade.hints])
