from itertools import groupby

import numpy as np
import pytest

from edgesign.avatar import spelling
from edgesign.avatar.hand import skeleton
from edgesign.avatar.shapes import SHAPES
from edgesign.avatar.spelling import Hold, spell, track
from edgesign.errors import InputError
from edgesign.vision.hands import TIPS


def seen(clip):
    return np.concatenate([joints.hands for joints in clip])


def holds(clip, fps=30):
    """The joints and the length in seconds of each stretch in which the hand is still."""
    runs = [list(run) for _, run in groupby(seen(clip), key=np.ndarray.tobytes)]
    return [(run[0], len(run) / fps) for run in runs if len(run) > 2]


def is_shape(points, name):
    expected = skeleton(SHAPES[name][0].pose()).points
    return np.allclose((points - points[0]) / spelling.PALM, expected, atol=1e-4)


def test_letters_and_digits_are_held_in_order():
    held = holds(track("Hello 42"))
    assert all(is_shape(points, name) for (points, _), name in zip(held, "HELLO42", strict=True))


def test_a_doubled_letter_slides_sideways():
    (first, _), (second, _), (third, _) = holds(track("000"))
    for slide in (first[0] - second[0], third[0] - second[0]):
        assert slide[0] > 0.4 * spelling.PALM
        assert slide[1] == pytest.approx(0, abs=1e-6)


def test_the_hand_is_away_before_between_and_after_words():
    runs = [(count, len(list(run))) for count, run in groupby(len(j.hands) for j in track("A  B"))]
    assert [count for count, _ in runs] == [0, 1, 0, 1, 0]
    assert min(runs[2][1], runs[4][1]) >= 0.8 * 30


@pytest.mark.parametrize("fps", [8, 30, 60])
@pytest.mark.parametrize("pace", [1, 4])
def test_timing_follows_the_pace_at_any_frame_rate(fps, pace):
    short, long = (list(track(t, fps=fps, letters_per_second=pace)) for t in ("AB", "ABMNOP"))
    assert [joints.t for joints in long] == [frame / fps for frame in range(len(long))]
    assert long[-1].t - short[-1].t == pytest.approx(4 / pace, abs=1.01 / fps)


def test_shapes_are_held_as_long_as_asked():
    (first, one), (second, three) = holds(track([Hold("thumb_up", 1), Hold("I", 3)]))
    assert is_shape(first, "thumb_up") and is_shape(second, "I")
    assert (one, three) == pytest.approx((1, 3), abs=0.05)


def test_j_dips_and_hooks_back_up():
    tip = seen(track([Hold("J", 2)]))[12:-12, TIPS[4], :2]
    assert tip[:, 1].max() > max(tip[0, 1], tip[-1, 1]) + 0.3 * spelling.PALM
    assert tip[-1, 0] > tip[0, 0] + spelling.PALM


def test_z_is_drawn_the_right_way_round_for_the_signer():
    steps = np.diff(seen(track([Hold("Z", 2)]))[12:-12, TIPS[1], :2], axis=0)
    ways = [way for way, _ in groupby(map(tuple, np.sign(steps.round(5)))) if any(way)]
    assert ways == [(-1, 0), (1, 1), (-1, 0)]


@pytest.mark.parametrize("size", [(320, 240), (240, 240), (180, 320)])
def test_every_shape_stays_in_the_picture_and_the_left_hand_mirrors_it(size):
    shapes = [Hold(name, 0.3) for name in SHAPES]
    right, left = (seen(track(shapes, fps=10, size=size, left=side)) for side in (False, True))
    aspect = size[0] / size[1]
    np.testing.assert_allclose(left * [-1, 1, 1] + [aspect, 0, 0], right, atol=1e-5)
    signing = right[3:-3, :, :2]
    assert ((signing > 0) & (signing < [aspect, 1])).all()


def test_pictures_match_the_track_and_still_frames_are_drawn_once(monkeypatch):
    drawn, draw = [], spelling.draw
    monkeypatch.setattr(spelling, "draw", lambda *given: drawn.append(1) or draw(*given))
    script = [Hold("L", 5)]
    frames = list(spell(script, fps=10, size=(160, 120)))
    assert len(drawn) < 12 < 50 < len(frames)
    wall = frames[0].image
    assert wall.shape == (120, 160, 3) and (frames[-1].image == wall).all()
    assert not np.shares_memory(frames[20].image, frames[21].image)
    for frame, joints in zip(frames, track(script, fps=10, size=(160, 120)), strict=True):
        assert frame.t == joints.t
        for x, y, _ in (joints.hands.reshape(-1, 3) * 120).astype(int):
            assert y >= 120 or (frame.image[y, x] != wall[y, x]).any()


@pytest.mark.parametrize("make", [spell, track])
@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("HI!", {}, "'!'"),
        ("straße", {}, "'ß'"),
        ("", {}, "nothing"),
        (" \n", {}, "nothing"),
        ([], {}, "nothing"),
        ([Hold("wave", 1)], {}, "'wave'"),
        ([Hold("A", -1)], {}, "-1 seconds"),
        ("A", {"fps": 0}, "frame rate"),
        ("A", {"letters_per_second": float("nan")}, "pace"),
        ("A", {"size": (0, 240)}, "side"),
    ],
)
def test_bad_input_is_refused_before_the_first_frame(make, text, options, cause):
    with pytest.raises(InputError, match=cause):
        make(text, **options)
