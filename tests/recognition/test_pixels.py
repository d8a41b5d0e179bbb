"""The pipeline on rendered pictures."""

import numpy as np
import pytest

from edgesign import paths
from edgesign.avatar.movement import Hold
from edgesign.avatar.render import Look, skin_tone
from edgesign.avatar.spelling import spell
from edgesign.capture.frame import Frame
from edgesign.networks.interpreter import Interpreter
from edgesign.pipeline import Pipeline
from edgesign.recognition import shapes, timing
from edgesign.recognition.reading import Action, Mode
from tools.degrade import CONDITIONS, dimmed
from tools.scoring import readings, words_of


@pytest.fixture(scope="module")
def pipeline():
    return Pipeline(Mode.LETTERS)


@pytest.fixture(scope="module")
def jolly():
    return list(spell("JOLLY", fps=15))


def texts(pipeline, frames):
    return [word.text for word in words_of(readings(pipeline, frames))]


@pytest.mark.parametrize("condition", CONDITIONS)
def test_a_word_survives_a_mirror_dim_light_and_distance(pipeline, jolly, condition):
    frames = (Frame(frame.t, CONDITIONS[condition](frame.image)) for frame in jolly)
    assert texts(pipeline, frames) == ["JOLLY"]


@pytest.mark.parametrize(("colour", "may_fail"), [(skin_tone(1), False), ((190, 90, 40), True)])
def test_dark_skin_is_read_and_a_glove_is_read_or_left(pipeline, colour, may_fail):
    found = texts(pipeline, spell("BOW", fps=15, look=Look(colour)))
    assert found == ["BOW"] or (may_fail and not found)


def test_darkness_is_reported_and_spells_nothing(pipeline, jolly):
    rng = np.random.default_rng(0)
    found = readings(pipeline, (Frame(f.t, dimmed(f.image, rng, 0.01)) for f in jolly[:30]))
    assert all(reading.too_dark for reading in found[:-1])
    assert not words_of(found)
    assert not any(reading.too_dark for reading in readings(pipeline, jolly[:30]))


@pytest.mark.parametrize("fps", [10, 24, 30])
@pytest.mark.parametrize("word", ["HI", "GO", "QI"])
def test_a_sideways_hand_that_rises_fast_is_not_lost_to_its_forearm(pipeline, word, fps):
    assert texts(pipeline, spell(word, fps=fps)) == [word]


def test_a_gesture_is_seen_in_pixels(pipeline):
    found = readings(pipeline, spell([Hold("thumb_up", 1.2)], fps=15))
    assert [reading.action for reading in found if reading.action] == [Action.CONFIRM]


@pytest.mark.parametrize(("mode", "text"), [(Mode.LETTERS, "V"), (Mode.DIGITS, "2")])
def test_the_mode_decides_between_twins_in_a_photo(mode, text):
    frames = list(spell([Hold("V", 2)], fps=4))
    word = Pipeline(mode).read_photo(frames[len(frames) // 2]).word
    assert word.text == text
    assert set(word.alternatives) < set(shapes.SHAPES[mode]) - {text}


@pytest.mark.parametrize("name", [shapes.NETWORK, timing.NETWORK])
def test_our_networks_are_integer_throughout(name):
    tensors = Interpreter(model_path=str(paths.shipped_model(name))).get_tensor_details()
    assert {tensor["dtype"] for tensor in tensors} == {np.int8, np.int32}
