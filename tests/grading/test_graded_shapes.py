"""Still letters and digits: what passes, and what the hints say."""

import itertools
from dataclasses import replace

import cv2
import numpy as np
import pytest
from learner import as_file, as_photo, grader, hand, held, live, picture, pipeline, spelled

from edgesign.avatar.hand import skeleton
from edgesign.avatar.shapes import FIST, SHAPES, THUMB_OUT
from edgesign.capture.frame import Joints
from edgesign.tutor.grading.alignment import centred, distances, laid_over, warped
from edgesign.tutor.grading.alphabet import LOOK_ALIKES, TWINS
from edgesign.tutor.grading.footage import footage_from
from edgesign.tutor.grading.forms import forms_of
from edgesign.vision.hands import FINGERS
from tools import degrade, variety

STILL = "ABCDEFGHIKLMNOPQRSTUVWXY0123456789"


def glance(name, points):
    return as_file(name, held(points, seconds=0.05))


@pytest.mark.parametrize("shape", STILL)
def test_every_accepted_form_passes_with_either_hand(shape):
    for form in range(len(SHAPES[shape])):
        made = hand(shape, y=0.55, form=form)
        for each in (made, made.mirrored(0.67)):
            assert glance(shape, each).verdict == "right", form


@pytest.mark.parametrize(
    ("made", "target", "hint", "finger"),
    [
        ("U", "R", "Cross your middle finger over your index", "middle"),
        ("R", "U", "side by side", "index"),
        ("A", "S", "thumb in front of", "thumb"),
        ("S", "A", "side of your index", "thumb"),
        ("N", "M", "under three fingers", "thumb"),
        ("T", "N", "under two fingers", "thumb"),
        ("D", "X", "index finger into a hook", "index"),
        ("X", "D", "Straighten your index finger", "index"),
        ("G", "H", "Straighten your middle finger", "middle"),
        ("I", "Y", "thumb out", "thumb"),
        ("V", "K", "thumb between", "thumb"),
        ("U", "H", "sideways", "index"),
        ("K", "P", "points down", "middle"),
        ("V", "W", "Straighten your ring finger", "ring"),
        ("4", "B", "fingers together", "index"),
        ("B", "4", "Spread your fingers", "index"),
        ("U", "2", "Spread your index and middle", "index"),
        ("L", "1", "thumb in front of", "thumb"),
    ],
)
def test_the_first_hint_names_the_fix(made, target, hint, finger):
    grade = glance(target, hand(made))
    assert grade.verdict == "wrong"
    assert hint in grade.hints[0]
    assert grade.fingers[0] == finger
    assert grade.read_as in (made, "")


@pytest.mark.parametrize(("digit", "letter"), TWINS.items())
def test_twins_across_the_alphabets_pass_for_each_other(digit, letter):
    assert glance(digit, hand(letter)).verdict == glance(letter, hand(digit)).verdict == "right"


def test_a_shape_that_is_no_letter_does_not_pass_for_the_nearest():
    usual = SHAPES["B"][0]
    one_down = skeleton(replace(usual, bends=(*usual.bends[:2], FIST, usual.bends[3])).pose())
    assert glance("B", one_down.placed((0.6, 0.7), 0.2)).hints[0] == "Straighten your ring finger"
    love = skeleton(replace(SHAPES["horns"][0], thumb=THUMB_OUT).pose()).placed((0.6, 0.7), 0.2)
    assert glance("Y", love).fingers == ("index",)
    assert glance("L", love).fingers == ("little",)


def test_a_grade_is_the_same_in_a_mirror_at_any_size_and_every_refusal_has_a_hint():
    rng = np.random.default_rng(0)
    for made, target in rng.choice(list(STILL), (150, 2)):
        points = variety.joints(made, rng) - [0.5, 0.7, 0]
        grade = glance(target, points + np.array([0.7, 0.5, 0]))
        other = glance(target, points * [-1, 1, 1] * rng.uniform(0.4, 0.9) + [0.5, 0.6, 0])
        assert (grade.verdict, grade.hints[:1]) == (other.verdict, other.hints[:1])
        assert bool(grade.hints) == (grade.verdict != "right")
        assert all(hint.isascii() and len(hint) <= 70 for hint in grade.hints)
        assert set(grade.fingers) <= set(FINGERS)


def test_varied_hands_pass_for_their_own_letter_and_not_for_its_look_alike():
    rng = np.random.default_rng(1)
    pairs = [*LOOK_ALIKES, *(pair[::-1] for pair in LOOK_ALIKES)] * 4
    hands = [(variety.joints(made, rng), made, other) for made, other in map(tuple, pairs)]
    assert np.mean([glance(made, p).verdict == "right" for p, made, _ in hands]) > 0.9
    assert np.mean([glance(other, p).verdict == "right" for p, _, other in hands]) < 0.1


def test_fingers_are_compared_alike_however_the_hand_is_turned():
    rng = np.random.default_rng(2)
    for shape in "ARWCK":
        model = centred(hand(shape).points)
        turn = np.linalg.qr(rng.normal(size=(3, 3)))[0]
        assert np.allclose(laid_over(centred(3 * model @ turn + 5), model), model, atol=1e-6)
        faults = [list(forms_of("V").faults(each))[:-1] for each in (model, model @ turn)]
        assert np.allclose(*([fault.size for fault in each] for each in faults), atol=1e-6)


def test_warping_finds_the_cheapest_path():
    rng = np.random.default_rng(3)
    for shape in rng.integers(1, 9, (30, 2)):
        costs = rng.random(shape)
        best = {(-1, -1): 0.0}
        for i, j in itertools.product(*map(range, shape)):
            before = (best.get(at, np.inf) for at in ((i - 1, j), (i, j - 1), (i - 1, j - 1)))
            best[i, j] = costs[i, j] + min(before)
        assert costs[warped(costs)].sum() == pytest.approx(best[i, j])
    path = rng.random((6, 2))
    costs = distances(path, path[[0, 0, 1, 2, 2, 2, 3, 4, 5]])
    assert costs[warped(costs)].sum() == 0


def test_a_run_through_many_letters_passes_for_none_of_them():
    steps = spelled("BLWYC")
    for letter in "BLWYC":
        assert as_file(letter, steps).hints == ("Make just the one sign, and hold it",)
    assert live("C", spelled("BLWY")[:-25] + held(hand("C"), seconds=3))[0].verdict == "wrong"


def test_a_held_letter_passes_between_its_rise_and_its_drop():
    grade = as_file("W", spelled("W", letters_per_second=0.7))
    assert grade.verdict == "right"
    assert grade.track.t[0] == 0 and grade.track.hands.shape[1:] == (2, 21, 3)


@pytest.mark.parametrize(("fps", "frames"), [(2, 4), (8, 8), (60, 60), (30, 4)])
def test_the_frame_rate_and_a_very_short_file_change_nothing(fps, frames):
    steps = [Joints(n / fps, held(hand("W"))[0]) for n in range(frames)]
    footage = footage_from(steps, pipeline("letters"))
    grades = [grader().grade_footage(grader().target(name), footage) for name in "WV"]
    assert [grade.verdict for grade in grades] == ["right", "wrong"]


def test_live_a_right_shape_ends_at_once_and_a_wrong_one_leaves_time_to_mend_it():
    right, soon = live("R", held(hand("R"), seconds=4))
    wrong, later = live("R", held(hand("U"), seconds=4))
    mended, _ = live("R", held(hand("U")) + held(hand("R"), seconds=4))
    assert (right.verdict, wrong.verdict, mended.verdict) == ("right", "wrong", "right")
    assert soon < 1 < later < 2.5
    assert wrong.read_as == "U"


def test_live_dropping_the_hand_ends_the_attempt():
    grade, t = live("R", held(hand("U"), seconds=0.6) + held(seconds=3))
    assert (grade.verdict, t < 1.6) == ("wrong", True)


def test_live_an_empty_room_or_a_resting_hand_times_out_unseen():
    assert live("A", held(seconds=5)) == (None, None)
    assert live("A", held(seconds=13))[0].verdict == "unseen"
    lying = skeleton(replace(SHAPES["rest"][0].pose(), wrist=np.array([170, 40, 90])))
    assert live("A", held(lying.placed((0.5, 0.7), 0.2), seconds=16))[0].verdict == "unseen"


def test_an_attempt_keeps_its_grade():
    attempt = grader().attempt(grader().target("A"))
    assert attempt.finish() is attempt.finish()
    assert attempt.finish().verdict == "unseen"


def test_a_photo_is_graded():
    assert as_photo("V", picture(hand("V", y=0.85, palm=0.3))).verdict == "right"
    assert as_photo("V", picture(hand("W", y=0.85, palm=0.3))).fingers == ("ring",)


@pytest.mark.parametrize(
    ("spoil", "advice"),
    [
        (lambda image: 0 * image + 128, "No hand"),
        (lambda image: degrade.dimmed(image, np.random.default_rng(0), 0.03), "Too dark"),
        (lambda image: image[85:].copy(), "whole hand|No hand"),
        (lambda image: image[:, :185].copy(), "whole hand|No hand"),
        (lambda image: cv2.GaussianBlur(image, (0, 0), 6), "blurred|No hand"),
        (lambda image: cv2.resize(image, (44, 33), interpolation=cv2.INTER_AREA), "closer|No hand"),
    ],
)
def test_what_could_not_be_seen_is_never_wrong(spoil, advice):
    grade = as_photo("A", spoil(picture(hand("5", y=0.85, palm=0.3))))
    assert grade.verdict == "unseen"
    assert any(words in grade.hints[0] for words in advice.split("|"))


def test_a_hand_that_never_keeps_still_is_told_to():
    places = 0.7 + 0.5j + 0.11 * np.exp(0.6j * np.arange(40))
    steps = [held(hand("A", at.real, at.imag, 0.12))[0] for at in places]
    assert as_file("A", steps).hints == ("Hold your hand still for a moment",)


def test_joints_with_no_extent_are_no_hand():
    assert as_file("A", [np.full((1, 21, 3), 0.5)] * 30).verdict == "unseen"
