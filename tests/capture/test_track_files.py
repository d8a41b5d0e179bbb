import numpy as np
import pytest

from edgesign.capture import tracks
from edgesign.capture.files import open_recording
from edgesign.errors import InputError

T = np.arange(4) / 30
HANDS = np.random.default_rng(0).random((4, 2, 21, 3))


def saved(tmp_path, **arrays):
    np.savez_compressed(tmp_path / "track.npz", **arrays)
    return tmp_path / "track.npz"


@pytest.mark.parametrize("dtype", [np.float16, np.float32, ">f8"])
def test_a_track_gives_each_frames_whole_hands_from_time_zero(tmp_path, dtype):
    hands = HANDS.astype(dtype)
    hands[1, 0], hands[2, 0], hands[2, 1, 5], hands[3, 1] = np.nan, np.nan, np.nan, 0
    frames = list(open_recording(saved(tmp_path, t=T + 1.7e9, hands=hands, note="ignored")))
    assert [frame.t for frame in frames] == pytest.approx(T, abs=1e-5)
    assert [len(frame.hands) for frame in frames] == [2, 1, 0, 1]
    assert frames[1].hands.dtype == np.float32
    assert frames[1].hands[0] == pytest.approx(HANDS[1, 1], abs=1e-3)


def test_frames_stamped_alike_count_once(tmp_path):
    frames = open_recording(saved(tmp_path, t=[0, 0.1, 0.1, 0.2], hands=HANDS))
    assert [frame.t for frame in frames] == [0, 0.1, 0.2]


@pytest.mark.parametrize(
    ("arrays", "cause"),
    [
        ({"t": T}, "no array `hands`"),
        ({"hands": HANDS}, "no array `t`"),
        ({"t": T, "hands": HANDS[..., :2]}, r"not \(frames, 2, 21, 3\)"),
        ({"t": T, "hands": 1.0}, r"not \(frames, 2, 21, 3\)"),
        ({"t": T[:3], "hands": HANDS}, "has 4 frames"),
        ({"t": T[:0], "hands": HANDS[:0]}, "no frames"),
        ({"t": T[::-1], "hands": HANDS}, "rising"),
        ({"t": T * 0, "hands": HANDS}, "rising"),
        ({"t": T * np.nan, "hands": HANDS}, "finite"),
        ({"t": T * 1000, "hands": HANDS}, "in seconds"),
        ({"t": T, "hands": HANDS * 480}, "not pixels"),
        ({"t": T.astype(str), "hands": HANDS}, "numbers"),
        ({"t": T.astype(object), "hands": HANDS}, "Python objects"),
    ],
)
def test_a_faulty_track_names_its_fault(tmp_path, arrays, cause):
    with pytest.raises(InputError, match=cause):
        open_recording(saved(tmp_path, **arrays))


def test_a_single_array_is_not_a_track(tmp_path):
    np.save(tmp_path / "hands.npy", HANDS)
    with pytest.raises(InputError, match="one array"):
        open_recording(tmp_path / "hands.npy")


def test_a_track_cut_off_anywhere_is_an_error(tmp_path):
    path = saved(tmp_path, t=T, hands=HANDS)
    content = path.read_bytes()
    for length in range(4, len(content), 97):
        path.write_bytes(content[:length])
        with pytest.raises(InputError, match="cut off"):
            open_recording(path)


def test_a_track_that_unpacks_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(tracks, "MAX_BYTES", 2**20)
    path = saved(tmp_path, t=np.arange(2000) / 30, hands=np.zeros((2000, 2, 21, 3)))
    with pytest.raises(InputError, match="larger than 1 MB"):
        open_recording(path)
