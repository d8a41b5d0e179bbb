"""Times frame to text beside MediaPipe Hands' frame to landmarks, on the same real videos.

    python -m tools.benchmark --data DIR

It compares CPU time, with decoding and start-up left out. The two take turns, video by video.
"""

import contextlib
import itertools
import json
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path

import cv2
import numpy as np

from edgesign.capture.files import open_recording
from edgesign.capture.frame import Frame
from edgesign.pipeline import Pipeline
from edgesign.recognition.reading import Mode
from edgesign.timings import Timings
from tools import data
from tools.scoring import print_table

MEDIAPIPE = "mediapipe==0.10.21"
SETS = {
    "Spelling, close up": ("aslearn_spelled", "arun_spelled"),
    "Sentences": ("aslearn_sentences",),
    "Single words": ("aslearn_words",),
    "Words, small hands": ("intel_words",),
    "Nobody signing": ("intel_not_signing",),
}
MOST_VIDEOS, MOST_FRAMES = 10, 600
MODES = (Mode.LETTERS, Mode.WORDS, Mode.AUTO)


def main() -> None:
    parser = data.parser(__doc__)
    parser.add_argument("--mediapipe", type=Path, default=data.CACHE / "mediapipe", help="its venv")
    arguments = parser.parse_args()
    cv2.setNumThreads(1)  # so that all of edgesign's time is on the thread that is timed
    pipelines = [Pipeline(mode) for mode in MODES]
    for pipeline in pipelines:
        pipeline.read(Frame(0.0, np.zeros((64, 64, 3), np.uint8)))
        pipeline.finish()
    columns = {}
    with _mediapipe(arguments.mediapipe) as time_mediapipe:
        for name, sources in SETS.items():
            videos = [v for s in sources for v in data.videos(arguments.data / "measure", s)]
            spread = videos[:: -(-len(videos) // MOST_VIDEOS)]
            columns[name] = _compare(pipelines, time_mediapipe, spread)
    rows = ([row, *(column[row] for column in columns.values())] for row in columns[name])
    print_table(["", *columns], rows)


def _compare(
    pipelines: list[Pipeline],
    time_mediapipe: Callable[[list[Frame]], dict[str, float]],
    videos: list[data.Recording],
) -> dict[str, str]:
    theirs: Counter[str] = Counter()
    ours = [Timings() for _ in MODES]
    for video in videos:
        recording = itertools.islice(open_recording(video.path), MOST_FRAMES)
        frames = [frame for frame in recording if isinstance(frame, Frame)]
        theirs.update(time_mediapipe(frames))
        for pipeline, timings in zip(pipelines, ours, strict=True):
            timings.add(pipeline, frames)
    to_ms = 1000 / len(ours[0].frames)
    rows = {f"MediaPipe {name}, ms a frame": f"{s * to_ms:.1f}" for name, s in theirs.items()}
    for mode, timings in zip(MODES, ours, strict=True):
        ratios = {f"times less than {n}": f"{s / timings.total:.1f}" for n, s in theirs.items()}
        rows |= {f"{mode}: {row}": value for row, value in (ratios | timings.rows()).items()}
    return rows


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
