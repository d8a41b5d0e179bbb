import os
import signal
import subprocess

import numpy as np
import psutil
import pytest

from edgesign.devices import sound
from edgesign.devices.screen import Outcome
from edgesign.devices.speaker import MAX_REMEMBERED, MAX_WAITING, Speaker
from edgesign.settings import Speech
from tests.devices.doubles import SoundCard, hurry, running, until


def speak(speech, *texts):
    with running(Speaker(speech)) as speaker:
        for text in texts:
            speaker.say(text)
        until(lambda: not speaker.waiting, timeout=60)
        if speaker.utterances[-1].outcome is Outcome.FAILED:
            until(speaker.check)
    return speaker


def outcomes(speaker):
    return [utterance.outcome for utterance in speaker.utterances]


def renderer():
    return next((p for p in psutil.Process().children() if "renderer" in str(p.cmdline())), None)


def test_fifty_utterances_are_played_in_order_on_the_chosen_device(monkeypatch, tmp_path):
    card = SoundCard(monkeypatch, tmp_path)
    long = [bin(i).count("1") % 2 == 1 for i in range(50)]
    texts = ["INTERNATIONAL COOPERATION" if is_long else "HI" for is_long in long]
    speaker = speak(Speech(device="plughw:CARD=A; echo"), *texts)
    assert [sound.duration_s(wav) > 1.2 for wav in card.played()] == long
    assert outcomes(speaker) == [Outcome.SAID] * 50
    assert (tmp_path / "arguments").read_text() == "-q -D plughw:CARD=A; echo\n"
    assert renderer() is None


def test_the_real_player_plays_and_its_failure_is_noticed():
    assert outcomes(speak(Speech(device="null"), "HI")) == [Outcome.SAID]
    speaker = speak(Speech(device="plughw:CARD=Absent"), "HI")
    assert (outcomes(speaker), speaker.check().problem) == ([Outcome.FAILED], "no sound card")


def test_a_folder_gets_one_wav_each_and_keeps_earlier_ones(tmp_path):
    folder = tmp_path / "new folder"
    speak(Speech(output=str(folder)), "ONE", "TWO")
    (folder / "00001.wav").unlink()
    earlier = (folder / "00002.wav").read_bytes()
    speak(Speech(output=str(folder)), "SEVENTEEN")
    assert sorted(path.name for path in folder.iterdir()) == ["00002.wav", "00003.wav"]
    assert (folder / "00002.wav").read_bytes() == earlier
    assert sound.duration_s((folder / "00003.wav").read_bytes()) > sound.duration_s(earlier) > 0.2


def test_a_folder_that_cannot_be_made_is_a_fault(tmp_path):
    (tmp_path / "file").touch()
    speaker = speak(Speech(output=str(tmp_path / "file")), "HI")
    assert (outcomes(speaker), speaker.check().problem) == ([Outcome.FAILED], "cannot write")


def test_rate_volume_and_voice_change_the_sound(tmp_path):
    changes = [{}, {"rate_wpm": 320}, {"volume_percent": 30}, {"voice": "en-us+f3"}]
    for change in changes:
        speak(Speech(output=str(tmp_path), **change), "GOOD MORNING")
    plain, fast, quiet, other = (np.fromfile(p, "<i2")[22:] for p in sorted(tmp_path.iterdir()))
    assert len(fast) < 0.7 * len(plain)
    assert quiet.std() < 0.5 * plain.std()
    assert not np.array_equal(plain, other)


def test_an_unknown_voice_is_named(tmp_path):
    speaker = speak(Speech(output=str(tmp_path), voice="nobody"), "HI")
    assert speaker.check().problem == "unknown voice"


def test_a_stuck_player_is_ended_and_the_next_word_plays(monkeypatch, tmp_path):
    hurry(monkeypatch, hangs=True)
    card = SoundCard(monkeypatch, tmp_path)
    card.hang()
    speaker = Speaker(Speech())
    speaker.say("ONE")
    speaker.say("TWO")
    with running(speaker):
        stuck = until(card.stuck_player)
        card.plug()
        until(lambda: not speaker.waiting)
    assert outcomes(speaker) == [Outcome.FAILED, Outcome.SAID]
    assert not psutil.pid_exists(stuck)


@pytest.mark.parametrize(
    ("blow", "first"), [(signal.SIGSTOP, Outcome.FAILED), (signal.SIGKILL, Outcome.SAID)]
)
def test_a_stuck_or_dead_renderer_is_replaced(blow, first, monkeypatch, tmp_path):
    with running(Speaker(Speech(output=str(tmp_path)))) as speaker:
        speaker.tried.wait(20)
        child = renderer()
        os.kill(child.pid, blow)
        # Its status changes with its first thread, but this waits for all of them.
        os.waitid(os.P_PID, child.pid, os.WEXITED | os.WSTOPPED | os.WNOWAIT)
        with monkeypatch.context() as patch:
            if blow == signal.SIGSTOP:  # a dead one's replacement needs time to start
                patch.setattr(sound, "RENDER_S", 0.2)
            speaker.say("ONE")
            until(lambda: not speaker.waiting)
        speaker.say("TWO")
        until(lambda: not speaker.waiting)
    assert outcomes(speaker) == [first, Outcome.SAID]
    assert not child.is_running()


def test_a_backlog_is_bounded_and_its_overflow_is_shown():
    speaker = Speaker(Speech())
    for _ in range(1000):
        speaker.say("HI")
    assert len(speaker.waiting) <= MAX_WAITING
    assert len(speaker.utterances) == MAX_REMEMBERED
    assert Outcome.FAILED in outcomes(speaker)


@pytest.mark.parametrize(
    ("text", "like"),
    [
        ("US", "us"),
        ("IT", "it"),
        ("MIX", "mix"),
        ("II", "eye, eye"),
        ("0071", "zero zero seven one"),
        ("12", "twelve"),
        ("5550123", "five five five zero one two three"),
    ],
)
def test_words_are_words_and_numbers_keep_their_zeros(text, like):
    def sounds(text):
        phonemes = subprocess.check_output(["espeak-ng", "-qx", "-ven-us", text], text=True)
        return "".join(c for c in phonemes if c.isalpha())

    assert sounds(sound.pronounced(text)) == sounds(like)
