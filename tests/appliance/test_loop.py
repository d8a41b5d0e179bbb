from contextlib import closing, nullcontext

import pytest

from edgesign import settings
from edgesign.conversation.conversation import Conversation
from edgesign.devices.rig import Rig
from edgesign.errors import InputError
from edgesign.loop import Loop
from edgesign.recognition.reading import Action, Mode, Reading, Word
from tests.appliance.scripted import ScriptedPipeline, ScriptedSource, appliance
from tests.devices.doubles import Pins, Pty, until


def play(frames, **flags):
    with Rig(settings.override(settings.Settings(), flags)) as rig:
        Loop(ScriptedSource(*frames, live=False), ScriptedPipeline(), Conversation(), rig).run()
    return rig.displays[0].screen


def test_a_file_ends_with_its_last_word_shown_and_spoken(tmp_path):
    with closing(Pty(tmp_path / "port")) as port:
        play("VALUE", displays=[f"serial:{port.link}"], speech={"output": str(tmp_path / "out")})
        until(lambda: port.rows()[-1:] == ["Said: VALUE"])
    assert len(list((tmp_path / "out").iterdir())) == 1


@pytest.mark.parametrize("end", [Word("MET", 0.2), InputError("cut off")])
def test_a_doubtful_or_cut_off_last_word_is_shown_as_unspoken(end, tmp_path, capfd):
    with pytest.raises(InputError) if isinstance(end, InputError) else nullcontext():
        play([Word("HI", 0.9), *"MET", end], speech={"output": str(tmp_path)})
    assert {"Said: HI", "Not said: MET"} <= set(capfd.readouterr().out.splitlines())
    assert len(list(tmp_path.iterdir())) == 1


def test_a_file_that_outruns_the_speaker_loses_no_word(tmp_path, capfd):
    play([Word(str(i), 0.9) for i in range(100)], speech={"output": str(tmp_path)})
    lines = [line for line in capfd.readouterr().out.splitlines() if line.startswith("Said")]
    assert lines == [f"Said: {i}" for i in range(100)]


def test_with_no_sound_card_it_says_so_once(capfd):
    play([Word("ONE", 0.9)], speech={"device": "plughw:CARD=Absent"})
    out, err = capfd.readouterr()
    assert {"Speaker: no sound card", "Not said: ONE"} <= set(out.splitlines())
    assert err.count("no sound card") == 1
    assert "aplay -L" in err
    assert "ONE" not in err


@pytest.mark.parametrize(("light_at", "notice"), [(5.2, "Too dark"), (7.0, "")])
def test_darkness_is_shown_while_it_lasts_and_does_not_flicker(light_at, notice):
    frames = [Reading(5.0, Mode.LETTERS, too_dark=True), Reading(light_at, Mode.LETTERS)]
    assert play(frames, speech={"output": "off"}).notice == notice


def test_buttons_work_with_no_camera_and_clear_wipes_what_was_said(monkeypatch):
    pins = Pins(monkeypatch)
    with appliance(buttons={Action.CONFIRM: 5, Action.MODE: 6, Action.CLEAR: 13}) as device:
        device.source.frames.put("HI")
        until(lambda: device.screen().draft.text and device.rig.hardware[-1].tried.is_set())
        device.source.fault = "No camera"
        pins.press(5)
        pins.press(6)
        until(lambda: device.screen().mode is Mode.DIGITS)
        assert [utterance.text for utterance in device.screen().utterances] == ["HI"]
        pins.press(13)
        until(lambda: not device.screen().utterances)
