"""Times the commands as a user calls them: start-up, then `read` on small and large inputs.

python -m tools.read_cost --data DIR
"""

import contextlib
import itertools
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

from tools import data
from tools.scoring import print_table

PHOTOS, MINUTES = (500, 5000), (6, 60)


def main() -> None:
    split = data.parser(__doc__).parse_args().data.resolve() / "measure"
    photos = [str(photo.path) for photo in data.photos(split)]
    with tempfile.TemporaryDirectory() as scratch:
        reel = _reel(data.videos(split, "aslearn_spelled"), Path(scratch))
        _ffmpeg("-i", reel, "-frames:v", "1", first := Path(scratch, "first.mp4"))
        jobs: dict[str, list[object]] = {
            "--help": ["--help"],
            "run, through its first frame and out": ["run", "--source", first],
            "read, 1 photo": ["read", photos[0]],
        }
        for count in PHOTOS:
            spread = itertools.islice(itertools.cycle(photos), 0, 7 * count, 7)
            jobs[f"read, {count} photos"] = ["read", *spread]
        for minutes in MINUTES:
            video = Path(scratch, f"{minutes}.mp4")
            _ffmpeg("-stream_loop", "-1", "-i", reel, "-t", 60 * minutes, "-c", "copy", video)
            jobs[f"read, {minutes} minutes of video"] = ["read", video]
        for name in (f"read, {PHOTOS[0]} photos", f"read, {MINUTES[0]} minutes of video"):
            jobs[f"{name}, --jobs 1"] = [*jobs[name], "--jobs=1"]
        print_table(["edgesign", "Seconds", "Most MB"], ([n, *_cost(a)] for n, a in jobs.items()))


def _reel(videos: list[data.Recording], folder: Path) -> Path:
    """The videos one after another, at one size, with a blank second after each."""
    inputs = [part for video in videos for part in ("-i", video.path)]
    each = "scale=480:480,setsar=1,fps=30,tpad=stop_duration=1:color=gray"
    steps = [f"[{n}:v]{each}[v{n}]" for n in range(len(videos))]
    steps.append("".join(f"[v{n}]" for n in range(len(videos))) + f"concat=n={len(videos)}")
    _ffmpeg(*inputs, "-filter_complex", ";".join(steps), "-preset", "veryfast", folder / "reel.mp4")
    return folder / "reel.mp4"


def _ffmpeg(*arguments: object) -> None:
    subprocess.run(["ffmpeg", "-nostdin", "-v", "error", *map(str, arguments)], check=True)


def _cost(arguments: list[object]) -> tuple[str, int]:
    """Seconds on the clock, and the most memory of all its processes together."""
    command = [sys.executable, "-m", "edgesign", *map(str, arguments)]
    start, most = time.perf_counter(), 0
    with psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with contextlib.suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                most = max(most, sum(member.memory_full_info().pss for member in family))
            time.sleep(min(0.5, (time.perf_counter() - start) / 50))
    if process.returncode:
        raise SystemExit(f"edgesign {arguments[0]} failed")
    return f"{time.perf_counter() - start:.2f}", most // 10**6


if __name__ == "__main__":
    main()
