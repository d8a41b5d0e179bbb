import os
import shutil
import subprocess

import numpy as np
import pytest

from edgesign.capture.files import open_recording
from edgesign.capture.sources import open_source
from edgesign.errors import InputError

pytestmark = pytest.mark.skipif(not shutil.which("ffmpeg"), reason="ffmpeg makes the videos")

# Blue, with a red top left quarter.
CARD = "color=blue:96x64:r=20:d=1.5,drawbox=w=48:h=32:c=red:t=fill,noise=alls=12:allf=t"


def ffmpeg(*arguments):
    subprocess.run(["ffmpeg", "-nostdin", "-v", "error", "-y", *arguments], check=True)


def red_corner(image):
    corners = {"top left": (8, 8), "top right": (8, -8), "bottom left": (-8, 8)}
    corners["bottom right"] = (-8, -8)
    return [name for name, at in corners.items() if image[at].argmax() == 2]


@pytest.fixture(scope="module")
def videos(tmp_path_factory):
    folder = tmp_path_factory.mktemp("videos")
    kinds = {
        "plain.mp4": ["-g", "5"],
        "streaming.mp4": ["-movflags", "faststart"],
        "fragments.mp4": ["-movflags", "frag_keyframe+empty_moov", "-g", "5"],
        "a.mov": ["-pix_fmt", "yuv420p10le"],
        "a.mkv": [],
        "a.webm": ["-c:v", "libvpx"],
        "browser.webm": ["-c:v", "libvpx", "-live", "1"],
        "a.avi": ["-c:v", "mjpeg"],
        "a.ts": [],
        "camcorder.m2ts": [],
        "a.gif": [],
        "raw.h264": [],
        "raw.mjpeg": [],
        "uneven.mp4": ["-vf", "select='lt(n,10)+not(mod(n,4))'", "-vsync", "vfr"],
        "narrow-pixels.mp4": ["-vf", "scale=48:64,setsar=2"],
        "large.mp4": ["-vf", "scale=3000:2000", "-frames:v", "1", "-preset", "ultrafast"],
    }
    outputs = (part for name, options in kinds.items() for part in (*options, folder / name))
    ffmpeg("-f", "lavfi", "-i", CARD, *outputs)
    return folder


@pytest.mark.parametrize(
    "name",
    [
        "plain.mp4",
        "fragments.mp4",
        "a.mov",
        "a.mkv",
        "a.webm",
        "browser.webm",
        "a.avi",
        "a.ts",
        "camcorder.m2ts",
        "a.gif",
        "narrow-pixels.mp4",
    ],
)
def test_a_video_gives_blue_green_red_at_its_own_times(videos, tmp_path, capfd, name):
    frames = list(open_recording(shutil.copy(videos / name, tmp_path / "mislabelled.jpg")))
    assert [frame.t for frame in frames] == pytest.approx(np.arange(30) / 20, abs=0.002)
    assert frames[-1].image.shape == (64, 96, 3)
    assert red_corner(frames[-1].image) == ["top left"]
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize("name", ["raw.h264", "raw.mjpeg"])
def test_a_stream_with_no_timestamps_gets_rising_ones(videos, name):
    steps = np.diff([frame.t for frame in open_recording(videos / name)])
    assert len(steps) == 29
    assert ((steps > 0.03) & (steps < 0.06)).all()


def test_a_variable_rate_keeps_its_timestamps(videos):
    kept = [n / 20 for n in range(30) if n < 10 or n % 4 == 0]
    assert [frame.t for frame in open_recording(videos / "uneven.mp4")] == pytest.approx(kept)


def test_time_rises_through_joined_recordings(videos, tmp_path):
    (tmp_path / "joined.ts").write_bytes((videos / "a.ts").read_bytes() * 2)
    times = [frame.t for frame in open_recording(tmp_path / "joined.ts")]
    assert np.diff(times) == pytest.approx([0.05] * 59, abs=0.002)


@pytest.mark.parametrize(
    ("matrix", "shape", "corner"),
    [
        ((0, 1, 0, -1, 0), (96, 64, 3), "top right"),
        ((-1, 0, 0, 0, -1), (64, 96, 3), "bottom right"),
        ((0, -1, 0, 1, 0), (96, 64, 3), "bottom left"),
    ],
)
def test_a_phone_held_any_way_up_gives_upright_frames(videos, tmp_path, matrix, shape, corner):
    content = bytearray((videos / "plain.mp4").read_bytes())
    start = content.rindex(b"tkhd") + 44
    content[start : start + 20] = (np.array(matrix) << 16).astype(">i4").tobytes()
    (tmp_path / "phone.mp4").write_bytes(content)
    image = next(open_recording(tmp_path / "phone.mp4")).image
    assert (image.shape, red_corner(image)) == (shape, [corner])


def test_large_frames_are_shrunk(videos):
    assert next(open_recording(videos / "large.mp4")).image.shape == (853, 1280, 3)


@pytest.mark.parametrize(
    "name",
    [b"caf\xe9.mp4", "手.mp4", "100%d.mp4", "-i", "12:30.mp4", "concat:a|b", "data:x", "a\nb", "0"],
)
def test_any_name_is_just_a_name(videos, tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    shutil.copy(videos / "plain.mp4", os.fsdecode(name))
    assert len(list(open_recording(os.fsdecode(name)))) == 30


@pytest.mark.parametrize(
    "playlist",
    [
        "ffconcat version 1.0\nfile a.ts\n",
        "#EXTM3U\n#EXT-X-TARGETDURATION:2\n#EXTINF:1.5,\na.ts\n#EXT-X-ENDLIST\n",
    ],
)
def test_a_playlist_is_not_followed(videos, monkeypatch, playlist):
    monkeypatch.chdir(videos)
    (videos / "list.mp4").write_text(playlist)
    with pytest.raises(InputError, match="not a photo, video or track"):
        open_recording("list.mp4")


@pytest.mark.parametrize("name", ["plain.mp4", "streaming.mp4", "fragments.mp4", "a.mkv", "a.avi"])
@pytest.mark.parametrize("share", [0.1, 0.7, 0.9])
def test_a_cut_off_video_is_refused_before_any_frame(videos, tmp_path, capfd, name, share):
    content = (videos / name).read_bytes()
    (tmp_path / name).write_bytes(content[: int(len(content) * share)])
    with pytest.raises(InputError, match="cut off"):
        open_recording(tmp_path / name)
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize("lost", [0.15, 0.6])
def test_damage_in_the_middle_is_not_taken_for_the_end(videos, tmp_path, capfd, lost):
    content = bytearray((videos / "plain.mp4").read_bytes())
    pictures = content.rindex(b"moov")
    start, length = pictures // 5, int(pictures * lost)
    content[start : start + length] = bytes(length)
    (tmp_path / "holed.mp4").write_bytes(content)
    with pytest.raises(InputError, match="damaged after"):
        list(open_recording(tmp_path / "holed.mp4"))
    assert capfd.readouterr().err == ""


def test_a_trimmed_video_with_a_phones_own_trailer_is_whole(videos, tmp_path):
    ffmpeg("-ss", "0.6", "-i", videos / "plain.mp4", "-c", "copy", tmp_path / "trimmed.mp4")
    with (tmp_path / "trimmed.mp4").open("ab") as file:
        file.write(b"\xff\xff\xff\x00SEFH and more")
    assert len(list(open_recording(tmp_path / "trimmed.mp4"))) == 18


def test_sound_alone_is_not_a_video(tmp_path):
    ffmpeg("-f", "lavfi", "-i", "sine=d=0.2", tmp_path / "sound.mp4")
    with pytest.raises(InputError, match="not a photo, video or track"):
        open_recording(tmp_path / "sound.mp4")


def test_a_file_is_a_source_that_ends(videos):
    source = open_source(str(videos / "plain.mp4"))
    assert (source.live, source.fault) == (False, None)
    assert [source.next_frame(0).t for _ in range(30)][-1] == pytest.approx(1.45)
    with pytest.raises(EOFError):
        source.next_frame(0)
    source.close()
