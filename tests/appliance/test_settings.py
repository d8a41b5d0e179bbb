import re
from pathlib import Path

import pytest

from edgesign import paths, settings
from edgesign.recognition.reading import Mode
from edgesign.settings import Settings, SettingsError

EXAMPLE = Path(__file__).parents[2] / "systemd" / "edgesign.toml"


@pytest.fixture
def file(tmp_path):
    def write(content):
        path = tmp_path / "edgesign.toml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


def test_the_example_names_every_key_with_its_default(file):
    assert settings.load(EXAMPLE) == Settings()
    text = re.sub(r"(?m)^#(\w+ = )", r"\1", EXAMPLE.read_text())
    everything = settings.load(file(text))
    assert everything == Settings(buttons=everything.buttons, gpio=everything.gpio)
    assert len(everything.buttons.pins) == 7
    named = set(re.findall(r"(?m)^\[?(\w+)", text))
    assert named == {key.rpartition(".")[2] for key in settings._every_key()}
    settings.override(everything, {"displays": ["hd44780-gpio", "ssd1306"]})  # no pin is shared


@pytest.mark.parametrize(
    "content",
    [
        'mode = "digits"\nwords = ["José"]\n[speech]\nrate_wpm = 200',
        '\ufeffmode = "digits"\r\nwords = ["José"]\r\n[speech]\r\nrate_wpm = 200\r\n',
        "mode = ' Digits'\rwords = ['José',]\r\tspeech.rate_wpm = '200' # fast\r",
    ],
)
def test_a_file_as_people_save_it(file, content):
    loaded = settings.load(file(content))
    assert (loaded.mode, loaded.words, loaded.speech.rate_wpm) == (Mode.DIGITS, ("José",), 200)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('dispalys = ["terminal"]', "Unknown key 'dispalys'. Did you mean displays?"),
        ("[speech]\nrate = 150", "Unknown key 'speech.rate'. Did you mean rate_wpm?"),
        ("[speech]\nvolume = 50", "Did you mean volume_percent?"),
        ("[speach]", "Did you mean speech?"),
        ("zzz = 1", "Use one of: source, mode"),
        ('voice = "en"', "Put voice under [speech]."),
        ('[gpio]\nwords = ["A"]', "Put words above the first [section]."),
        ('mode = "numbers"', 'mode cannot be "numbers". Use "letters", "digits", "words" or'),
        ("[speech]\nrate_wpm = 9", "speech.rate_wpm cannot be 9. Use a whole number from 80"),
        ("[speech]\nvolume_percent = 0.5", "Use a whole number from 1 to 200"),
        ("[gpio]\nshutdown_hold_s = nan", "Use seconds from"),
        ("[buttons]\nnext = true", "Use a BCM pin"),
        ('displays = ["lcd"]', "hd44780-i2c"),
        ('displays = ["serial:"]', "serial:PORT"),
        ('displays = ["ssd1306:0xFF"]', "ssd1306:0x3D"),
        ('words = "Anya"', 'Use a list such as ["Anya"'),
        ('[speech]\noutput = "none"', 'Use "auto", "off" or "./none"'),
        ('speech = "off"', "speech is a section. Write [speech]"),
        ("\n\nmode = digits", 'Line 3: Invalid value. Write key = "text"'),
        ("mode = “digits”", "Line 1: curly quotes"),
        ('mode\u00a0= "digits"', "Line 1: stray character U+00A0"),
        ('mode = "digits"\nmode = "letters"\n', "Line 2: this key or section appears twice"),
        ('words = ["A"\n', "Line 1: a list is not closed"),
        ("[buttons]\nnext = 5\nclear = 5", "buttons.next and buttons.clear both use pin 5"),
        ('displays = ["hd44780-gpio"]\ngpio.led = 17', "gpio.led and lcd.pins both use pin 17"),
        ('mode = "digits"'.encode("utf-16"), "Save it as UTF-8"),
        pytest.param("#" * 1_000_001, "larger than 1 MB", id="huge"),
        pytest.param("words = " + "[" * 5000, "cannot be read as TOML", id="nested"),
        pytest.param("source = " + "9" * 5000, "cannot be read as TOML", id="long number"),
    ],
)
def test_an_error_names_the_place_and_the_fix(file, content, message):
    path = file(content)
    with pytest.raises(SettingsError, match=re.escape(message)) as error:
        settings.load(path)
    assert str(path) in str(error.value)
    assert "\n" not in str(error.value)


def test_a_named_file_must_exist(tmp_path):
    with pytest.raises(SettingsError, match="No such file"):
        settings.load(tmp_path / "absent.toml")


def test_the_users_file_comes_before_the_appliances(file, tmp_path, monkeypatch):
    monkeypatch.setenv("EDGESIGN_HOME", str(tmp_path))
    monkeypatch.setattr(paths, "SYSTEM_CONFIGURATION", tmp_path / "system.toml")
    assert settings.load(None) == Settings()
    (tmp_path / "system.toml").write_text('words = ["SYSTEM"]')
    assert settings.load(None).words == ("SYSTEM",)
    file('words = ["MINE"]')
    assert settings.load(None).words == ("MINE",)


def test_flags_override_only_what_they_name(file):
    loaded = settings.load(file('mode = "digits"\n[speech]\noutput = "/x"\nvoice = "en"'))
    merged = settings.override(loaded, {"mode": None, "speech": {"output": "Off"}})
    assert (merged.mode, merged.speech.output, merged.speech.voice) == (Mode.DIGITS, "off", "en")


def test_the_display_is_salvaged_from_a_faulty_file(file):
    path = file('mode = digits\ndisplay = ["ssd1306"]\n[lcd]\nbaud = 1\nsize = "20x4"')
    salvaged = settings.salvage(path)
    assert (salvaged.displays, salvaged.lcd) == (("ssd1306",), settings.Lcd(size="20x4"))


@pytest.mark.parametrize("name", ["Letters", "a\tb\n.mp4", "caf\udce9.mp4", "1e3", " x "])
def test_a_path_is_kept_as_typed(name):
    merged = settings.override(Settings(), {"source": name, "speech": {"output": name}})
    assert (merged.source, merged.speech.output) == (name, name)


@pytest.mark.parametrize("key", [key for key in settings._every_key() if "." in key] + ["source"])
def test_every_key_has_a_fix_for_a_wrong_type(file, key):
    with pytest.raises(SettingsError, match=rf"{key} cannot be .*\. Use (?!None)"):
        settings.load(file(f"{key} = [2027-01-01]"))


@pytest.mark.parametrize(
    "line",
    [
        "password = 271828",
        "pasword = 271828",
        "password = 271828x",
        'broker = "mqtt://desk:271828@teacher.local"',
        'password = "271828"\nbroker = "teacher.local"',
    ],
)
def test_no_message_shows_the_brokers_password(line, tmp_path):
    (tmp_path / "a.toml").write_text(f"[classroom]\n{line}\n")
    with pytest.raises(settings.SettingsError) as error:
        settings.load(tmp_path / "a.toml")
    assert "271828" not in str(error.value)


def test_the_password_is_never_printed():
    chosen = settings.override(settings.Settings(), {"classroom": {"password": "27 1828"}})
    assert (chosen.classroom.password, "27 1828" in repr(chosen)) == ("27 1828", False)
