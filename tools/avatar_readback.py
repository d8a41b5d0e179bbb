"""Has the reader read the avatar's own videos: a check on the avatar, not on the reader.

python -m tools.avatar_readback [--left-handed]
"""

import argparse
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path

from rapidfuzz.distance import Levenshtein

from edgesign.avatar import video
from edgesign.avatar.performance import SIZE, Performance
from edgesign.reader import Reader, Result
from tools.scoring import share

LETTERS = (
    "THE QUICK BROWN FOX",
    "JUMPS OVER LAZY DOG",
    "MINT STONE TENNIS",
    "PIZZA JAZZ COFFEE",
    "NGUYEN OKAFOR XIMENA",
    "KWABENA VRUSHALI",
)
DIGITS = ("0123456789", "2048", "5577", "9361")


def read_back(
    texts: Iterable[str], mode: str, left: bool = False, size: tuple[int, int] = SIZE
) -> Iterator[tuple[str, Result]]:
    reader = Reader(mode)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "avatar.mp4")
        for text in texts:
            video.write(Performance(text, left=left), path, size)
            yield text, reader.read(path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--left-handed", action="store_true")
    args = parser.parse_args()
    for mode, texts in (("letters", LETTERS), ("digits", DIGITS)):
        wrong = 0
        for text, result in read_back(texts, mode, args.left_handed):
            print(f"{text} -> {result.text}", flush=True)
            wrong += Levenshtein.distance(text, result.text)
        print(f"Character error, {mode}: {share(wrong, sum(map(len, texts)))}")


if __name__ == "__main__":
    main()
