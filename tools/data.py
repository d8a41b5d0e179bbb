"""Reads the data folder that docs/training.md describes."""

import argparse
import csv
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import joblib
import numpy as np
from tqdm import tqdm

Job = TypeVar("Job")
Done = TypeVar("Done")

CACHE = Path(".cache")
"""Tracked examples, and the float networks. Delete it after changing the tracker or the data."""


@dataclass(frozen=True)
class Recording:
    """A photo or a video, with what it shows."""

    path: Path
    source: str
    text: str


@dataclass(frozen=True)
class Clip:
    """``hands`` is ``(frames, 2, 21, 3)``, NaN where a hand is absent."""

    hands: np.ndarray
    label: str
    signer: str


def parser(description: str | None) -> argparse.ArgumentParser:
    """The arguments that every tool takes."""
    arguments = argparse.ArgumentParser(description=description)
    arguments.add_argument("--data", type=Path, required=True, help="the data folder")
    return arguments


def in_parallel(work: Callable[[Job], Done], jobs: Sequence[Job], name: str) -> list[Done]:
    """Each job's result, in order, from one process a core."""
    results = joblib.Parallel(-1, return_as="generator")(map(joblib.delayed(work), jobs))
    return list(tqdm(results, name, len(jobs), mininterval=5))


def photos(split: Path) -> list[Recording]:
    found = sorted(split.glob("photos/*/*/*.jpg"))
    if not found:
        raise SystemExit(f"No photos under {split}. docs/training.md gives the layout.")
    return [Recording(path, path.parent.parent.name, path.parent.name) for path in found]


def videos(split: Path, source: str) -> list[Recording]:
    folder = split / "videos" / source
    with (folder / "labels.csv").open(encoding="utf-8-sig", newline="") as labels:
        return [Recording(folder / r["file"], source, r["text"]) for r in csv.DictReader(labels)]


def clips(split: Path, source: str) -> Iterator[Clip]:
    with np.load(split / "landmarks" / f"{source}.npz") as file:
        hands, start, labels, signers = (file[k] for k in ("hands", "start", "label", "signer"))
    for first, end, label, signer in zip(start[:-1], start[1:], labels, signers, strict=True):
        yield Clip(hands[first:end].astype(np.float32), str(label), str(signer))


def upper_hand(hands: np.ndarray) -> np.ndarray:
    """Of each frame's two slots, the higher hand, which is the one that is signing."""
    heights = np.nan_to_num(hands[..., 1].mean(axis=2), nan=np.inf)
    return hands[np.arange(len(hands)), heights.argmin(axis=1)]
