"""Spelling on real video, and what is read when nobody signs."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np

from edgesign.capture.files import open_recording
from edgesign.capture.frame import Frame
from edgesign.pipeline import Pipeline
from edgesign.recognition.reading import SURE, Mode, Word
from edgesign.recognition.shapes import ShapeClassifier
from edgesign.vision.outline import Outline
from tools import data, scoring
from tools.degrade import CONDITIONS
from tools.every_frame import every_network_on_every_frame

Counting = Callable[[str, Sequence[Word]], int]


@dataclass(frozen=True)
class Playback:
    """``speed`` hurries the signer; the camera still gives at most ``fps`` frames a second."""

    condition: str = next(iter(CONDITIONS))
    speed: float = 1.0
    fps: float = 30.0
    joints_alone: bool = False
    every_frame: bool = False


PLAYBACKS = {name: Playback(name) for name in CONDITIONS} | {
    "10 fps": Playback(fps=10),
    "twice the speed": Playback(speed=2),
    "three times the speed": Playback(speed=3),
    "joints alone": Playback(joints_alone=True),
    "three times, joints alone": Playback(speed=3, joints_alone=True),
}


@dataclass(frozen=True)
class Outcome:
    words: list[Word]
    letters_shown: bool
    gestures: int


def report(split: Path) -> None:
    rows, judged = [], []
    for name, (videos, playback, count) in _groups(split).items():
        outcomes = data.in_parallel(_read, [(video, playback) for video in videos], name)
        pairs = [(_spelled(v), o.words) for v, o in zip(videos, outcomes, strict=True)]
        wrong = [f"{t}: {' '.join(w.text for w in words)}" for t, words in pairs if count(t, words)]
        error = scoring.share(sum(count(*p) for p in pairs), sum(len(t) for t, _ in pairs))
        rows.append([name, error, sum(o.gestures for o in outcomes), ", ".join(wrong)])
        judged += [(w, w.text == t) for t, words in pairs for w in words if count is scoring.errors]
    scoring.print_table(["Video", "Character error", "Gestures fired", "Misread"], rows)
    for name, sure in (("Sure", True), ("Unsure", False)):
        right = [ok for word, ok in judged if (word.confidence >= SURE) == sure]
        print(f"{name} words that were right:", scoring.share(sum(right), len(right)))
    nobody = [(video, Playback()) for video in data.videos(split, "intel_not_signing")]
    shown = [o.letters_shown or o.gestures > 0 for o in data.in_parallel(_read, nobody, "nobody")]
    print("Videos of nobody signing with a letter or gesture:", sum(shown), "of", len(shown), "\n")


def report_short_cuts(split: Path) -> None:
    """The same playings, with and without the short cuts that save CPU time."""
    rows: list[list[object]] = []
    totals = np.zeros(3, int)
    for name, (videos, playback, count) in _groups(split).items():
        if playback.joints_alone:
            continue
        counts = [sum(len(_spelled(video)) for video in videos)]
        for how in (playback, replace(playback, every_frame=True)):
            outcomes = data.in_parallel(_read, [(video, how) for video in videos], name)
            counts.append(
                sum(count(_spelled(v), o.words) for v, o in zip(videos, outcomes, strict=True))
            )
        rows.append([name, *(scoring.share(errors, counts[0]) for errors in counts[1:])])
        totals += counts
    rows.append(["All", *(scoring.share(errors, totals[0]) for errors in totals[1:])])
    scoring.print_table(["Character error", "As shipped", "Every network, every frame"], rows)


def _groups(split: Path) -> dict[str, tuple[list[data.Recording], Playback, Counting]]:
    spelled = data.videos(split, "aslearn_spelled")
    named = [video for video in data.videos(split, "aslearn_sentences") if _spelled(video)]
    return {
        **{f"aslearn_spelled, {n}": (spelled, how, scoring.errors) for n, how in PLAYBACKS.items()},
        "arun_spelled": (data.videos(split, "arun_spelled"), Playback(), scoring.errors),
        **{
            f"Names in aslearn_sentences, {name}": (named, PLAYBACKS[name], scoring.errors_within)
            for name in ("as filmed", "mirrored", "twice the speed")
        },
    }


def _spelled(video: data.Recording) -> str:
    return "".join(filter(str.isupper, video.text))


class _JointsAlone(ShapeClassifier):
    def scores(self, points: np.ndarray, outline: Outline | None, mode: Mode) -> np.ndarray:
        return super().scores(points, None, mode)


@cache
def _pipeline(joints_alone: bool) -> Pipeline:
    pipeline = Pipeline(Mode.LETTERS)
    if joints_alone:
        pipeline.shapes = _JointsAlone()
    return pipeline


def _read(job: tuple[data.Recording, Playback]) -> Outcome:
    video, playback = job
    pipeline = _pipeline(playback.joints_alone)
    with every_network_on_every_frame() if playback.every_frame else nullcontext():
        found = scoring.readings(pipeline, _played(video, playback))
    shown, gestures = any(r.spelling for r in found), sum(bool(r.action) for r in found)
    return Outcome(scoring.words_of(found), shown, gestures)


def _played(video: data.Recording, playback: Playback) -> Iterator[Frame]:
    due = 0.0
    for frame in open_recording(video.path):
        if isinstance(frame, Frame) and (t := frame.t / playback.speed) >= due - 0.002:
            due += 1 / playback.fps
            yield Frame(t, CONDITIONS[playback.condition](frame.image))
