"""Many files, and long videos, read in several processes."""

import json
import math
import shutil
import subprocess
import sys

import cv2
import numpy as np
import pytest

from edgesign import cores
from edgesign.avatar.spelling import Hold, spell
from edgesign.capture.files import open_recording, seekable_length
from edgesign.cli import main
from edgesign.recognition.reading import Mode, Reading, Word
from edgesign.transcription import batch
from edgesign.transcription.transcripts import Part, stitched

TEXT = "BIG WAVE ON A LOW ROCK BY CLAY"
needs_ffmpeg = pytest.mark.skipif(not shutil.which("ffmpeg"), reason="ffmpeg makes the video")


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("many")
    for letter in "VLY":
        cv2.imwrite(f"{folder}/{letter}.png", list(spell([Hold(letter, 1.0)], fps=3))[3].image)
    video = cv2.VideoWriter(f"{folder}/long.mp4", cv2.VideoWriter_fourcc(*"mp4v"), 10, (320, 240))
    for frame in spell(TEXT, fps=10):
        video.write(frame.image)
    video.release()
    return folder


def read(capsys, *arguments):
    status = main(["read", "--json", *map(str, arguments)])
    return status, [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def test_workers_give_what_one_process_gives_in_order(files, capsys, monkeypatch):
    monkeypatch.setattr(cores, "JOBS_A_WORKER", 2)
    monkeypatch.setattr(batch, "PART_S", 8.0)
    names = [files / name for name in ("V.png", "none.png", "long.mp4", "L.png", "V.png", "Y.png")]
    assert seekable_length(files / "long.mp4") > 3 * batch.PART_S
    status, results = read(capsys, *names)
    assert status == 1
    assert [result["file"] for result in results] == list(map(str, names))
    assert [result.get("text") for result in results] == ["V", None, TEXT, "L", "V", "Y"]
    assert read(capsys, "--jobs", "1", *names) == (status, results)


def test_no_worker_outlives_a_killed_command(files):
    command = [sys.executable, "-m", "edgesign", "read", *[files / "V.png"] * 2000]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        assert process.stdout.readline().endswith(b"V\n")
        process.kill()
        assert process.communicate(timeout=30)[0].count(b"\n") < 1999


@pytest.mark.parametrize("count", ["0", "-1", "many"])
def test_the_count_of_cores_is_checked(count, capsys):
    with pytest.raises(SystemExit):
        main(["read", f"--jobs={count}", "a.jpg"])
    assert "1 or more" in capsys.readouterr().err


@needs_ffmpeg
@pytest.mark.parametrize("name", ["uneven.mp4", "uneven.mkv"])
def test_a_part_never_starts_late_where_the_rate_varies(tmp_path, name):
    command = ["ffmpeg", "-v", "error", "-f", "lavfi", "-i", "testsrc=s=64x48:r=30:d=40"]
    command += ["-vf", "select='lt(t,10)+not(mod(n,6))'", "-vsync", "vfr", "-g", "60"]
    subprocess.run([*command, tmp_path / name], check=True)
    assert seekable_length(tmp_path / name) == pytest.approx(40, abs=2)
    whole = {round(frame.t, 2): frame.image for frame in open_recording(tmp_path / name)}
    for start in (5, 20, 33, 90):
        first = open_recording(tmp_path / name, start).first
        assert first.t <= start + 1
        assert np.array_equal(first.image, whole[round(first.t, 2)])


def test_only_a_video_has_a_seekable_length(files):
    assert [seekable_length(files / name) for name in ("V.png", "none.mp4", ".")] == [0, 0, 0]


@pytest.mark.parametrize("seed", range(30))
def test_parts_lose_and_double_no_word_though_each_run_ends_them_a_little_apart(seed):
    rng = np.random.default_rng(seed)
    ends = np.cumsum(rng.uniform(0.8, rng.choice([1.2, 3, 20]), 150))

    def run(start):
        """A run that starts within a word misreads it."""
        ticks = np.rint((ends + rng.uniform(-0.1, 0.1, len(ends))) * 10).astype(int)
        at = {
            tick: Word(str(n) if tick > 10 * start + 20 or not start else "?", 1.0)
            for n, tick in enumerate(ticks)
        }
        return (
            Reading(k / 10, Mode.WORDS, word=at.get(k)) for k in range(10 * start, ticks[-1] + 9)
        )

    starts = list(range(0, int(ends[-1]), 60))
    parts = (Part.of(run(a), b) for a, b in zip(starts, [*starts[1:], math.inf], strict=True))
    assert [word.text for word in stitched(parts)] == list(map(str, range(len(ends))))
