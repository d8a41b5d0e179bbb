import termios
import time
from contextlib import closing

import pytest

from edgesign import settings
from edgesign.conversation.draft import Draft
from edgesign.devices.gpio import StatusLed
from edgesign.devices.keys import Keys
from edgesign.devices.rig import Rig
from edgesign.devices.screen import Fault, Screen
from edgesign.recognition.reading import Action
from tests.devices.doubles import Pins, Pty, hurry, program, running, until

BUTTONS = {"delete": 5, "next": 6, "confirm": 13, "repeat": 19, "clear": 26, "mode": 16}


@pytest.fixture
def pins(monkeypatch):
    hurry(monkeypatch)
    return Pins(monkeypatch)


@pytest.fixture
def systemctl(monkeypatch, tmp_path):
    """Stands in for systemctl, and exits with the status in the file ``answer``."""
    program(monkeypatch, tmp_path, "systemctl", 'echo "$@" >> calls; exit $(cat answer)')
    (tmp_path / "answer").write_text("0")
    return tmp_path


@pytest.fixture
def rig(pins, systemctl):
    flags = {
        "speech": {"output": "off"},
        "buttons": {**BUTTONS, "shutdown": 21},
        "gpio": {"shutdown_hold_s": 0.5},
    }
    with Rig(settings.override(settings.Settings(), flags)) as rig:
        assert all(part.tried.wait(20) for part in rig.hardware)
        yield rig


def shown(rig):
    rig.show(Screen())
    return rig.displays[0].screen


def test_each_key_is_its_action_and_the_terminal_is_put_back(tmp_path):
    with closing(Pty(tmp_path / "tty")) as terminal:
        before, quits = termios.tcgetattr(terminal.slave), []
        with closing(Keys(lambda: quits.append(1), terminal.slave)) as keys:
            assert keys.pressed() == []
            terminal.type(b"\x7f\t\r\x1b[C\x1bOR\xc3\xa9xRcmqm")
            assert until(keys.pressed) == list(Action)
        assert (termios.tcgetattr(terminal.slave), quits) == (before, [1])


def test_a_terminal_that_goes_away_is_let_go(tmp_path):
    terminal = Pty(tmp_path / "tty")
    with closing(Keys(lambda: None, terminal.slave)) as keys:
        keys.pressed()
        terminal.unplug()
        assert (keys.pressed(), keys.present) == ([], False)


def test_each_button_is_its_action(rig, pins):
    for pin in BUTTONS.values():
        pins.press(pin)
    assert rig.actions() == list(Action)
    assert rig.actions() == []


def test_only_a_held_button_shuts_down(rig, pins, systemctl):
    pins.press(21)
    time.sleep(0.7)
    assert not (systemctl / "calls").exists()
    pins.factory.pin(21).drive_low()
    until(lambda: shown(rig).notice == "Shutting down")
    until(lambda: (systemctl / "calls").exists() and (systemctl / "calls").read_text())
    assert (systemctl / "calls").read_text() == "poweroff --no-ask-password --no-wall\n"


def test_a_refused_shutdown_is_shown(rig, pins, systemctl):
    (systemctl / "answer").write_text("1")
    pins.factory.pin(21).drive_low()
    assert str(until(lambda: shown(rig).faults)[0]) == "Shutdown: refused"
    assert shown(rig).notice == ""


@pytest.mark.parametrize(
    "screen", [Screen(faults=(Fault("A", "b"),)), Screen(draft=Draft("A", waiting=True))]
)
def test_the_led_is_lit_then_blinks_then_goes_out(pins, screen):
    with running(StatusLed(settings.Gpio(led=12))) as led:
        until(lambda: led.tried.is_set() and pins.level(12))
        led.show(screen)
        until(lambda: not pins.level(12))
        until(lambda: pins.level(12))
    assert pins.factory.pin(12).function == "input"
