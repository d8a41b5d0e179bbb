"""Draws the pipeline, with what each stage really makes of a rendered hand.

python -m tools.pipeline_picture
"""

import textwrap
from pathlib import Path

import cv2
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Polygon

from edgesign.avatar.spelling import spell
from edgesign.capture.frame import Frame
from edgesign.pipeline import Pipeline
from edgesign.recognition.reading import Mode, Reading
from edgesign.recognition.shapes import SHAPES
from edgesign.vision import landmarks
from edgesign.vision.hands import PARENTS, Hand
from edgesign.vision.outline import Outline

WORD, SHOWN = "WOLF", "WOL"
INK, BLUE, GOLD = "#1c2733", "#1f6fb2", "#ffc400"
STAGES = (
    ("capture", "Frame", "From a camera, a Kinect or a file. At most 20 a second are used."),
    ("vision", "Search", "The palm detector looks where something rose or moved."),
    ("vision", "Joints", "A network places them. Optical flow carries a still shape."),
    ("vision", "Thinning", "Silhouette, skeleton and fingertips of a held shape."),
    ("recognition", "Shape scores", "An int8 CNN. In the word modes, another reads whole signs."),
    ("recognition", "Spelling", "A timing CNN and a beam search turn scores into letters."),
    (
        "conversation, devices",
        "Output",
        "The word is spoken, and shown on the display and the page.",
    ),
)


def main() -> None:
    pipeline, seen = Pipeline(), list[tuple[Frame, Reading]]()
    for frame in spell(WORD, size=(480, 480)):
        seen.append((frame, pipeline.read(frame)))
    frame, reading = next((f, r) for f, r in seen if r.spelling == SHOWN and r.outline and r.signer)
    hand, outline = reading.signer, reading.outline
    assert hand and outline
    figure = Figure(figsize=(14, 3.3))
    figure.subplots_adjust(0.01, 0.22, 0.99, 0.84, wspace=0.22)
    panels = figure.subplots(1, len(STAGES))
    panels[0].imshow(frame.image[..., ::-1])
    _search(panels[1], frame, hand)
    _joints(panels[2], frame, hand)
    _outline(panels[3], outline)
    _scores(panels[4], pipeline.shapes.scores(hand.points, outline, Mode.LETTERS))
    _lines(panels[5], list(dict.fromkeys(r.spelling for _, r in seen if r.spelling)), INK, "white")
    said = next(r.word.text for _, r in seen if r.word)
    _lines(panels[6], ["_       ABC", f"Said {said}"], "white", BLUE)
    for panel, (package, title, text) in zip(panels, STAGES, strict=True):
        _caption(panel, package, title, text, last=panel is panels[-1])
    figure.savefig(Path("docs/pipeline.png"), dpi=90)


def _search(panel: Axes, frame: Frame, hand: Hand) -> None:
    panel.imshow(cv2.cvtColor(frame.image, cv2.COLOR_BGR2GRAY), cmap="gray", vmin=0, vmax=255)
    corners = landmarks.square_for(hand).to_frame(np.array([(0, 0), (1, 0), (1, 1), (0, 1)]), 1)
    panel.add_patch(Polygon(corners * len(frame.image), fill=False, color=GOLD, lw=2))


def _joints(panel: Axes, frame: Frame, hand: Hand) -> None:
    square = landmarks.square_for(hand)
    panel.imshow(square.cut(frame.image, landmarks.SIZE)[..., ::-1])
    points = square.to_cut(hand.points[:, :2], landmarks.SIZE)
    panel.plot(*np.stack([points, points[PARENTS]]).transpose(2, 0, 1), "o-", c="white", ms=3, lw=1)


def _outline(panel: Axes, outline: Outline) -> None:
    panel.imshow(outline.silhouette + 2 * outline.skeleton, cmap="Blues_r", vmax=3)
    panel.plot(*(outline.tips - 0.5).T, "o", color=GOLD)


def _scores(panel: Axes, scores: np.ndarray) -> None:
    best = np.argsort(-scores[:-1])[:4]
    panel.barh(range(len(best)), scores[best], color=BLUE, height=0.6)
    for row, shape in enumerate(best):
        panel.text(-0.16, row, SHAPES[Mode.LETTERS][shape], va="center", size=13, color=INK)
    panel.set(xlim=(-0.24, 1.08), ylim=(len(best) - 0.3, -0.7))


def _lines(panel: Axes, lines: list[str], ink: str, paper: str) -> None:
    panel.set_facecolor(paper)
    panel.text(0.08, 0.5, "\n".join(lines), family="monospace", size=14, color=ink, va="center")


def _caption(panel: Axes, package: str, title: str, text: str, last: bool) -> None:
    panel.set(xticks=[], yticks=[], box_aspect=1)
    place = {"transform": panel.transAxes, "ha": "center", "color": INK}
    panel.text(0.5, 1.2, package, place | {"color": BLUE}, family="monospace", size=9)
    panel.text(0.5, 1.05, title, place, weight="bold", size=12)
    panel.text(0.5, -0.05, textwrap.fill(text, 24), place, va="top", size=10)
    if not last:
        panel.text(1.11, 0.5, "\N{RIGHTWARDS ARROW}", place, va="center", size=18)


if __name__ == "__main__":
    main()
