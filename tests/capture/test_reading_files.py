"""`edgesign.read` and `edgesign read`, on rendered hands."""

import json
import os
import shutil
import subprocess
import sys

import cv2
import numpy as np
import pytest
from PIL import Image

import edgesign
from edgesign.avatar.spelling import Hold, spell, track
from edgesign.capture.files import open_recording
from edgesign.cli import main
from edgesign.recognition.reading import Action, Reading, Word
from edgesign.transcription import reader


def save_track(path, frames):
    frames = list(frames)
    hands = np.full((len(frames), 2, 21, 3), np.nan)
    for slots, frame in zip(hands, frames, strict=True):
        slots[: len(frame.hands)] = frame.hands
    np.savez(path, t=[frame.t for frame in frames], hands=hands)
    return path


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("signs")
    cv2.imwrite(str(folder / "v.png"), list(spell([Hold("V", 1.0)], fps=5))[4].image)
    cv2.imwrite(str(folder / "wall.png"), np.full((48, 64, 3), 150, np.uint8))
    video = cv2.VideoWriter(str(folder / "by.mp4"), cv2.VideoWriter_fourcc(*"mp4v"), 10, (320, 240))
    for frame in spell("BY", fps=10):
        video.write(frame.image)
    video.release()
    save_track(folder / "words.npz", track("BIG WAVE"))
    (folder / "empty.mp4").touch()
    return folder


@pytest.fixture
def command(files, capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(files)
    monkeypatch.setenv("EDGESIGN_HOME", str(tmp_path))

    def run(*arguments):
        status = main(["read", *map(str, arguments)])
        return status, capsys.readouterr().out.splitlines()

    return run


def test_json_has_a_line_for_each_file_and_a_bad_one_spoils_no_other(command):
    names = ["./v.png", "empty.mp4", "by.mp4", "words.npz", "wall.png"]
    status, lines = command("--json", *names)
    photo, empty, video, words, wall = results = [json.loads(line) for line in lines]
    assert status == 1
    assert [result["file"] for result in results] == names
    assert empty == {"file": "empty.mp4", "error": "empty.mp4: the file is empty"}
    assert [result["text"] for result in (photo, video, words)] == ["V", "BY", "BIG WAVE"]
    assert set(video) == set(words) == {"file", "text", "confidence", "alternatives"}
    assert 0 < words["confidence"] <= 1
    assert [set(tip) for tip in photo["fingertips"]] == [{"finger", "x", "y"}] * 2
    assert [tip["finger"] for tip in photo["fingertips"]] == ["index", "middle"]
    assert wall == {
        "file": "wall.png",
        "text": "",
        "confidence": 0,
        "alternatives": [],
        "fingertips": [],
    }


def test_plain_output_names_the_files_only_if_there_are_several(command):
    assert command("v.png") == (0, ["V"])
    assert command("v.png", "words.npz") == (0, ["v.png: V", "words.npz: BIG WAVE"])


def test_the_mode_comes_from_the_flag_or_else_the_settings(command, tmp_path):
    (tmp_path / "edgesign.toml").write_text('mode = "digits"')
    assert command("v.png") == (0, ["2"])
    assert command("v.png", "--mode", "letters") == (0, ["V"])
    assert command("v.png", "--mode", "runes") == (1, [])
    with pytest.raises(edgesign.InputError, match="letters, digits"):
        edgesign.Reader(mode="runes")


def test_a_name_that_is_not_utf_8_survives_json_and_drawing(command, files, tmp_path):
    name = str(shutil.copy(files / "v.png", tmp_path / os.fsdecode(b"caf\xe9 100%d.png")))
    status, (line,) = command("--json", "--annotate", tmp_path / os.fsdecode(b"\xff"), name)
    assert (status, json.loads(line)["file"]) == (0, name)
    assert len(list((tmp_path / os.fsdecode(b"\xff")).iterdir())) == 1


def test_fingertips_are_in_the_pixels_of_the_upright_original(files, tmp_path):
    large = Image.open(files / "v.png").resize((3200, 2400)).rotate(90, expand=True)
    large.getexif()[0x0112] = 6
    large.save(tmp_path / "phone.jpg", exif=large.getexif())
    small, phone = (edgesign.read(p).fingertips for p in (files / "v.png", tmp_path / "phone.jpg"))
    assert len(small) == 2
    for near, far in zip(small, phone, strict=True):
        assert (far.x / 10, far.y / 10) == pytest.approx((near.x, near.y), abs=6)


def test_no_file_affects_the_next(files):
    shared = edgesign.Reader()
    first = shared.read(files / "by.mp4")
    shared.read(files / "words.npz")
    shared.read(files / "v.png")
    assert shared.read(files / "by.mp4") == first


def test_drawings_replace_nothing_and_keep_a_videos_pace(command, files, tmp_path):
    inputs = [shutil.copy(files / name, tmp_path) for name in ("v.png", "by.mp4", "words.npz")]
    assert command("--annotate", tmp_path, *inputs, "v.png")[0] == 0
    made = {path.name for path in tmp_path.iterdir()} - {"v.png", "by.mp4", "words.npz"}
    assert made == {"v-2.png", "v-3.png", "by-2.mp4"}
    for name in ("v.png", "by.mp4"):
        assert (tmp_path / name).read_bytes() == (files / name).read_bytes()
    original, drawn = (list(open_recording(tmp_path / name)) for name in ("by.mp4", "by-2.mp4"))
    assert [frame.t for frame in drawn] == pytest.approx([frame.t for frame in original])
    fingertip_yellow = (cv2.imread(str(tmp_path / "v-2.png")) == (0, 215, 255)).all(axis=2)
    assert fingertip_yellow.any()


def test_a_folder_that_cannot_take_drawings_is_an_error(files):
    with pytest.raises(edgesign.EdgesignError, match="Cannot write drawings"):
        edgesign.read(files / "v.png", annotate=files / "v.png")


class Scripted:
    """A pipeline in which the first frame ends a word with the gesture that deletes one."""

    def __init__(self, mode, words, knowledge=None):
        self.mode, self.frames = mode, 0

    def read(self, frame):
        self.frames += 1
        if self.frames > 1:
            return Reading(frame.t, self.mode)
        return Reading(frame.t, self.mode, word=Word("MY", 0.9, ("NY",)), action=Action.DELETE)

    def finish(self):
        return Reading(0, self.mode, word=Word("CAT", 0.5, ("COT", "CAN")))


def test_gestures_are_ignored_and_alternatives_change_the_most_doubtful_word(files, monkeypatch):
    monkeypatch.setattr(reader, "Pipeline", Scripted)
    result = edgesign.read(files / "words.npz")
    assert result == edgesign.Result("MY CAT", 0.45, ("MY COT", "MY CAN", "NY CAT"))


def test_importing_the_package_and_asking_for_help_load_no_numpy():
    program = "import sys, edgesign.cli.read; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0
