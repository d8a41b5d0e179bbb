"""Measures fingerspelling through the whole pipeline, on people that it did not learn from.

python -m tools.evaluate --data DIR
"""

from pathlib import Path

from tools import data, evaluate_made_up, evaluate_photos, evaluate_videos


def main() -> None:
    parser = data.parser(__doc__)
    parser.add_argument("--only", choices=("photos", "videos", "made-up", "short-cuts"))
    parser.add_argument("--confusions", type=Path, default=Path("docs/confusions.png"))
    arguments = parser.parse_args()
    if arguments.only in (None, "photos"):
        evaluate_photos.report(arguments.data / "measure", arguments.confusions)
    if arguments.only in (None, "videos"):
        evaluate_videos.report(arguments.data / "measure")
    if arguments.only in (None, "made-up"):
        evaluate_made_up.report(arguments.data)
    if arguments.only in (None, "short-cuts"):
        evaluate_videos.report_short_cuts(arguments.data / "measure")


if __name__ == "__main__":
    main()
