import json
import subprocess
import sys

import cv2
import numpy as np
import pytest

from edgesign.avatar.spelling import Hold, spell, track
from edgesign.capture.tracks import joints
from edgesign.pipeline import Pipeline
from edgesign.recognition.reading import Mode
from edgesign.recognition.taught.knowledge import Knowledge
from edgesign.recognition.taught.signs import TeachingError
from edgesign.recognition.words.track import Track
from edgesign.recording import Recorder
from tests.words.made_up import TEN, made, one_after_another, saved, sign, texts


@pytest.fixture
def takes(tmp_path):
    def files(*form, count=3):
        folder = tmp_path / "-".join(map(str, form))
        return [saved(folder / f"{n}.npz", made(*form, seed=n)) for n in range(count)]

    return files


def nothing(seconds):
    t = np.arange(0, seconds, 0.05)
    return Track.faceless(t, np.full((len(t), 2, 21, 3), np.nan, np.float32))


def test_a_sign_works_at_once_and_can_be_listed_renamed_and_forgotten(edgesign, takes):
    *examples, other = takes(*TEN[0], count=4)
    assert edgesign("teach", "allergy card", "--say", "I am allergic to nuts", *examples)[0] == 0
    assert edgesign("read", "--mode", "words", other)[1] == "I am allergic to nuts"
    assert "allergy card" in json.loads(edgesign("signs", "--json")[1])
    assert edgesign("teach", "--rename", "Allergy  Card", "nuts")[0] == 0
    assert edgesign("teach", "--list")[1] == "nuts\tI am allergic to nuts\t3 examples"
    assert edgesign("teach", "--forget", "nuts")[0] == 0
    assert "nuts" not in edgesign("read", "--mode", "auto", other)[1]
    assert edgesign("teach", "--list")[1] == ""


def test_teaching_needs_no_training_package(store, takes):
    program = (
        "import sys; sys.modules.update(dict.fromkeys(['torch', 'scipy', 'sklearn']))\n"
        "from edgesign.cli import main; sys.exit(main(sys.argv[1:]))"
    )
    subprocess.run([sys.executable, "-c", program, "teach", "one", *takes(*TEN[1])], check=True)
    assert store.has("one")


def test_a_held_shape_and_the_same_shape_moving_are_two_signs(store):
    store.add([sign("held", "8"), sign("moving", "8", "sweep")])
    pipeline = Pipeline(Mode.WORDS, knowledge=Knowledge(store))
    assert texts(pipeline, made("8", hold=4)) == ["held"]
    assert texts(pipeline, made("8", "sweep")) == ["moving"]
    assert "held" not in texts(pipeline, made("8", seconds=0.1))


def test_a_running_pipeline_learns_what_is_taught_meanwhile(store):
    pipeline = Pipeline(Mode.WORDS, knowledge=Knowledge(store))

    def stream():
        take = one_after_another(nothing(2), made(*TEN[0]))
        for frame in joints(take.t, take.hands):
            if frame.t == take.t[5]:
                store.add([sign("new", *TEN[0])])
            yield frame

    assert texts(pipeline, stream()) == ["new"]


def test_a_letter_can_be_replaced_with_ones_own_form(edgesign, store, takes):
    assert "replaces the built-in E" in edgesign("teach", "e", *takes("7"))[2]
    pipeline = Pipeline(Mode.LETTERS, knowledge=Knowledge(store))
    for left in (False, True):
        holds = [Hold(shape, 0.6) for shape in "B7D"]
        assert texts(pipeline, track(holds, left=left)) == ["BED"]
    assert "E" not in "".join(texts(pipeline, track("E")))
    assert texts(pipeline, track("WORLD")) == ["WORLD"]
    store.forget("E")
    assert texts(pipeline, track("BED")) == ["BED"]


def test_photos_teach_a_held_shape(edgesign, tmp_path):
    files = [tmp_path / f"{n}.png" for n in range(4)]
    for n, file in enumerate(files):
        frames = spell([Hold("8", 1.0)], fps=5, size=(300 + 10 * n, 240), left=n == 1)
        cv2.imwrite(str(file), list(frames)[4].image)
    assert edgesign("teach", "Q", *files[:3])[0] == 0
    assert edgesign("read", files[3])[1] == "Q"


def test_collisions_are_warned_of(edgesign, takes):
    assert "taught sign" not in edgesign("teach", "one", *takes(*TEN[5]))[2]
    assert "taught sign" not in edgesign("teach", "two", *takes(*TEN[1]))[2]
    assert (
        "'three' looks like the taught sign 'one'" in edgesign("teach", "three", *takes(*TEN[5]))[2]
    )
    assert "'T' looks like L" in edgesign("teach", "T", *takes("L"))[2]
    assert (
        "Example 3 of 'odd'" in edgesign("teach", "odd", *takes(*TEN[2])[:2], takes(*TEN[8])[0])[2]
    )


def test_a_real_sign_collides_with_a_built_in_one_and_then_wins(edgesign, data, tmp_path):
    video = data / "measure/videos/aslearn_words/coffee.mp4"
    file = saved(tmp_path / "take.npz", Recorder().from_file(video)[0])
    assert "looks like the built-in 'coffee'" in edgesign("teach", "kopi", *[file] * 3)[2]
    assert edgesign("read", "--mode=words", file)[1] == "kopi"


def test_a_name_is_overwritten_only_when_asked(edgesign, store, takes):
    edgesign("teach", "café", *takes(*TEN[0]))
    status, _, said = edgesign("teach", "CAFE\u0301", *takes(*TEN[1], count=4))
    assert status == 1 and "--replace" in said
    assert edgesign("teach", "café", *takes(*TEN[1], count=4), "--replace")[0] == 0
    assert [len(found.examples) for found in store.signs()] == [4]


def test_one_file_may_hold_all_the_examples(edgesign, store, tmp_path):
    file = saved(tmp_path / "all.npz", one_after_another(*[made(*TEN[0])] * 4))
    assert edgesign("teach", "one", file)[0] == 0
    assert len(next(store.signs()).examples) == 4


def test_bad_input_is_named_and_teaches_nothing(edgesign, store, takes, tmp_path):
    good = takes(*TEN[0])
    empty = saved(tmp_path / "empty.npz", nothing(2))
    endless = saved(tmp_path / "endless.npz", made("L", hold=30))
    for arguments, message in [
        (["one", *good[:2]], "needs 3 to 20 examples"),
        (["one", *good, empty], "empty.npz shows no hand"),
        (["one", *good, endless], "endless.npz has a hand up for over 15 s"),
        (["one", *good, tmp_path / "absent.mp4"], "absent.mp4: No such file"),
        (["one", *good * 7], "at most 20"),
        ([" ", *good], "1 to 60 characters"),
        (["a\x1b[2Jb", *good], "plain text"),
        (["\udcff", *good], "plain text"),
        (["one", *good, "--say", "x" * 101], "1 to 100 characters"),
        (["--forget", "none"], "No taught sign is named 'none'"),
        (["--forget", "\udcff"], "No taught sign is named"),
    ]:
        status, _, said = edgesign("teach", *arguments)
        assert status == 1 and message in said
    assert not list(store.signs())


def test_the_camera_counts_down_and_retries_a_take_with_no_hand(edgesign, store, tmp_path):
    wait, take = nothing(3.2), made(*TEN[0])
    film = one_after_another(wait, take, nothing(8.3), wait, take, wait, take, wait)
    status, _, said = edgesign("teach", "one", "--source", saved(tmp_path / "film.npz", film))
    assert status == 0
    assert said.count("3...\n2...\n1...\nSign now") == 4 and "Once more" in said
    assert texts(Pipeline(Mode.WORDS, knowledge=Knowledge(store)), made(*TEN[0], seed=9)) == ["one"]


def test_a_camera_that_fails_says_so():
    class Unplugged:
        fault, advice = "No camera", "Plug one in."

        def next_frame(self, timeout):
            return None

    with pytest.raises(TeachingError, match=r"No camera\. Plug one in"):
        Recorder().from_camera(Unplugged(), 3, print)
