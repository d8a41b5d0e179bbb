"""Times frame to text beside MediaPipe Hands' frame to landmarks, on the same real videos.

    python -m tools.benchmark --data DIR

It compares CPU time, with decoding and start-up left out. The two take turns, video by video.
"""

import contextlib
import itertools
import json
import pkgutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any
from unittest import mock

import cv2
import numpy as np

from edgesign.capture.files import open_recording
from edgesign.capture.frame import Frame
from edgesign.pipeline import Pipeline
from edgesign.recognition.reading import Mode
from tools import data
from tools.scoring import print_table

MEDIAPIPE = "mediapipe==0.10.21"
SETS = {
    "Spelling, close up": ("aslearn_spelled", "arun_spelled"),
    "Sentences, upper body": ("aslearn_sentences",),
    "Nobody signing": ("intel_not_signing",),
}
MOST_VIDEOS, MOST_FRAMES = 9, 600
STAGES = {
    "Palm network": "edgesign.vision.palms.PalmFinder.find",
    "Landmark network": "edgesign.vision.landmarks.JointFinder.find",
    "Optical flow": "edgesign.vision.flow.Keyframe.drift",
    "Silhouette, thinning, fingertips": "edgesign.pipeline.outline_of",
    "Hand-shape network": "edgesign.recognition.shapes.ShapeClassifier.scores",
    "Timing and beam search": "edgesign.recognition.speller.Speller.see",
}


def main() -> None:
    parser = data.parser(__doc__)
    parser.add_argument("--mediapipe", type=Path, default=data.CACHE / "mediapipe", help="its venv")
    parser.add_argument("--mode", type=Mode, default=Mode.LETTERS, choices=list(Mode))
    arguments = parser.parse_args()
    cv2.setNumThreads(1)
    pipeline = Pipeline(arguments.mode)
    pipeline.read(Frame(0.0, np.zeros((64, 64, 3), np.uint8)))
    pipeline.finish()
    columns = {}
    with _mediapipe(arguments.mediapipe) as time_mediapipe:
        for name, sources in SETS.items():
            videos = [v for s in sources for v in data.videos(arguments.data / "measure", s)]
            columns[name] = _compare(
                pipeline, time_mediapipe, videos[:: -(-len(videos) // MOST_VIDEOS)]
            )
    rows = ([row, *(column[row] for column in columns.values())] for row in columns[name])
    print_table(["", *columns], rows)


def _compare(
    pipeline: Pipeline,
    time_mediapipe: Callable[[list[Frame]], dict[str, float]],
    videos: list[data.Recording],
) -> dict[str, str]:
    theirs: Counter[str] = Counter()
    each = []
    with _stage_timers() as stages:
        for video in videos:
            recording = itertools.islice(open_recording(video.path), MOST_FRAMES)
            frames = [frame for frame in recording if isinstance(frame, Frame)]
            theirs.update(time_mediapipe(frames))
            for frame in frames:
                start = time.process_time()
                pipeline.read(frame)
                each.append(time.process_time() - start)
            pipeline.finish()
    ours, to_ms = sum(each), 1000 / len(each)
    stages["The rest"] = ours - sum(stages.values())
    return {
        **{
            f"MediaPipe {name}, ms a frame": f"{spent * to_ms:.1f}"
            for name, spent in theirs.items()
        },
        "edgesign, ms a frame": f"{ours * to_ms:.2f}",
        "edgesign, slowest 1%, ms": f"{1000 * np.percentile(each, 99):.1f}",
        **{f"Times less than {name}": f"{spent / ours:.1f}" for name, spent in theirs.items()},
        **{name: f"{spent / ours:.0%}" for name, spent in stages.items()},
    }


@contextlib.contextmanager
def _stage_timers() -> Iterator[dict[str, float]]:
    spent = dict.fromkeys(STAGES, 0.0)

    def timed(name: str, stage: Callable[..., Any]) -> Callable[..., Any]:
        def run(*arguments: Any) -> Any:
            start = time.process_time()
            result = stage(*arguments)
            spent[name] += time.process_time() - start
            return result

        return run

    with contextlib.ExitStack() as patches:
        for name, target in STAGES.items():
            patches.enter_context(mock.patch(target, timed(name, pkgutil.resolve_name(target))))
        yield spent


@contextlib.contextmanager
def _mediapipe(venv: Path) -> Iterator[Callable[[list[Frame]], dict[str, float]]]:
    python = venv / "bin" / "python"
    if not python.exists():
        subprocess.run([sys.executable, "-m", "venv", venv], check=True)
    subprocess.run([python, "-m", "pip", "install", "--quiet", MEDIAPIPE], check=True)
    command = [str(python), "-I", str(Path(__file__).with_name("mediapipe_timer.py"))]
    with (
        tempfile.TemporaryDirectory() as scratch,
        subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        ) as timer,
    ):

        def time_frames(frames: list[Frame]) -> dict[str, float]:
            assert timer.stdin and timer.stdout
            np.save(path := Path(scratch, "frames.npy"), [frame.image for frame in frames])
            print(path, file=timer.stdin, flush=True)
            return dict(json.loads(timer.stdout.readline()))

        yield time_frames


if __name__ == "__main__":
    main()
