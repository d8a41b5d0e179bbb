"""Spotting in a stream. Taught signs stand in for built-in ones, which need real recordings."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from edgesign.avatar.spelling import Hold, spell, track
from edgesign.capture.frame import Joints
from edgesign.conversation.conversation import Conversation
from edgesign.devices.rig import Rig
from edgesign.devices.screen import Screen
from edgesign.loop import Loop
from edgesign.pipeline import Pipeline
from edgesign.recognition.reading import SURE, Action, Mode
from edgesign.recognition.taught.knowledge import Knowledge
from edgesign.recognition.taught.store import Store
from edgesign.recognition.words.features import features, travel, two_handed, windows_of
from edgesign.recognition.words.track import Track, two_slots
from edgesign.settings import Settings, override
from tests.appliance.scripted import ScriptedSource
from tests.words.made_up import TEN, made, one_after_another, readings, sign, texts

NAMES = [f"sign {number}" for number in range(len(TEN))]


@pytest.fixture(scope="module")
def knowledge(tmp_path_factory):
    store = Store(tmp_path_factory.mktemp("home") / "taught.sqlite")
    store.add([sign(name, *form) for name, form in zip(NAMES, TEN, strict=True)])
    return Knowledge(store)


@pytest.fixture
def words(knowledge):
    return Pipeline(Mode.WORDS, knowledge=knowledge)


def spelled(text, **how):
    frames = list(track(text, fps=20, **how))
    hands = np.array([two_slots(frame.hands) for frame in frames])
    return Track.faceless(np.array([frame.t for frame in frames]), hands)


def actions(pipeline, take):
    return [reading.action for reading in readings(pipeline, take) if reading.action]


@pytest.mark.parametrize("how", [{}, {"left": True}, {"fps": 8}, {"fps": 30}, {"seconds": 0.9}])
def test_each_sign_is_read_once_with_either_hand_at_any_rate(words, how):
    assert texts(words, one_after_another(*(made(*form, **how) for form in TEN))) == NAMES


def test_signs_need_no_rest_between_them(words):
    parts = [made(*TEN[number])[11:-19] for number in (0, 2, 5)]
    stream = one_after_another(*(Track.faceless(p.t - p.t[0], p.hands) for p in parts))
    assert texts(words, stream) == ["sign 0", "sign 2", "sign 5"]


def test_a_sign_is_given_while_the_hand_is_still_up(words):
    found = readings(words, made(*TEN[0], hold=4.0))
    assert next(r.t for r in found if r.word and r.word.text == "sign 0") < 4.0


def test_swapping_slots_and_lost_frames_change_nothing(words):
    take, rng = made(*TEN[5], seconds=1.8), np.random.default_rng(0)
    swapped = rng.random(len(take.t)) < 0.5
    take.hands[swapped] = take.hands[swapped, ::-1]
    take.hands[27:32] = np.nan
    assert texts(words, take) == ["sign 5"]


def test_a_sign_made_twice_is_two_words_and_a_long_one_is_one(words):
    assert texts(words, one_after_another(made(*TEN[2]), made(*TEN[2]))) == ["sign 2"] * 2
    part = made(*TEN[2])[12:-20]
    assert texts(
        words, one_after_another(*[Track.faceless(part.t - part.t[0], part.hands)] * 4)
    ) == ["sign 2"]


def test_a_hand_that_hangs_in_view_is_no_part_of_a_sign(words):
    take = made(*TEN[0])
    take.hands[:, 1] = made("rest").hands[20, 0] + (0.3, 0.55, 0)
    assert texts(words, take) == ["sign 0"]


def test_a_resting_hand_gives_nothing():
    assert texts(Pipeline(Mode.AUTO), made("rest", hold=12, fps=10)) == []


def test_auto_mixes_words_and_spelled_names(knowledge):
    sentence = one_after_another(made(*TEN[5]), spelled("ANYA"), made(*TEN[6]))
    assert texts(Pipeline(Mode.AUTO, knowledge=knowledge), sentence) == ["sign 5", "ANYA", "sign 6"]


def test_auto_shows_the_spelling_as_it_goes():
    found = readings(Pipeline(Mode.AUTO), spelled("MICHAEL"))
    assert len({r.spelling for r in found if "MICHAEL".startswith(r.spelling)}) > 4


def test_words_mode_does_not_spell():
    assert texts(Pipeline(Mode.WORDS), spelled("MICHAEL")) == []


@pytest.mark.parametrize("mode", [Mode.WORDS, Mode.AUTO])
class TestGestures:
    def test_a_thumb_up_in_a_sign_does_not_confirm(self, mode):
        assert not actions(Pipeline(mode), made("thumb_up", "lift", "B", hold=2.0))
        assert not actions(Pipeline(mode), made("thumb_up", "lift", hold=0.3))
        assert not actions(Pipeline(mode), made("thumb_down", "bounce", seconds=2.5))

    def test_a_wave_does_not_clear(self, mode):
        take = made("open", "wave", seconds=2)
        upside_down = Track.faceless(take.t, take.hands * np.float32([1, -1, 1]) + (0, 1, 0))
        assert not actions(Pipeline(mode), take) + actions(Pipeline(mode), upside_down)

    def test_a_still_thumb_up_confirms_and_is_no_word(self, mode):
        found = readings(Pipeline(mode), made("thumb_up", seconds=3))
        assert [r.action for r in found if r.action] == [Action.CONFIRM]
        assert not any(reading.word for reading in found)


def test_the_mode_gesture_switches_once_however_long_it_is_held():
    pipeline, frames = Pipeline(Mode.DIGITS), track([Hold("horns_down", 5.0)], fps=20)
    with Rig(override(Settings(), {"speech": {"output": "off"}})) as rig:
        Loop(ScriptedSource(*frames, live=False), pipeline, Conversation(), rig).run()
    assert pipeline.mode is Mode.WORDS
    assert rig.displays[0].screen == Screen(Mode.WORDS)


def test_a_key_ends_the_signs_that_were_still_settling(words):
    for frame in list(map(Joints, (take := made(*TEN[0])).t, take.hands[:, :1]))[8:-18]:
        words.read(frame)
    reading = words.act(Action.CONFIRM)
    assert (reading.word.text, reading.action) == ("sign 0", Action.CONFIRM)
    assert reading.word.confidence >= SURE
    assert not words.finish().word


def test_pixels_are_read_in_auto_mode_and_a_photo_as_a_letter():
    frames = list(spell("LOW", fps=12))
    assert texts(Pipeline(Mode.AUTO), frames) == ["LOW"]
    photo = list(spell([Hold("V", 1.0)], fps=5))[4]
    assert Pipeline(Mode.WORDS).read_photo(photo).word.text == "V"


def test_features_are_the_same_in_a_mirror_and_in_either_slot():
    def shown(ticks):
        return features(windows_of(ticks, np.array([14.0]), np.array([32.0])), one, one * np.nan)

    one, ticks = np.ones(1), made(*TEN[5]).ticks()
    other = ticks[:, ::-1] * np.float32([-1, 1, 1])
    assert np.allclose(shown(ticks), shown(other), atol=1e-3)
    still = shown(made("V").ticks())
    assert two_handed(shown(ticks)) and not two_handed(still)
    assert travel(still) < 0.3 < 1 < travel(shown(ticks))


@pytest.mark.filterwarnings("error")
@settings(max_examples=10, deadline=None, derandomize=True)
@given(seed=st.integers(0, 10**6))
def test_any_jumble_of_hands_and_gaps_gives_well_formed_words(knowledge, seed):
    rng, t, frames = np.random.default_rng(seed), 0.0, []
    pool = np.concatenate([made(*form).hands[12:36, 0] for form in TEN])
    for _ in range(60):
        t += rng.choice([0.001, 0.05, 0.3, 1e4], p=[0.1, 0.8, 0.08, 0.02])
        hands = pool[rng.integers(len(pool), size=rng.integers(4))]
        frames.append(Joints(t, hands * np.float32(rng.choice([1, 1, 1, 1, 0.01, 8]))))
    for reading in readings(Pipeline(Mode.AUTO, knowledge=knowledge), frames):
        for word in reading.words:
            assert word.text and 0 <= word.confidence <= 1 and word.text not in word.alternatives
