"""`edgesign grade`: judges attempts at one sign."""

import argparse
from collections.abc import Mapping

from edgesign.cli.results import print_each


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "sign",
        metavar="SIGN",
        help="a letter, a number, a word in capitals to fingerspell, or one of `edgesign signs`",
    )
    parser.add_argument("files", nargs="+", metavar="FILE", help="a photo, video or track file")
    parser.add_argument("--json", action="store_true", help="print one object for each file")


def run(args: argparse.Namespace) -> int:
    from edgesign.recognition.taught.knowledge import Knowledge
    from edgesign.recognition.taught.store import Store
    from edgesign.tutor.grading import Grader

    grader = Grader(Knowledge(Store()))
    target = grader.target(args.sign)

    def result_of(file: str) -> tuple[Mapping[str, object], str]:
        grade = grader.grade_file(target, file)
        fields = {
            "verdict": grade.verdict,
            "hints": grade.hints,
            "fingers": grade.fingers,
            "read_as": grade.read_as,
        }
        return fields, ". ".join([grade.verdict, *grade.hints])

    return print_each(args.files, result_of, args.json)
