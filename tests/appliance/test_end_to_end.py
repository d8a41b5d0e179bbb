"""The commands, with the real pipeline and the real voice."""

import os
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from edgesign.avatar.spelling import track
from edgesign.capture.frame import Frame
from edgesign.cli.demo import Clip
from edgesign.devices import sound
from tests.devices.doubles import Pty, until

NOBODY = 65534


def edgesign(*arguments, **options):
    command = [sys.executable, "-m", "edgesign", *arguments, "--config", os.devnull]
    result = subprocess.run(
        command, stdin=subprocess.DEVNULL, capture_output=True, text=True, check=False, **options
    )
    assert result.returncode == 0, result.stderr
    return result.stdout.splitlines()


def test_the_demo_goes_from_pixels_to_speech(tmp_path):
    lines = edgesign("demo", "--speech", tmp_path)
    assert [line for line in lines if line.startswith("Said")] == ["Said: HELLO", "Said: WORLD"]
    assert "Letters: HEL" in lines
    assert [sound.duration_s(wav.read_bytes()) > 0.3 for wav in tmp_path.iterdir()] == [True] * 2


def test_a_real_video_is_shown_on_a_serial_port_and_spoken(data, tmp_path):
    video = data / "measure/videos/aslearn_spelled/value.mp4"
    with closing(Pty(tmp_path / "port")) as port:
        display = f"serial:{port.link}"
        assert edgesign("run", "--source", video, "--display", display, "--speech", tmp_path) == []
        until(lambda: port.rows()[-1:] == ["Said: VALUE"], timeout=2)
    assert len(list(tmp_path.glob("*.wav"))) == 1


def test_it_runs_unprivileged_from_a_read_only_folder_with_no_home():
    frames = list(track("HELLO"))
    hands = np.full((len(frames), 2, 21, 3), np.nan)
    for slots, frame in zip(hands, frames, strict=True):
        slots[: len(frame.hands)] = frame.hands
    user = {"user": NOBODY, "group": NOBODY, "extra_groups": []} if os.geteuid() == 0 else {}
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        np.savez(folder / "hello.npz", t=[frame.t for frame in frames], hands=hands)
        (folder / "hello.npz").chmod(0o444)
        folder.chmod(0o555)
        environment = {"PATH": os.environ["PATH"], "HOME": "/nonexistent"}
        options = {"cwd": folder, "env": environment, **user}
        try:
            subprocess.run([sys.executable, "-c", "import edgesign"], check=True, **options)
        except (OSError, subprocess.CalledProcessError):
            pytest.skip("this installation is out of an unprivileged user's reach")
        command = [sys.executable, "-m", "edgesign", "run", "--source", "hello.npz"]
        result = subprocess.run(command, capture_output=True, text=True, check=True, **options)
    assert "Saying: HELLO" in result.stdout or "Not said: HELLO" in result.stdout


def test_a_paced_clip_keeps_its_own_time_and_does_not_rush_after_a_delay(monkeypatch):
    now = [100.0]
    monkeypatch.setattr(time, "monotonic", lambda: now[0])
    monkeypatch.setattr(time, "sleep", lambda seconds: now.__setitem__(0, now[0] + seconds))
    clip, times = Clip(iter(Frame(t, None) for t in (0, 1, 2, 3)), paced=True), []
    for work_s in (0.25, 5, 0.25, 0.25):
        clip.next_frame(0)
        times.append(now[0])
        now[0] += work_s
    assert times == [100, 101, 106, 107]
