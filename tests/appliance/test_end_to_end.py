"""The commands, with the real pipeline and the real voice."""

import os
import subprocess
import sys
import time
from contextlib import closing

import cv2
import numpy as np
import pytest

from edgesign.avatar.spelling import Hold, spell, track
from edgesign.capture.frame import Frame
from edgesign.cli.demo import Clip
from edgesign.devices import sound
from tests.devices.doubles import Pty, until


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


def test_a_photo_is_read_as_one_letter(tmp_path):
    frames = list(spell([Hold("L", 1.0)], fps=4))
    cv2.imwrite(str(tmp_path / "l.png"), frames[len(frames) // 2].image)
    assert "Signed: L" in edgesign("run", "--source", tmp_path / "l.png", "--speech", "off")


def test_a_real_video_is_shown_on_a_serial_port_and_spoken(data, tmp_path):
    video = data / "measure/videos/aslearn_spelled/value.mp4"
    with closing(Pty(tmp_path / "port")) as port:
        display = f"serial:{port.link}"
        assert edgesign("run", "--source", video, "--display", display, "--speech", tmp_path) == []
        until(lambda: port.rows()[-1:] == ["Said: VALUE"], timeout=2)
    assert len(list(tmp_path.glob("*.wav"))) == 1


def test_it_runs_unprivileged_from_a_read_only_folder_with_no_home(tmp_path):
    frames = list(track("HELLO"))
    hands = np.full((len(frames), 2, 21, 3), np.nan)
    for slots, frame in zip(hands, frames, strict=True):
        slots[: len(frame.hands)] = frame.hands
    np.savez(tmp_path / "hello.npz", t=[frame.t for frame in frames], hands=hands)
    (tmp_path / "edgesign.toml").write_text('speech.device = "null"')
    tmp_path.chmod(0o555)
    # Without its capabilities root obeys permissions, yet still reaches a Python under /root.
    drop = ["setpriv", "--bounding-set=-all", "--inh-caps=-all"] if os.geteuid() == 0 else []
    options = {"cwd": tmp_path, "env": {"PATH": os.environ["PATH"], "HOME": str(tmp_path / "no")}}
    if subprocess.run([*drop, "test", "!", "-w", "."], check=False, **options).returncode:
        pytest.skip("privileges cannot be dropped here")
    run = ["-m", "edgesign", "run", "--source", "hello.npz", "--config", "edgesign.toml"]
    assert b"Said: HELLO" in subprocess.check_output([*drop, sys.executable, *run], **options)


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
