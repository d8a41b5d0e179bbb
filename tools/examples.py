"""Hand shapes to learn from: photos and renders as the real tracker sees them, and joint files."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, fields, replace
from functools import cache
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from edgesign.capture.files import read_photo
from edgesign.capture.frame import Frame
from edgesign.recognition import features
from edgesign.vision.hands import Hand
from edgesign.vision.landmarks import square_for
from edgesign.vision.outline import outline_of
from edgesign.vision.search import HandSearch
from tools import data, degrade, variety

IDLE = "rest"
POSES_EACH, RENDERS_EACH = 600, 220
_RENDERED = tuple(label for label in variety.LABELS if label not in "012369Z")
_CLOSE_UP = 256
Row = tuple[np.ndarray, np.ndarray, str, str, int]


@dataclass(frozen=True)
class Examples:
    """Parallel arrays. Examples made from one photo or clip share their ``take``."""

    points: np.ndarray
    pictures: np.ndarray
    labels: np.ndarray
    sources: np.ndarray
    takes: np.ndarray

    @classmethod
    def of(cls, rows: Iterable[Row]) -> "Examples":
        return cls(*map(np.array, zip(*rows, strict=True)))

    @classmethod
    def joined(cls, parts: Sequence["Examples"]) -> "Examples":
        return cls(*(np.concatenate([getattr(p, f.name) for p in parts]) for f in fields(cls)))

    def __getitem__(self, rows: np.ndarray) -> "Examples":
        return Examples(*(getattr(self, field.name)[rows] for field in fields(self)))


def for_training(split: Path) -> Examples:
    makers: dict[str, Callable[[], Examples]] = {
        "photos": lambda: from_photos(split),
        "joints": lambda: from_joint_files(split),
        "jointed": from_jointed_model,
        "renders": from_renders,
    }
    return Examples.joined([cached(data.CACHE / f"{n}.npz", make) for n, make in makers.items()])


def cached(path: Path, make: Callable[[], Examples]) -> Examples:
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        np.savez_compressed(path, **vars(make()))
    with np.load(path) as file:
        return Examples(**file)


def from_photos(split: Path) -> Examples:
    return _gathered(_photo_rows, list(enumerate(data.photos(split))), "photos")


def from_joint_files(split: Path) -> Examples:
    """Held letters and digits, and idle hands. The moving letters are in tools/sequences.py."""
    rows: list[Row] = []
    blank = features.picture(None)
    for source, step in (
        ("graudt_poses", 5),
        ("nisha_poses", 5),
        ("traduttore_letters", 5),
        ("traduttore_words", 2),
    ):
        for take, clip in enumerate(data.clips(split, source)):
            idle = clip.label == "NONE"
            if not is_held_out(take, clip) and (
                idle or (len(clip.label) == 1 and "words" not in source)
            ):
                hands = clip.hands[2::step]
                points = hands.reshape(-1, 21, 3) if idle else data.upper_hand(hands)
                name, label = f"{source}{clip.signer}", IDLE if idle else clip.label
                rows += [(p, blank, label, name, take) for p in points if np.isfinite(p).all()]
    return Examples.of(rows)


def from_jointed_model() -> Examples:
    rng, blank = np.random.default_rng(0), features.picture(None)
    labels = enumerate(variety.LABELS * POSES_EACH)
    return Examples.of((variety.joints(x, rng), blank, x, "jointed", take) for take, x in labels)


def from_renders() -> Examples:
    return _gathered(_render_rows, list(enumerate(_RENDERED * RENDERS_EACH)), "renders")


def is_held_out(take: int, clip: data.Clip) -> bool:
    """Every third idle clip is kept from training, to count false letters on."""
    return clip.label == "NONE" and take % 3 == 0


def _gathered(work: Callable[[Any], list[Row]], jobs: Sequence[Any], name: str) -> Examples:
    return Examples.of(row for rows in data.in_parallel(work, jobs, name) for row in rows)


@cache
def _search() -> HandSearch:
    return HandSearch()


def _photo_rows(job: tuple[int, data.Recording]) -> list[Row]:
    take, photo = job
    image = read_photo(photo.path).image
    hands = _search().in_photo(image)
    if not hands:
        return []
    hand = max(hands, key=lambda hand: hand.size)
    copies = 2 if photo.text.isdigit() else 10
    looks = _looks(image, hand, copies, np.random.default_rng(take))
    return [(points, picture, photo.text, photo.source, take) for points, picture in looks]


def _render_rows(job: tuple[int, str]) -> list[Row]:
    take, label = job
    rng = np.random.default_rng(take)
    image, points = variety.picture(label, rng)
    looks = _looks(image, Hand(points.astype(np.float32)), 2, rng)
    return [(points, picture, label, "rendered", take) for points, picture in looks]


def _looks(
    image: np.ndarray, hand: Hand, copies: int, rng: np.random.Generator
) -> Iterable[tuple[np.ndarray, np.ndarray]]:
    """Track worse and worse-aimed copies of one hand, so that the noise is the tracker's own."""
    around = square_for(hand)
    around = replace(around, side=1.25 * around.side, angle=0.0)
    close_up = around.cut(image, _CLOSE_UP)
    points = hand.points / np.float32(around.side)
    points[:, :2] = around.to_cut(hand.points[:, :2], 1)
    for copy in range(copies):
        frame = Frame(0.0, _worsened(close_up, points, rng) if copy else close_up)
        square = square_for(Hand(points))
        x, y, zoom, turn = rng.normal(0, (0.02, 0.02, 0.06, 0.12))
        square = replace(square, x=square.x + x, y=square.y + y, mirrored=copy % 2 == 1)
        square = replace(square, side=square.side * (1 + zoom), angle=square.angle + turn)
        seen = _search().joints.find(frame.image, square)
        if seen.presence > 0.6 and seen.is_on(Hand(points)):
            yield seen.points, features.picture(outline_of(frame, seen))


def _worsened(image: np.ndarray, points: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    if rng.random() < 0.15:
        hull = cv2.convexHull((points[:, :2] * len(image)).astype(np.int32))
        mask = cv2.fillConvexPoly(np.zeros(image.shape[:2], np.uint8), hull, 1)
        image = degrade.backlit(image, cv2.dilate(mask, np.ones((17, 17))))
    elif rng.random() < 0.6:
        image = degrade.recoloured(image, rng)
    if rng.random() < 0.3:
        image = degrade.blurred(image, rng, rng.uniform(3, 14))
    if rng.random() < 0.5:
        image = degrade.coarse(image, rng.uniform(1.5, 5))
    if rng.random() < 0.35:
        image = degrade.dimmed(image, rng, rng.uniform(0.2, 0.6))
    return image
