import time
from contextlib import ExitStack

import psutil
import pytest

from edgesign.captions import store
from edgesign.devices import microphone
from edgesign.devices.microphone import Microphone
from edgesign.devices.screen import Outcome
from edgesign.devices.speaker import Speaker
from edgesign.settings import Speech
from tests.captions.room import Room, spoken
from tests.devices.doubles import hurry, running, until

HDMI = "00-00: MAI PCM i2s-hifi-0 : MAI PCM i2s-hifi-0 : playback 1\n"
USB = "02-00: USB Audio : USB Audio : playback 1 : capture 1\n"


@pytest.fixture
def room(monkeypatch, tmp_path):
    store.set_up()
    hurry(monkeypatch)
    monkeypatch.delenv("XDG_RUNTIME_DIR", raising=False)
    monkeypatch.setattr(microphone, "CARDS", tmp_path / "pcm")
    microphone.CARDS.write_text(HDMI)
    return Room(monkeypatch, tmp_path / "room")


def workers():
    children = psutil.Process().children()
    return [
        c for c in children if c.status() != "zombie" and "edgesign.captions.worker" in c.cmdline()
    ]


def test_it_waits_for_a_microphone_and_skips_its_own_voice_and_what_was_erased(room, tmp_path):
    speaker = Speaker(Speech())
    with running(speaker), running(ear := Microphone("auto", speaker)):
        ear.tried.wait(20)
        assert (ear.check(), ear.listening, workers()) == (None, False, [])
        microphone.CARDS.write_text(HDMI + USB)
        until(lambda: ear.listening, 60)
        assert "-D plughw:2,0" in (room.folder / "recording").read_text()

        speaker.say("Where is the doctor")
        until(lambda: ear.hearing or speaker.utterances[0].outcome is Outcome.SAID)
        time.sleep(microphone.ECHO_S)
        assert (ear.hearing, ear.captions) == (False, ())
        room.play(spoken("This is a secret.", tmp_path / "secret.wav"))
        until(lambda: ear.hearing)
        ear.forget()
        until(lambda: not ear.hearing)
        room.play(spoken("The doctor will see you now.", tmp_path / "reply.wav"))
        assert ["you now" in c.text for c in until(lambda: ear.captions)] == [True]

        room.unplug()
        until(lambda: ear.check() and not ear.listening and not workers())
        room.plug()
        until(lambda: ear.listening and not ear.check(), 60)
    until(lambda: not workers())


def test_the_real_recorder_takes_the_options_and_a_wrong_name_is_a_fault(monkeypatch):
    store.set_up()
    hurry(monkeypatch)
    with ExitStack() as stack:
        assert microphone._Recorder("null", stack).read()
    with running(ear := Microphone("plughw:CARD=Absent", Speaker(Speech()))):
        fault = until(ear.check)
        assert (fault.problem, "arecord -L" in fault.advice, workers()) == ("not found", True, [])
