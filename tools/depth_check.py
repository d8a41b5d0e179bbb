"""Finds fingertips in real depth frames: python -m tools.depth_check --data DIR [--picture PNG].

The frames have no colour, so the joints come from a shaded picture of the depth. The silhouette
and the fingertips come from the depth itself.
"""

from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from edgesign.capture.frame import Frame
from edgesign.vision import depth as by_depth
from edgesign.vision.annotate import annotated
from edgesign.vision.hands import hand_size
from edgesign.vision.outline import SIZE, Outline, outline_of
from edgesign.vision.search import HandSearch
from tools import data

_SKIN = np.array([140, 165, 225])


@dataclass(frozen=True)
class Finding:
    """``outline`` is None if no hand was found. ``cut_out`` says that depth gave its silhouette."""

    path: Path
    frame: Frame
    outline: Outline | None
    cut_out: bool

    @property
    def fingers(self) -> int:
        return len(self.outline.fingertips()) if self.outline else 0


def shaded(depth: np.ndarray) -> np.ndarray:
    """The scene as skin, lit by a lamp at the camera whose light fades with distance."""
    smooth = cv2.GaussianBlur(cv2.medianBlur(depth, 5).astype(np.float32), (0, 0), 1.2)
    facing = 1 / np.sqrt(1 + sum(slope**2 for slope in np.gradient(smooth)))
    fade = np.exp(-(smooth - np.percentile(depth[depth > 0], 2)).clip(0) / 150)
    return (((0.4 + 0.6 * facing) * fade * (depth > 0))[..., None] * _SKIN).astype(np.uint8)


def examine(search: HandSearch, path: Path) -> Finding:
    depth = cv2.imread(str(path), cv2.IMREAD_UNCHANGED)
    frame = Frame(0.0, shaded(depth), depth)
    hands = search.in_photo(frame.image)
    if not hands:
        return Finding(path, frame, None, False)
    # With one flat colour, nothing but depth can shape the silhouette.
    outline = outline_of(Frame(0.0, np.full_like(frame.image, 128), depth), hands[0])
    square, points = outline.square, hands[0].points
    cut = square.cut(depth, SIZE, cv2.BORDER_CONSTANT, cv2.INTER_NEAREST)
    size = float(hand_size(points)) * SIZE / square.side
    mask = by_depth.silhouette(cut, square.to_cut(points[:, :2], SIZE), size)
    return Finding(path, frame, outline, mask is not None)


def main() -> None:
    parser = data.parser(__doc__)
    parser.add_argument("--picture", type=Path, help="draw every frame's result into this file")
    args = parser.parse_args()
    paths = sorted(args.data.glob("measure/depth/*/*/*.png"))
    if not paths:
        raise SystemExit(f"No depth frames under {args.data}/measure/depth.")
    search = HandSearch()
    findings = [examine(search, path) for path in paths]
    print("label       frames  hand found  cut out by depth  five fingertips")
    for label in sorted({path.parent.name for path in paths}):
        group = [finding for finding in findings if finding.path.parent.name == label]
        found, cut_out = sum(f.outline is not None for f in group), sum(f.cut_out for f in group)
        five = sum(f.fingers == 5 for f in group)
        print(f"{label:11} {len(group):6} {found:11} {cut_out:17} {five:16}")
    if args.picture:
        tiles = [annotated(f.frame.image, f.outline, f.path.parent.name) for f in findings]
        tiles += [np.zeros_like(tiles[0])] * (-len(tiles) % 5)
        rows = [np.hstack(tiles[first : first + 5]) for first in range(0, len(tiles), 5)]
        cv2.imwrite(str(args.picture), np.vstack(rows))


if __name__ == "__main__":
    main()
