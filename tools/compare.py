"""Sets the shipped networks against classic methods, on the same data and splits.

python -m tools.compare --data DIR --network FILE
"""

from pathlib import Path

import cv2
from threadpoolctl import threadpool_limits

from tools import compare_letters, compare_words, data
from tools.scoring import print_table


def main() -> None:
    parser = data.parser(__doc__)
    parser.add_argument(
        "--network", type=Path, required=True, help="a word network that never saw wlasl_val"
    )
    parser.add_argument("--only", choices=("words", "letters"))
    args = parser.parse_args()
    cv2.setNumThreads(1)
    tasks = {
        "words": lambda: compare_words.rankings(args.data, args.network),
        "letters": lambda: compare_letters.rankings(args.data),
    }
    with threadpool_limits(1):
        rows = (
            [task, method, len(hits), *(f"{hits[:, :n].any(axis=1).mean():.1%}" for n in (1, 3))]
            for task in ([args.only] if args.only else tasks)
            for method, hits in tasks[task]()
        )
        print_table(["Task", "Method", "Count", "Top-1", "Top-3"], rows)


if __name__ == "__main__":
    main()
