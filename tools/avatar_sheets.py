"""Draws the avatar's hand shapes and word signs as sheets of stills, to be looked over.

python -m tools.avatar_sheets FOLDER [WORD ...]
"""

import argparse
import string
from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np

from edgesign.avatar.face import Face
from edgesign.avatar.performance import SIZE, Performance
from edgesign.avatar.stage import Stage
from edgesign.avatar.timeline import Timeline
from edgesign.avatar.vocabulary import SIGNS, VOCABULARY

SIGNS_A_SHEET = 10


def letters() -> np.ndarray:
    """Each of the 36, cut from the picture that a viewer gets."""
    tiles = []
    for name in string.ascii_uppercase + string.digits:
        performance = Performance(f"{name} B")  # beside a letter, I is one too
        picture = performance.picture(performance.words[0].end - 0.05, SIZE)
        tiles.append(_labelled(picture[70:330, 80:300], name))
    return _grid(tiles, 9)


def strip(word: str, stage: Stage, stills: int = 3) -> np.ndarray:
    """From the sign's opening to where it is furthest from that, or to its end."""
    moves = VOCABULARY[word].moves
    timeline = Timeline(moves)
    times = np.cumsum([move.seconds for move in moves])
    opening = moves[0].to.strong.hand.points
    away = [np.abs(move.to.strong.hand.points - opening).sum().round(3) for move in moves]
    end = times[np.argmax(away)]
    pictures = [stage.draw(timeline.at(t), Face()) for t in np.linspace(times[0], end, stills)]
    return _labelled(cv2.hconcat(pictures), word)


def overview() -> np.ndarray:
    """The picture in the manual."""
    performance = Performance("Hello, do you need help? Ask SAM.")
    hello, _, _, _, help_, _, sam = performance.words
    moments = (hello.end - 0.4, help_.end - 0.45, sam.end - 0.3)
    return cv2.hconcat([performance.picture(t, (400, 360)) for t in moments])


def _labelled(picture: np.ndarray, text: str) -> np.ndarray:
    return cv2.putText(
        picture.copy(), text, (6, 22), cv2.FONT_HERSHEY_SIMPLEX, 0.7, (0, 0, 0), 2, cv2.LINE_AA
    )


def _grid(tiles: Sequence[np.ndarray], columns: int) -> np.ndarray:
    tiles = [*tiles, *[np.zeros_like(tiles[0])] * (-len(tiles) % columns)]
    rows = range(0, len(tiles), columns)
    return cv2.vconcat([cv2.hconcat(tiles[row : row + columns]) for row in rows])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("words", nargs="*", help="only these signs (default: all, and the shapes)")
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    if not args.words:
        cv2.imwrite(
            str(args.folder / "avatar-shapes.jpg"), letters(), (cv2.IMWRITE_JPEG_QUALITY, 75)
        )
        cv2.imwrite(str(args.folder / "avatar.jpg"), overview())
    words, stage = args.words or [names.split(", ")[0] for names in SIGNS], Stage((310, 280))
    for number, start in enumerate(range(0, len(words), SIGNS_A_SHEET), 1):
        strips = [strip(word, stage) for word in words[start : start + SIGNS_A_SHEET]]
        cv2.imwrite(str(args.folder / f"signs-{number}.png"), _grid(strips, 2))


if __name__ == "__main__":
    main()
