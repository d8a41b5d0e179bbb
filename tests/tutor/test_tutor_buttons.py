"""A desk with no page and no keyboard: an LCD on a serial port, and buttons."""

import threading
from contextlib import closing

import psutil

from edgesign import appliance
from edgesign.captions import store
from edgesign.devices import gpio
from edgesign.devices.microphone import Microphone
from edgesign.devices.rig import Rig
from edgesign.tutor.progress import Progress
from tests.appliance.scripted import ScriptedSource
from tests.captions.room import Room
from tests.devices.doubles import Pins, SerialLcd, hurry, running, until
from tests.tutor.test_tutor_session import FPS, NO_HAND, Desk, held

DELETE, NEXT, CONFIRM, MODE = 5, 6, 13, 9


class Camera(ScriptedSource):
    count = 0

    def next_frame(self, timeout):
        if not (frame := super().next_frame(timeout)):
            return None
        self.count += 1
        return type(frame)(self.count / FPS, frame.hands)


def test_a_lesson_from_the_first_button_to_the_last(monkeypatch, tmp_path):
    def sees(top, below=""):
        until(lambda: lcd.rows()[0] == top and lcd.rows()[1].startswith(below), 60)

    def hold(pin, top):
        pins.factory.pin(pin).drive_low()
        sees(top)
        pins.factory.pin(pin).drive_high()

    def sign(shape):
        for frame in held(shape) + [NO_HAND] * FPS:
            camera.frames.put(frame)

    def learner():
        try:
            until(lambda: rigs and all(part.tried.is_set() for part in rigs[0].hardware))
            pins.press(MODE)
            sees("_            123")
            hold(MODE, "Who are you? 1/2")
            sees("Who are you? 1/2", ">New learner")
            pins.press(CONFIRM)
            sees("Lesson      1/14", ">First letters")
            pins.press(CONFIRM)
            sees("Sign B       1/7", "Four fingers up,")
            sign("L")
            sees("Not yet: B   1/7")
            sign("B")
            sees("Right: B     1/7", "Well done")
            pins.press(NEXT)
            sees("Sign C       2/8", "Curve fingers")
            pins.press(DELETE)
            pins.press(DELETE)
            sees("Who are you? 1/3", ">Learner 1")
            hold(MODE, "_            123")
        except AssertionError:
            failures.append(lcd.rows())
        finally:
            camera.frames.put(EOFError())

    def rig(*details, **more):
        rigs.append(Rig(*details, **more))
        return rigs[0]

    rigs = []
    monkeypatch.setattr(appliance, "Rig", rig)
    hurry(monkeypatch)
    monkeypatch.setattr(gpio, "TUTOR_HOLD_S", 0.5)
    pins, camera, failures = Pins(monkeypatch), Camera(), []
    with closing(SerialLcd(tmp_path / "port", "sparkfun")) as lcd:
        flags = {
            "displays": [f"sparkfun:{lcd.link}"],
            "buttons": {"delete": DELETE, "next": NEXT, "confirm": CONFIRM, "mode": MODE},
            "speech": {"output": "off"},
            "captions": {"microphone": "off"},
            "page": {"address": "off"},
        }
        threading.Thread(target=learner, daemon=True).start()
        appliance.serve(None, flags, lambda _: camera)
    assert failures == []
    attempts = [(a.name, a.lesson, a.sign, a.verdict) for a in Progress().attempts()]
    assert attempts == [("Learner 1", "First letters", "B", v) for v in ("wrong", "right")]


def test_the_microphone_is_off_for_as_long_as_the_tutor_runs(monkeypatch, tmp_path):
    store.set_up()
    hurry(monkeypatch)
    Room(monkeypatch, tmp_path / "room")
    desk = Desk("A")
    ear = desk.rig.microphone = Microphone("default", desk.rig.speaker)
    with running(ear):
        for tutoring in (False, True):
            desk.loop.set_tutoring(tutoring)
            until(lambda: ear.listening != tutoring, 60)  # noqa: B023 (it is called at once)
        until(
            lambda: not [c for c in psutil.Process().children() if "captions" in str(c.cmdline())]
        )
        assert ear.check() is None
