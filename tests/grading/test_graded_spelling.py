"""J, Z, spelled words and numbers."""

import numpy as np
import pytest
from learner import as_file, as_photo, grader, hand, held, live, picture, pipeline, spelled, timed

from edgesign.avatar.spelling import Hold
from edgesign.tutor.grading.footage import footage_from


def drawing(shape, corners, seconds=1.2, palm=0.15):
    """``corners`` are in palms."""
    at = np.linspace(0, len(corners) - 1, round(20 * seconds))
    x, y = (np.interp(at, range(len(corners)), axis) for axis in np.transpose(corners))
    steps = [
        held(hand(shape, 0.6 + palm * a, 0.6 + palm * b, palm))[0]
        for a, b in zip(x, y, strict=True)
    ]
    return steps[:1] * 8 + steps + steps[-1:] * 8


ZIGZAG = np.array([(0, 0), (1.2, 0), (0, 1), (1.2, 1)])


@pytest.mark.parametrize("letter", "JZ")
@pytest.mark.parametrize("seconds", [0.6, 1.5, 5])
@pytest.mark.parametrize("left", [False, True])
def test_a_drawn_letter_passes_at_any_pace_with_either_hand(letter, seconds, left):
    steps = spelled([Hold(letter, seconds)], left=left)
    assert as_file(letter, steps).verdict == live(letter, steps)[0].verdict == "right"


def test_a_held_i_is_not_a_j_nor_a_j_an_i():
    steps = spelled([Hold("I", 4)])
    for grade in (as_file("J", steps), live("J", steps)[0]):
        assert (grade.verdict, grade.read_as, grade.fingers) == ("wrong", "I", ("little",))
        assert grade.hints[0].startswith("Draw a J")
    assert as_file("I", spelled([Hold("I", 0.5), Hold("J", 1)])).read_as == "J"


def test_a_z_needs_its_strokes_its_size_and_its_finger():
    assert as_file("Z", drawing("Z", ZIGZAG)).verdict == "right"
    assert as_file("Z", drawing("Z", [(0, 0), (2, 0)])).hints[0].startswith("Draw a Z")
    assert as_file("Z", drawing("Z", ZIGZAG * 0.25)).hints[0].startswith("Move further")
    assert as_file("Z", drawing("5", ZIGZAG)).hints[0].startswith("Curl your middle, ring")


def test_a_photo_can_refuse_the_shape_of_a_moving_sign_but_never_pass_it():
    image = picture(hand("I", y=0.85, palm=0.3))
    for name in ("J", "HI", "hello"):
        assert (as_photo(name, image).verdict, "video" in as_photo(name, image).hints[0]) == (
            "unseen",
            True,
        )
    assert as_photo("Z", image).verdict == "wrong"


@pytest.mark.parametrize("text", ["CAT", "HELLO", "JAZZ", "XKQV", "2048", "55"])
def test_a_spelled_word_or_number_passes(text):
    steps = spelled(text) + held(seconds=1)
    assert as_file(text, steps).verdict == live(text, steps)[0].verdict == "right"


@pytest.mark.parametrize(
    ("made", "target", "hint", "places"),
    [
        ("CUT", "CRT", "For R, cross your middle finger over your index", (1,)),
        ("BOW", "BOWL", "The L was missing", (3,)),
        ("BOWL", "BOW", "Leave out the L after the W", ()),
        ("BOWW", "BOW", "Keep the W still", ()),
        ("HELO", "HELLO", "Double the L", (3,)),
        ("IAM", "JAM", "For J, draw a J", (0,)),
        ("BOW", "LID", "That read as BOW. Spell L-I-D", (0, 1, 2)),
        ("24", "25", "For 5, stick your thumb out", (1,)),
    ],
)
def test_the_letter_at_fault_is_named(made, target, hint, places):
    steps = spelled(made) + held(seconds=4)
    for grade in (as_file(target, steps), live(target, steps)[0]):
        assert (grade.verdict, grade.read_as, grade.wrong_letters) == ("wrong", made, places)
        assert grade.hints[0].startswith(hint)


def test_a_learner_may_stop_to_think_between_letters():
    steps = spelled("BO W")
    assert as_file("BOW", steps).verdict == live("BOW", steps)[0].verdict == "right"


def paced(text, brief):
    """Slow spelling, but for the letter at the place ``brief``."""
    return spelled([Hold(c, 0.15 if at == brief else 0.8) for at, c in enumerate(text)])


def test_a_shape_passed_through_at_the_drop_is_no_letter_but_one_held_there_is():
    steps = paced("BOWL", 3)
    assert as_file("BOX", steps).read_as == "BOWL"
    assert as_file("BOW", steps).verdict == "right"
    assert as_file("BOW", paced("BOWL", None)).verdict == "wrong"


@pytest.mark.parametrize("made", ["CLAW", "BELL"])
def test_no_word_passes_that_is_one_slip_away(made):
    footage = footage_from(timed(spelled(made)), pipeline("letters"))
    near = set()
    for at, letter in enumerate(made):
        before, after = made[:at], made[at + 1 :]
        near |= {before + slip + after for slip in ("", 2 * letter, "Y", "Y" + letter)}
        near.add(before + after[:1] + letter + after[1:])
    passed = {
        w for w in near | {made} if not grader().grade_footage(grader().target(w), footage).hints
    }
    assert passed == {made}


def test_an_e_with_its_thumb_across_the_palm_is_no_c_or_o():
    assert [as_file(f"B{c}D", spelled("BED")).verdict for c in "ECO"] == ["right", "wrong", "wrong"]


@pytest.mark.parametrize(
    ("made", "wrong"), [("TRICK", "RICK"), ("HACK", "ACK"), ("VIOLIN", "VISLIN")]
)
def test_real_spelling_with_a_stray_first_shape_or_an_o_that_faces_the_camera(data, made, wrong):
    path = data / "measure/videos/aslearn_spelled" / f"{made.lower()}.mp4"
    footage = grader().footage(path, "letters")
    grades = [grader().grade_footage(grader().target(name), footage) for name in (made, wrong)]
    assert [grade.verdict for grade in grades] == ["right", "wrong"]
