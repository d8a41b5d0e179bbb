import logging

import numpy as np
import pytest

from edgesign import checks
from edgesign.capture.frame import Frame
from edgesign.cli import main
from tests.appliance.scripted import ScriptedSource
from tests.devices import doubles


@pytest.fixture
def doctor(monkeypatch, tmp_path, capsys, caplog):
    """Runs it on a settings file, with the system's programs answering as given."""
    caplog.set_level(logging.INFO, "edgesign.capture")  # so that its level is put back
    monkeypatch.setattr(checks, "WATCH_S", 0.2)

    def run(config, **answers):
        for name in ("systemctl", "busctl", "vcgencmd"):
            doubles.program(monkeypatch, tmp_path, name, answers.get(name, "exit 1"))
        (tmp_path / "edgesign.toml").write_text(config)
        status = main(["doctor", "--config", str(tmp_path / "edgesign.toml")])
        return status, capsys.readouterr().out

    return run


def camera(monkeypatch, grey):
    class Camera(ScriptedSource):
        t = 0.0

        def next_frame(self, timeout):
            self.t += 1 / 30
            return Frame(self.t, np.full((48, 64, 3), grey, np.uint8))

    monkeypatch.setattr(checks, "open_source", lambda name: Camera())
    monkeypatch.setattr(checks, "MIN_FPS", 0)


def test_a_sound_device_passes(doctor, monkeypatch):
    checks.store.set_up()
    camera(monkeypatch, grey=128)
    lcd = doubles.I2cHd44780(monkeypatch)
    doubles.Pins(monkeypatch)
    status, out = doctor(
        'displays = ["hd44780-i2c"]\nspeech.device = "null"\nbuttons.shutdown = 21\ngpio.led = 12',
        busctl="""echo 's "yes"'""",
        vcgencmd="echo throttled=0x0",
    )
    parts = "Settings Networks Camera Speaker LCD LED Page Microphone Buttons Shutdown Power"
    assert [line.split(":")[0] for line in out.splitlines()] == [f"ok   {p}" for p in parts.split()]
    assert (status, lcd.rows()[1]) == (0, "edgesign doctor ")


def test_each_fault_comes_with_its_fix(doctor, monkeypatch, tmp_path):
    monkeypatch.setenv("EDGESIGN_MODELS", str(tmp_path / "models"))
    source = ScriptedSource()
    source.fault, source.advice = "No camera", "Plug one in."
    monkeypatch.setattr(checks, "open_source", lambda name: source)
    doubles.Ssd1306(monkeypatch).unplug()
    doubles.Pins(monkeypatch).unplug()
    status, out = doctor(
        'mdoe = 1\ndisplays = ["ssd1306"]\nbuttons.shutdown = 21\nspeech.device = "hw:Absent"\n'
        'page.address = "off"\ncaptions.microphone = "hw:Absent"',
        busctl="""echo 's "challenge"'""",
        vcgencmd="echo throttled=0x50005",
    )
    lines = out.splitlines()
    fixes = {line.split(":")[0]: fix for line, fix in zip(lines[::2], lines[1::2], strict=True)}
    expected = {
        "Settings": "Did you mean mode?",
        "Networks": "edgesign setup",
        "Camera": "Plug one in.",
        "Speaker": "aplay -L",
        "OLED": "i2cdetect -y 1",
        "Microphone": "edgesign setup",
        "Buttons": "gpio group",
        "Shutdown": "polkit",
        "Power": "stronger supply",
    }
    assert status == 1
    assert [part for part, fix in expected.items() if fix not in fixes[f"FAIL {part}"]] == []
    assert not (tmp_path / "models").exists()


def test_a_covered_lens_is_named(doctor, monkeypatch):
    checks.store.set_up()
    camera(monkeypatch, grey=1)
    assert "too dark\n     Add light" in doctor('speech.output = "off"')[1]


@pytest.mark.parametrize(("report", "status"), [("All parts are working", 0), ("No camera", 1)])
def test_a_running_service_reports_for_itself(doctor, report, status):
    result = doctor("", systemctl=f'[ "$1" = is-active ] && echo active || echo {report}')
    assert result[0] == status
    assert f"Service: running. {report}" in result[1]


def test_an_earlier_releases_networks_get_the_fix_for_an_offline_device(
    doctor, monkeypatch, tmp_path, capsys
):
    ready, old = checks.store.fetch(), tmp_path / "old"
    old.mkdir()
    for name in (checks.store.LANDMARK, checks.store.FACE):
        (old / name).symlink_to(ready / name)
    (old / "hand_landmark_int8_78703fd7.tflite").touch()
    monkeypatch.setenv("EDGESIGN_MODELS", str(old))
    camera(monkeypatch, grey=128)
    out = doctor('speech.output = "off"')[1]
    assert "lacks palm_detection_lite.tflite, hand_landmark_lite.tflite\n" in out
    assert "--from" in out
    assert main(["setup", "--from", str(old)]) == 1
    assert "If an earlier release made that folder" in capsys.readouterr().err
