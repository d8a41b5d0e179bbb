"""The word data, tidied as the device tidies a stream, with each sign's own stretch marked."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from edgesign.recognition.words.track import Track, core_of, reframed
from tools import data

IDLE = "NONE"


@dataclass(frozen=True)
class Source:
    split: str
    fps: float
    framed: bool
    """Whether a hand's height in the frame tells its height on the body."""


SOURCES = {
    "wlasl_train": Source("noncommercial", 25, True),
    "wlasl_val": Source("noncommercial", 25, True),
    "nisha_moving": Source("train", 25, False),
    "traduttore_words": Source("train", 14, False),
    "traduttore_letters": Source("train", 14, False),
}


@dataclass(frozen=True, eq=False)
class Take:
    """``core`` is the first and last tick of the sign itself, between the rise and the drop."""

    ticks: np.ndarray
    core: tuple[int, int]
    label: str
    source: str
    framed: bool

    @property
    def is_letter(self) -> bool:
        return len(self.label) == 1


@cache
def vocabulary() -> dict[str, str]:
    """The word for each label that has one."""
    lines = Path(__file__).with_name("vocabulary.txt").read_text().splitlines()
    entries = (entry for line in lines if line[:1].isalpha() for entry in line.split(", "))
    return {label: entry.split(" = ")[0] for entry in entries for label in entry.split(" = ")}


def tracks(folder: Path, source: str) -> Iterator[tuple[Track, data.Clip]]:
    about = SOURCES[source]
    for clip in data.clips(folder / about.split, source):
        hands = clip.hands[1:] if source.startswith("traduttore") else clip.hands  # Frame 0 jumps.
        yield Track.faceless(np.arange(len(hands)) / about.fps, hands), clip


def takes(folder: Path, sources: Collection[str]) -> list[Take]:
    found = []
    for source in sources:
        for track, clip in tracks(folder, source):
            ticks, framed = track.ticks(), SOURCES[source].framed
            if np.isfinite(ticks[..., 0, 0]).any(axis=1).sum() < 5:
                continue
            ticks = ticks if framed else reframed(ticks)
            label = vocabulary().get(clip.label, clip.label)
            found.append(Take(ticks, core_of(ticks), label, source, framed))
    return found
