"""The pipeline on the jointed hand's movement, as track files hold it."""

import numpy as np
import pytest

from edgesign.avatar.movement import Hold
from edgesign.avatar.spelling import track
from edgesign.capture.frame import Joints
from edgesign.pipeline import Pipeline
from edgesign.recognition.reading import Action, Mode
from edgesign.recognition.speller import LONGEST_WORD
from tools.scoring import readings, words_of


def read(frames, mode=Mode.LETTERS):
    return readings(Pipeline(mode), frames)


def text(frames, mode=Mode.LETTERS):
    return " ".join(word.text for word in words_of(read(frames, mode)))


def actions(frames, mode=Mode.LETTERS):
    return [reading.action for reading in read(frames, mode) if reading.action]


def changed(frames, change):
    return [Joints(frame.t, change(frame.t, frame.hands)) for frame in frames]


def held(shape, seconds=1.0):
    """The joints of a raised hand."""
    frames = [frame for frame in track([Hold(shape, seconds)]) if len(frame.hands)]
    return frames[len(frames) // 2].hands


@pytest.mark.parametrize("left", [False, True])
@pytest.mark.parametrize("fps", [8, 30, 60])
def test_every_letter_is_read_with_either_hand_at_any_frame_rate(fps, left):
    pangram = "JUDGE MY VOW SPHINX OF BLACK QUARTZ"
    assert text(track(pangram, fps=fps, left=left)) == pangram


@pytest.mark.parametrize("pace", [0.5, 1, 3])
def test_any_pace_will_do(pace):
    assert text(track("HELLO WORLD", letters_per_second=pace)) == "HELLO WORLD"


def test_a_mirror_changes_nothing():
    frames = list(track("JAZ BUNNY", letters_per_second=3))
    plain, mirrored = (
        words_of(read(f)) for f in (frames, changed(frames, lambda t, h: h * (-1, 1, 1)))
    )
    assert [word.text for word in mirrored] == [word.text for word in plain]
    assert [w.confidence for w in mirrored] == pytest.approx(
        [w.confidence for w in plain], abs=0.02
    )


def test_numbers_keep_every_digit():
    assert text(track("0123456789 2007", letters_per_second=1.2), Mode.DIGITS) == "0123456789 2007"


@pytest.mark.parametrize("letter", "AILDX")
def test_a_shaky_three_second_hold_is_one_letter(letter):
    rng = np.random.default_rng(0)

    def shaken(t, hands):
        return hands + rng.normal(0, 0.002, hands.shape) + 0.006 * np.sin([40 * t, 31 * t, 0])

    assert text(changed(track([Hold(letter, 3)]), shaken)) == letter


@pytest.mark.parametrize("lost_at", np.arange(0.8, 3.2, 0.3))
def test_losing_a_few_frames_neither_doubles_a_letter_nor_ends_the_word(lost_at):
    frames = track("CAB", letters_per_second=1)
    assert text(changed(frames, lambda t, h: h[: not lost_at < t < lost_at + 0.17])) == "CAB"


@pytest.mark.parametrize("seed", range(6))
def test_the_signing_hand_wins_over_hands_that_come_go_and_swap(seed):
    rng = np.random.default_rng(seed)
    others = [held(s) + at for s, at in (("rest", (-0.7, 0.35, 0)), ("S", (0.8, 0.45, 0)))]
    spans = np.sort(rng.uniform(0, 5, (2, 2)))

    def crowded(t, hands):
        extra = [o for o, (a, b) in zip(others, spans, strict=True) if a < t < b and len(hands)]
        return rng.permutation(np.concatenate([hands, *extra]))

    assert text(changed(track("WORLD"), crowded)) == "WORLD"


def test_letters_show_as_they_are_signed():
    shown = [reading.spelling for reading in read(track("CAB"))]
    assert [s for s in dict.fromkeys(shown) if s] == ["C", "CA", "CAB"]


def test_a_pause_ends_the_word_and_the_held_letter_is_not_read_again():
    found = read(track([Hold("H", 0.4), Hold("I", 6)]))
    (ending,) = [reading for reading in found if reading.word]
    assert ending.word.text == "HI"
    assert ending.hand_seen
    assert ending.t < 5


def test_a_hand_that_drops_but_stays_in_view_ends_the_word():
    frames = [frame for frame in track([Hold("H", 0.5), Hold("A", 5)]) if frame.t < 5]
    found = read(changed(frames, lambda t, h: h + np.array([0, np.clip(2 * (t - 2.2), 0, 1), 0])))
    (ending,) = [reading for reading in found if reading.word]
    assert ending.word.text == "HA"
    assert ending.t < 3.6


def test_a_long_gap_between_frames_ends_the_word():
    first = [frame for frame in track([Hold("B", 3)]) if frame.t < 2]
    later = [Joints(frame.t + 1e6, frame.hands) for frame in track("C")]
    assert text(first + later) == "B C"


def test_a_word_that_never_ends_is_cut():
    words = text(track("BY" * 40, fps=20, letters_per_second=3)).split()
    assert [len(word) for word in words] == [LONGEST_WORD, 80 - LONGEST_WORD]


@pytest.mark.parametrize("points", [np.zeros((1, 21, 3)), np.full((1, 21, 3), 0.5)])
def test_a_hand_with_no_size_spells_nothing(points):
    assert text(Joints(frame / 20, points) for frame in range(40)) == ""


@pytest.mark.parametrize("left", [False, True])
@pytest.mark.parametrize(
    ("shape", "action"),
    [
        ("thumb_down", Action.DELETE),
        ("thumb_up", Action.CONFIRM),
        ("horns", Action.NEXT),
        ("horns_side", Action.REPEAT),
        ("horns_down", Action.MODE),
    ],
)
def test_a_gesture_acts_once_and_spells_nothing(shape, action, left):
    found = read(track([Hold("B", 0.6), Hold("Y", 0.6), Hold(shape, 1.0)], left=left))
    assert [reading.action for reading in found if reading.action] == [action]
    assert [word.text for word in words_of(found)] == ["BY"]
    assert {reading.mode for reading in found} == {Mode.LETTERS}


def test_delete_repeats_while_it_is_held():
    assert actions(track([Hold("thumb_down", 3)])) == [Action.DELETE] * 3


@pytest.mark.parametrize("mode", [Mode.LETTERS, Mode.DIGITS])
def test_a_sweep_with_the_fingers_down_clears_but_a_wave_does_not(mode):
    def side_to_side(t, hands):
        return hands + np.array([0.15 * np.sin(11 * t), 0, 0])

    upright = [Joints(frame / 20, held("open")) for frame in range(50)]
    hanging = changed(upright, lambda t, hands: (1, 1, 0) + hands * (-1, -1, 1))
    assert actions(changed(hanging, side_to_side), mode) == [Action.CLEAR]
    assert actions(hanging, mode) == []
    assert actions(changed(upright, side_to_side), mode) == []


def test_no_gesture_fires_in_spelling_however_slow():
    assert actions(track("ABCDEFGHIJKLMNOPQRSTUVWXYZ", fps=10, letters_per_second=0.6)) == []
    assert actions(track("01234555556789", fps=10), Mode.DIGITS) == []


@pytest.mark.parametrize(("frames", "expected"), [(1, ""), (2, ""), (6, "L")])
def test_a_glimpse_of_a_hand_spells_nothing(frames, expected):
    hand = held("L")
    found = read(Joints(n / 10, hand if 5 <= n < 5 + frames else hand[:0]) for n in range(25))
    assert "".join({reading.spelling for reading in found}) == expected
    assert "".join(word.text for word in words_of(found)) == expected
