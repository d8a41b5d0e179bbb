"""Draws the docs' pictures from the project's own rendered hand.

python -m tools.pictures
"""

from pathlib import Path

import cv2
import numpy as np

from edgesign.avatar.hand import skeleton
from edgesign.avatar.render import Look, draw, plain_backdrop, skin_tone
from edgesign.avatar.shapes import SHAPES
from edgesign.capture.frame import Frame
from edgesign.pipeline import Pipeline
from edgesign.recognition.reading import Mode
from edgesign.vision.annotate import annotated

DOCS = Path("docs")
SIDE = 480


def main() -> None:
    pipeline, read = Pipeline(Mode.LETTERS), []
    for index, letter in enumerate("WOLF"):
        image = _hand(letter, index / 4)
        reading = pipeline.read_photo(Frame(0.0, image))
        read.append(annotated(image, reading.outline, reading.word.text if reading.word else ""))
    _save("reading.png", read, 0.5)

    gestures = {"Delete": "thumb_down", "Confirm": "thumb_up", "Next": "horns"}
    gestures |= {"Repeat": "horns_side", "Mode": "horns_down"}
    images = {name: _hand(shape, 0.35) for name, shape in gestures.items()}
    images["Clear"] = sweep = cv2.flip(_hand("open", 0.35), 0)
    for start, end in ((90, 20), (SIDE - 90, SIDE - 20)):
        cv2.arrowedLine(sweep, (start, 350), (end, 350), (255, 255, 255), 6, cv2.LINE_AA, 0, 0.3)
    _save("gestures.png", [annotated(image, None, name) for name, image in images.items()], 1 / 3)


def _hand(shape: str, darkness: float) -> np.ndarray:
    hand, palm = skeleton(SHAPES[shape][0].pose()), 0.33
    middle = (hand.points[:, :2].min(axis=0) + hand.points[:, :2].max(axis=0)) / 2
    placed = hand.placed(0.5 - palm * middle, palm)
    return draw(placed, plain_backdrop((SIDE, SIDE)), Look(skin_tone(darkness)))


def _save(name: str, panels: list[np.ndarray], scale: float) -> None:
    strip = cv2.resize(np.hstack(panels), None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    cv2.imwrite(str(DOCS / name), strip, [cv2.IMWRITE_PNG_COMPRESSION, 9])


if __name__ == "__main__":
    main()
