"""Word signs, taught signs and the head."""

from dataclasses import replace
from functools import cache

import cv2
import numpy as np
import pytest
from learner import as_file, grader, hand, held, live, picture, pipeline, timed

from edgesign.avatar.figure import MIRROR
from edgesign.avatar.vocabulary import VOCABULARY
from edgesign.recognition.taught.knowledge import Knowledge
from edgesign.recognition.taught.signs import Language, Sign
from edgesign.recognition.taught.store import Store
from edgesign.recognition.words.network import Vocabulary
from edgesign.tutor.grading import Grader, UnknownSignError
from edgesign.tutor.grading.descriptions import LOOK_ALIKES
from edgesign.tutor.grading.footage import footage_from
from edgesign.vision.head import Head
from tests.words.made_up import made, sign
from tools.words.avatar import filmed


@cache
def signed(word, left=False):
    track = filmed(word)
    return steps_of(
        replace(track, hands=track.hands * MIRROR + [1.4, 0, 0] if left else track.hands)
    )


def steps_of(track):
    return [hands[np.isfinite(hands[:, 0, 0])] for hands in track.hands] + held(seconds=1)


@pytest.mark.parametrize("word", ["hello", "please", "mother", "help", "work"])
@pytest.mark.parametrize("left", [False, True])
def test_a_word_sign_passes_with_either_hand_and_only_for_itself(word, left):
    steps = signed(word, left)
    assert as_file(word, steps).verdict == live(word, steps)[0].verdict == "right"
    for other in ("water", "pizza"):
        for grade in (as_file(other, steps), live(other, steps)[0]):
            assert grade.verdict == "wrong"
            assert grader().target(other).description in grade.hints


def test_whoever_copies_the_avatar_exactly_passes_every_word():
    def grade(word):
        joints_alone = pipeline("letters")  # spotting words as well would take twice as long
        footage = footage_from(timed(steps_of(filmed(word))), joints_alone)
        return grader().grade_footage(grader().target(word), footage)

    assert [word for word in Vocabulary.beside().words if grade(word).verdict != "right"] == []


def test_a_look_alike_word_is_refused_with_the_difference():
    grade = as_file("sorry", signed("please"))
    assert (grade.verdict, grade.read_as) == ("wrong", "please")
    assert grade.hints[0] == "Curl your fingers into your palm"
    assert "chin" in as_file("mother", signed("father")).hints[0]
    assert set().union(*LOOK_ALIKES) <= set(Vocabulary.beside().words)


def test_every_built_in_word_is_a_target_that_can_say_how_it_is_signed():
    for word in Vocabulary.beside().words:
        target = grader().target(word)
        assert (target.kind, target.name, target.head) == ("word", word, None)
        assert target.description.isascii() and 10 < len(target.description) <= 70
        assert target.two_handed == bool(VOCABULARY[word].weak), word


def test_a_word_signs_shape_held_still_is_told_to_move():
    steps = signed("please")
    grade = as_file("please", [steps[len(steps) // 3]] * 30)
    assert (grade.verdict, grade.hints[0][:12]) == ("wrong", "Move further")


def test_a_missing_second_hand_is_named():
    grade = as_file("work", [step[:1] for step in signed("work")])
    assert any("both hands" in hint for hint in grade.hints)


def test_a_run_of_signs_passes_for_none():
    words = ["hello", "please", "mother", "help", "work"]
    steps = [step for word in words for step in signed(word)]
    assert all(as_file(word, steps).hints[0].startswith("Make just the one") for word in words)


@pytest.mark.parametrize("share", [0.5, 0.75])
def test_a_second_hand_that_measures_small_is_still_the_learners(share):
    steps = [step.copy() for step in signed("work")]
    for both in (step for step in steps if len(step) == 2):
        both[1] += (share - 1) * (both[1] - both[1].mean(axis=0))
    for grade in (as_file("work", steps), live("work", steps)[0]):
        assert grade.verdict == "right"
        assert np.isfinite(grade.track.hands).all(axis=(1, 2, 3)).mean() > 0.5


def test_live_a_sign_ends_when_the_hands_rest_in_view():
    steps = [step for step in signed("please") if len(step)]
    grade, t = live("please", steps[:-5] + steps[-6:-5] * 80)
    assert (grade.verdict, t < len(steps) / 20 + 1) == ("right", True)


def with_head(name, word, movement, width=1.4):
    footage = footage_from(timed(signed(word)), pipeline("words"))

    def head(t):
        step = 0.05 * np.cos(13 * t) * np.array(movement)
        return Head(np.array([0.7, 0.34]), step)

    moments = [replace(m, head=movement and head(m.t), width=width) for m in footage.moments]
    return grader().grade_footage(grader().target(name), replace(footage, moments=moments))


STILL, SHAKE, NOD = (0, 0), (1, 0), (0, 1)


@pytest.mark.parametrize(
    ("name", "word", "movement", "hint"),
    [
        ("not help", "help", SHAKE, None),
        ("not help", "help", STILL, "Shake your head"),
        ("not help", "help", NOD, "Shake your head"),
        ("help (nod)", "help", NOD, None),
        ("help (nod)", "help", STILL, "Nod twice"),
        ("help", "help", SHAKE, "Keep your head still"),
        ("help", "help", NOD, None),
        ("please", "please", SHAKE, None),
        ("not help", "help", None, "Keep your face in the picture"),
    ],
)
def test_the_head_is_part_of_the_sign(name, word, movement, hint):
    grade = with_head(name, word, movement)
    assert grade.verdict == ("right" if not hint else "wrong" if movement else "unseen")
    assert not hint or grade.hints[0].startswith(hint)


def test_a_track_file_has_no_head_to_hold_against_it():
    assert as_file("not help", signed("help")).verdict == "right"


def test_the_avatars_own_model_passes_in_pixels_shake_and_all():
    for shown, verdicts in (("not want", ["right", "wrong"]), ("want", ["wrong", "right"])):
        model = grader().target(shown).performance(0.8)
        frames = timed([model.picture(t, (480, 400)) for t in np.arange(0, model.seconds, 0.05)])
        footage = footage_from(frames, pipeline("words"))
        targets = map(grader().target, ("not want", "want"))
        assert [grader().grade_footage(each, footage).verdict for each in targets] == verdicts


@pytest.fixture(scope="module")
def teacher(tmp_path_factory):
    store = Store(tmp_path_factory.mktemp("taught") / "taught.sqlite")
    signs = {"Ana": ("L", "circle"), "ASL": ("V", "circle", "B"), "lift": ("W", "lift")}
    store.add(
        [sign(name, *form) for name, form in {**signs, "ily": ("horns",), "T": ("3",)}.items()]
    )
    return Grader(Knowledge(store))


@pytest.mark.parametrize("left", [False, True])
def test_a_taught_sign_passes(teacher, left):
    for name, form in (
        ("ana", ("L", "circle")),
        ("ASL", ("V", "circle", "B")),
        ("ily", ("horns",)),
    ):
        steps = steps_of(made(*form, seed=7, left=left))
        assert as_file(name, steps, teacher).verdict == "right"
        assert live(name, steps, teacher)[0].verdict == "right"


@pytest.mark.parametrize(
    ("name", "form", "hint"),
    [
        ("Ana", ("L", "still"), "Move further"),
        ("Ana", ("3", "circle"), "Curl your middle finger"),
        ("Ana", ("L", "bounce"), "Move your hand in a circle"),
        ("ASL", ("V", "circle"), "Use both hands"),
        ("lift", ("W", "sweep"), "Move your hand up"),
    ],
)
def test_a_taught_sign_is_compared_with_its_examples(teacher, name, form, hint):
    grade = as_file(name, steps_of(made(*form, seed=7)), teacher)
    assert grade.verdict == "wrong"
    assert grade.hints[0].startswith(hint)


def test_a_taught_letter_replaces_the_built_in_one(teacher):
    assert as_file("T", held(hand("3")), teacher).verdict == "right"
    assert as_file("T", held(hand("T")), teacher).hints[0].startswith("Straighten your index and")


def test_a_taught_shape_can_be_shown_in_a_photo(teacher, tmp_path):
    cv2.imwrite(str(path := tmp_path / "horns.png"), picture(hand("horns", y=0.85, palm=0.3)))
    assert teacher.grade_file(teacher.target("ily"), path).verdict == "right"
    assert teacher.grade_file(teacher.target("Ana"), path).verdict == "unseen"


def test_what_is_taught_meanwhile_counts_and_another_language_sets_asl_aside(tmp_path):
    store = Store(tmp_path / "taught.sqlite")
    fresh = Grader(Knowledge(store))
    assert fresh.target("hello").kind == "word"
    store.add([Sign("hello", "Good day", sign("x", "L", "circle").examples)])
    assert fresh.target("Hello").kind == "taught"
    assert fresh.target("hello").performance().cues[0].parts[0].kind.name == "SIGNED"
    store.add([sign("?", "X", "circle")])
    assert fresh.target("?").performance().cues[0].parts[0].kind.name == "SIGNED"
    store.add([sign("Ana\u2019s dog", "Y", "circle")])
    assert fresh.target("Ana's dog").name == "Ana\u2019s dog"
    store.add([sign("A", "5")], Language("BSL"))
    assert fresh.target("a").performance().seconds > 0
    for name in ("please", "B", "AB"):
        with pytest.raises(UnknownSignError):
            fresh.target(name)
