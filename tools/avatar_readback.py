"""Has the reader read the avatar's own videos: a check on the avatar, not on the reader.

python -m tools.avatar_readback [--left-handed] [--signs [WORD ...]]
"""

import argparse
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from rapidfuzz.distance import Levenshtein

from edgesign.avatar import video
from edgesign.avatar.performance import SIZE, Performance
from edgesign.avatar.script import sign_cue
from edgesign.recognition.words.network import Vocabulary
from edgesign.transcription.reader import Reader, Result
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
            cue = sign_cue(text) if mode == "words" else text
            video.write(Performance(cue, left=left), path, size)
            yield text, reader.read(path)


def check_spelling(left: bool) -> None:
    for mode, texts in (("letters", LETTERS), ("digits", DIGITS)):
        wrong = 0
        for text, result in read_back(texts, mode, left):
            print(f"{text} -> {result.text}", flush=True)
            wrong += Levenshtein.distance(text, result.text)
        print(f"Character error, {mode}: {share(wrong, sum(map(len, texts)))}")


def check_signs(left: bool, only: Sequence[str]) -> None:
    texts = only or Vocabulary.beside().words
    named = offered = 0
    for text, result in read_back(texts, "words", left):
        readings = [each.lower().rstrip(".?") for each in (result.text, *result.alternatives)]
        named += readings[0] == text
        offered += text in readings
        if readings[0] != text:
            print(f"{text} -> {readings}", flush=True)
    print(f"Named: {share(named, len(texts))}. Among the choices: {share(offered, len(texts))}.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--signs", nargs="*", help="check these word signs, or all of them")
    parser.add_argument("--left-handed", action="store_true")
    args = parser.parse_args()
    if args.signs is None:
        check_spelling(args.left_handed)
    else:
        check_signs(args.left_handed, args.signs)


if __name__ == "__main__":
    main()
