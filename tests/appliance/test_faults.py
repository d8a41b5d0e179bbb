"""Every part missing at the start, vanishing, hanging and returning, through the real loop."""

import threading
from contextlib import ExitStack, closing, contextmanager

import pytest

from edgesign.capture.frame import Frame
from edgesign.capture.live import LiveSource
from edgesign.devices import peripheral
from edgesign.devices.screen import Outcome
from edgesign.recognition.reading import Word
from tests.appliance.scripted import ScriptedPipeline, appliance
from tests.devices import doubles
from tests.devices.doubles import hurry, until

PARTS = [
    "serial",
    "sparkfun",
    "matrix-orbital",
    "hd44780-i2c",
    "hd44780-gpio",
    "ssd1306",
    "speaker",
    "buttons",
    "led",
]


def connect(kind, monkeypatch, tmp_path):
    """The double, the settings that use it, and a check that it does its job."""
    port = tmp_path / "port"

    def shows_draft(device):
        until(lambda: any(device.screen().draft.text in row for row in double.rows()))

    def speaks(device):
        before = len(double.played())
        device.rig.speaker.say("HI")
        until(lambda: len(double.played()) > before)

    def deletes(device):
        shorter = device.screen().draft.text[:-1]
        double.press(5)
        until(lambda: device.screen().draft.text == shorter)

    match kind:
        case "speaker":
            double = doubles.SoundCard(monkeypatch, tmp_path)
            return double, {"speech": {"output": "auto"}}, speaks
        case "buttons":
            double = doubles.Pins(monkeypatch)
            return double, {"buttons": {"delete": 5}}, deletes
        case "led":
            double = doubles.Pins(monkeypatch)
            return double, {"gpio": {"led": 12}}, lambda _: until(lambda: double.level(12))
        case "serial":
            double, kind = doubles.Pty(port), f"serial:{port}"
        case "sparkfun" | "matrix-orbital":
            double, kind = doubles.SerialLcd(port, kind), f"{kind}:{port}"
        case "hd44780-i2c":
            double = doubles.I2cHd44780(monkeypatch)
        case "hd44780-gpio":
            double = doubles.GpioHd44780(monkeypatch)
        case "ssd1306":
            double = doubles.Ssd1306(monkeypatch)
    return double, {"displays": [kind]}, shows_draft


@pytest.mark.parametrize("trouble", ["missing", "vanishes", "hangs"])
@pytest.mark.parametrize("kind", PARTS)
def test_a_part_fails_and_returns(kind, trouble, monkeypatch, tmp_path):
    hurry(monkeypatch, hangs=trouble == "hangs")
    double, flags, works = connect(kind, monkeypatch, tmp_path)
    if trouble == "missing":
        double.unplug()
    with ExitStack() as stack:
        stack.callback(double.close)
        device = stack.enter_context(appliance(**flags))
        device.source.frames.put("DRAFT")
        until(lambda: device.screen().draft.text == "DRAFT")
        if trouble != "missing":
            until(lambda: all(part.tried.is_set() for part in device.rig.hardware))
            works(device)
            double.hang() if trouble == "hangs" else double.unplug()
        draft = device.screen().draft.text + "S"
        device.source.frames.put("S")
        device.rig.speaker.say("HI")

        (fault,) = until(lambda: device.screen().faults)
        assert (fault.problem == "not answering") == (trouble == "hangs")
        assert fault.advice
        double.plug()
        until(lambda: not device.screen().faults and device.screen().draft.text == draft)
        works(device)


def test_the_waits_add_up_to_a_return_within_five_seconds():
    assert peripheral.TICK_S + peripheral.RETRY_S < 5
    assert max(peripheral.STEP_S, peripheral.CONNECT_S) + peripheral.ABANDON_S < 5


def test_an_idle_lcd_that_was_unplugged_is_drawn_again(monkeypatch):
    hurry(monkeypatch)
    lcd = doubles.I2cHd44780(monkeypatch)
    with appliance(displays=["hd44780-i2c"]) as device:
        until(lambda: "ABC" in lcd.rows()[0])
        lcd.unplug()
        until(lambda: device.screen().faults)
        lcd.plug()
        until(lambda: lcd.rows() == ["_            ABC", "Spell a word    "])


def test_one_display_shows_the_fault_of_another(monkeypatch, tmp_path):
    hurry(monkeypatch)
    lcd = doubles.I2cHd44780(monkeypatch, 20, 4)
    displays = ["hd44780-i2c", f"sparkfun:{tmp_path}/absent"]
    with appliance(displays=displays, lcd={"size": "20x4"}):
        until(lambda: lcd.rows()[1].strip() == "LCD 2: not found")


def test_frames_flow_while_the_player_and_the_port_are_stuck(monkeypatch, tmp_path):
    card = doubles.SoundCard(monkeypatch, tmp_path)
    card.hang()
    with closing(doubles.Pty(tmp_path / "port")) as port:
        port.hang()
        with appliance(speech={"output": "auto"}, displays=[f"serial:{port.link}"]) as device:
            device.source.frames.put(Word("HI", 0.9))
            until(card.stuck_player)
            frames = device.pipeline.frames
            until(lambda: device.pipeline.frames > frames + 20)
            assert device.screen().utterances[0].outcome is Outcome.SAYING
            port.plug()


def test_a_part_that_always_hangs_leaves_only_a_few_threads(monkeypatch):
    monkeypatch.setattr(peripheral, "CONNECT_S", 0)
    monkeypatch.setattr(peripheral, "ABANDON_S", 0)
    release, attempts = threading.Event(), []

    class Hopeless(peripheral.Peripheral):
        name = "Hopeless"

        @contextmanager
        def connect(self):
            attempts.append(1)
            release.wait()
            yield lambda: None

    with doubles.running(Hopeless()) as part:
        until(lambda: part.check() and len(attempts) > peripheral.MAX_ABANDONED)
        for _ in range(100):
            part.check()
        assert len(attempts) == peripheral.MAX_ABANDONED + 1
        release.set()


@pytest.mark.parametrize("trouble", ["unplug", "hang"])
def test_a_camera_fault_is_shown_and_the_word_can_be_finished(trouble, monkeypatch):
    plug, letters = doubles.Plug(), ["HEL"]

    class Camera:
        def read(self):
            threading.Event().wait(0.005)
            plug.touch()
            return Frame(0.0, None)

        def close(self):
            pass

    def read(self, frame, read=ScriptedPipeline.read):
        return read(self, letters.pop() if letters else "")

    monkeypatch.setattr(ScriptedPipeline, "read", read)
    source = LiveSource(Camera, stall_s=0.3, retry_s=0.02)
    with closing(source), closing(plug), appliance(source) as device:
        until(lambda: device.screen().draft.text == "HEL")
        getattr(plug, trouble)()
        until(lambda: device.screen().faults and not device.pipeline.spelling)
        assert device.screen().draft.text == "HEL"
        letters.append(Word("LO", 0.9))
        plug.plug()
        assert until(lambda: device.screen().utterances)[0].text == "HELLO"
        until(lambda: not device.screen().faults)
