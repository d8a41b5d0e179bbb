"""``edgesign show``, and the reader's check on the avatar's spelling."""

import av
import pytest
from rapidfuzz.distance import Levenshtein

from edgesign.avatar import performance as performances
from edgesign.avatar import video
from edgesign.avatar.performance import Performance
from edgesign.cli import main
from edgesign.recognition.taught.store import Store
from tests.avatar.test_avatar_taught import taught
from tools.avatar_readback import read_back


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("EDGESIGN_HOME", str(tmp_path / "home"))
    monkeypatch.setattr(performances, "SIZE", (96, 72))
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")
    return tmp_path / "work"


def seconds_of(path):
    with path.open("rb") as file, av.open(file) as container:
        stream = container.streams.video[0]
        assert (stream.codec_context.name, stream.codec_context.pix_fmt) == ("h264", "yuv420p")
        return len(list(container.decode(stream))) / stream.average_rate


def test_it_replaces_a_file_with_a_video_that_phones_play(folder):
    path = folder / "pipe:1 %d \u00e9.MP4"
    path.write_text("old")
    path.chmod(0o600)
    assert main(["show", "thank", "you", "--speed", "2", "--out", path.name]) == 0
    assert seconds_of(path) == pytest.approx(Performance("thank you").seconds / 2, abs=0.05)
    assert list(folder.iterdir()) == [path] and path.stat().st_mode & 0o777 == 0o600


def test_with_no_name_it_takes_a_free_one(folder, capsys):
    (folder / "avatar.mp4").write_text("mine")
    assert main(["show", "yes"]) == 0
    assert capsys.readouterr().out == "avatar-2.mp4\n"
    assert (folder / "avatar.mp4").read_text() == "mine" and seconds_of(folder / "avatar-2.mp4") > 1


def test_it_uses_the_taught_signs(folder):
    Store().add([taught("Wolverhampton")])
    assert main(["show", "Wolverhampton"]) == 0
    assert seconds_of(folder / "avatar.mp4") < 3 < Performance("Wolverhampton").seconds


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["", "--out", "old.mp4"], "nothing to sign"),
        (["hi", "--out", "notes.txt"], "must end in .mp4"),
        (["hi", "--out", "missing/a.mp4"], "No such file"),
        (["hi", "--out", "old.mp4/a.mp4"], "Not a directory"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(folder, capsys, arguments, cause):
    (folder / "old.mp4").write_text("old")
    assert main(["show", *arguments]) == 1
    assert cause in capsys.readouterr().err
    assert [path.read_text() for path in folder.iterdir()] == ["old"]


@pytest.mark.parametrize("trouble", [KeyboardInterrupt(), OSError(28, "No space left")])
def test_a_video_cut_short_leaves_the_old_one(folder, trouble):
    def failing(frames):
        yield from frames[:5]
        raise trouble

    (folder / "old.mp4").write_text("old")
    with pytest.raises((KeyboardInterrupt, video.VideoError)):
        video.write(Performance("hello"), folder / "old.mp4", (96, 72), failing)
    assert [path.read_text() for path in folder.iterdir()] == ["old"]


def test_the_reader_gets_the_spelling_back():
    ((text, result),) = read_back(["JAZZ MOUNTS"], "letters", size=(480, 360))
    assert Levenshtein.distance(text, result.text) <= 0.15 * len(text)
