"""The settings, and how the TOML file and the flags become them.

Each type's description completes the sentence "Use ...", which is the fix that an error names.
"""

import difflib
import json
import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, get_args

import msgspec
from msgspec import Meta, Struct

from edgesign import paths
from edgesign.conversation.timing import Timing
from edgesign.errors import EdgesignError
from edgesign.recognition.reading import Mode

MAX_FILE_BYTES = 1_000_000


class SettingsError(EdgesignError):
    """The configuration file or a flag cannot be used."""


def _use(description: str, **limits: Any) -> Meta:
    return Meta(description=description, **limits)


_TEXT = r"^[^\x00]+\Z"
_DISPLAY = (
    r"^(terminal|hd44780-gpio|(hd44780-i2c|ssd1306)(:0x[0-7][0-9a-fA-F])?"
    r"|(serial|sparkfun|matrix-orbital):[^\x00-\x20][^\x00-\x1f]*)\Z"
)
_DISPLAYS = (
    'a list such as ["terminal"], of: terminal, serial:PORT, sparkfun:PORT, matrix-orbital:PORT, '
    "hd44780-gpio, hd44780-i2c, ssd1306 (the last two take an address, as in ssd1306:0x3D)"
)
_BYTE = r"(25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])"
_ADDRESS = rf"^(auto|off|{_BYTE}(\.{_BYTE}){{3}})\Z"
_HOST = r"^([\w.-]*|[0-9a-fA-F]*(:[0-9a-fA-F]*){2,7})\Z"
_SECRET = "classroom.password"
Text = Annotated[str, Meta(pattern=_TEXT)]
Line = Annotated[str, Meta(pattern=r"^[^\x00-\x1f]*\Z")]
PinNumber = Annotated[int, Meta(ge=0, le=27)]
Pin = Annotated[PinNumber | None, _use("a BCM pin number from 0 to 27")]


class Section(Struct, frozen=True):
    """A table of the file."""


class Speech(Section, frozen=True):
    output: Annotated[Text, _use('"auto", "off" or the path of a folder')] = "auto"
    when: Annotated[Timing, _use('"word", "letter" or "confirm"')] = Timing.WORD
    device: Annotated[Text, _use('a name from `aplay -L`, such as "default"')] = "default"
    voice: Annotated[Text, _use('a voice from `espeak-ng --voices`, such as "en-us"')] = "en-us"
    rate_wpm: Annotated[int, _use("a whole number from 80 to 450", ge=80, le=450)] = 160
    volume_percent: Annotated[int, _use("a whole number from 1 to 200", ge=1, le=200)] = 100


class Captions(Section, frozen=True):
    microphone: Annotated[Text, _use('"auto", "off" or a name from `arecord -L`')] = "auto"


class Page(Section, frozen=True):
    address: Annotated[
        str,
        _use(
            '"auto", "off", "127.0.0.1" for this computer alone, or "0.0.0.0" for its network',
            pattern=_ADDRESS,
        ),
    ] = "auto"
    port: Annotated[int, _use("a port such as 8420, or 0 for any free one", ge=0, le=65535)] = 8420


class Lcd(Section, frozen=True):
    size: Annotated[str, _use('"16x2" or "20x4"', pattern=r"^(16x2|20x4)\Z")] = "16x2"
    baud: Annotated[int, _use("a speed from 1200 to 1000000", ge=1200, le=1_000_000)] = 9600
    i2c_bus: Annotated[int, _use("the N of /dev/i2c-N, such as 1", ge=0, le=255)] = 1
    pins: Annotated[
        tuple[PinNumber, ...],
        _use("six BCM pin numbers, for RS, E, D4, D5, D6 and D7", min_length=6, max_length=6),
    ] = (25, 24, 23, 17, 27, 22)

    @property
    def columns(self) -> int:
        return int(self.size.split("x")[0])

    @property
    def rows(self) -> int:
        return int(self.size.split("x")[1])


class Buttons(Section, frozen=True):
    delete: Pin = None
    next: Pin = None
    confirm: Pin = None
    repeat: Pin = None
    clear: Pin = None
    mode: Pin = None
    shutdown: Pin = None

    @property
    def pins(self) -> dict[str, int]:
        """The pin of each button that has one."""
        return {name: pin for name, pin in msgspec.structs.asdict(self).items() if pin is not None}


class Gpio(Section, frozen=True):
    led: Pin = None
    chip: Annotated[
        Annotated[int, Meta(ge=0, le=255)] | None, _use("the N of /dev/gpiochipN, such as 0")
    ] = None
    shutdown_hold_s: Annotated[float, _use("seconds from 0.5 to 30", ge=0.5, le=30)] = 3.0


class Tutor(Section, frozen=True):
    start: Annotated[bool, _use("true or false")] = False
    learner: Annotated[Line, _use('a name, or "" to ask')] = ""
    lesson: Annotated[Line, _use('a lesson\'s title or file, or "" to ask')] = ""


class Classroom(Section, frozen=True):
    """With no ``broker``, the desk works alone."""

    broker: Annotated[
        str, _use('a host name or address alone, such as "teacher.local"', pattern=_HOST)
    ] = ""
    port: Annotated[int, _use("a port such as 8883", ge=1, le=65535)] = 8883
    password: Annotated[Line, _use("text in quotes")] = ""
    fingerprint: Annotated[
        str,
        _use(
            "the 64 hex digits that `edgesign classroom --set-up` wrote",
            pattern=r"^([0-9a-f]{64})?\Z",
        ),
    ] = ""

    def __repr__(self) -> str:
        return f"Classroom(broker={self.broker!r}, port={self.port}, ...)"


class Settings(Section, frozen=True):
    source: Annotated[
        Text | Annotated[int, Meta(ge=0)],
        _use('"auto", "picamera", "kinect", a camera\'s number or device, or a file'),
    ] = "auto"
    mode: Annotated[Mode, _use('"letters", "digits", "words" or "auto"')] = Mode.LETTERS
    words: Annotated[tuple[Text, ...], _use('a list such as ["Anya", "Okafor"]')] = ()
    displays: Annotated[tuple[Annotated[str, Meta(pattern=_DISPLAY)], ...], _use(_DISPLAYS)] = (
        "terminal",
    )
    log_text: Annotated[bool, _use("true or false")] = False
    speech: Speech = Speech()
    captions: Captions = Captions()
    page: Page = Page()
    lcd: Lcd = Lcd()
    buttons: Buttons = Buttons()
    gpio: Gpio = Gpio()
    tutor: Tutor = Tutor()
    classroom: Classroom = Classroom()


def load(path: Path | None = None) -> Settings:
    """The settings in ``path``, else in the usual file, else the defaults."""
    path = path or paths.configuration()
    if path is None:
        return Settings()
    problems: list[str] = []
    settings = _parse(_text_of(path), problems)
    problems += _shared_pins(settings)
    output = settings.speech.output
    if output not in ("auto", "off") and "/" not in output:
        # Or "none" would start recording the conversation in a folder of that name.
        problems.append(f'speech.output cannot be "{output}". Use "auto", "off" or "./{output}".')
    if settings.classroom.broker and not settings.classroom.fingerprint:
        fix = "Copy [classroom] whole from the file that `edgesign classroom --set-up` wrote."
        problems.append(f"classroom.fingerprint is missing. {fix}")
    if problems:
        raise SettingsError(f"{problems[0]} (in {path})")
    return settings


def salvage(path: Path | None) -> Settings:
    """Whatever is valid in a faulty file: enough, usually, to find the display and say so."""
    path = path or paths.configuration()
    try:
        return _parse(_text_of(path), []) if path else Settings()
    except SettingsError:
        return Settings()


def override(settings: Settings, flags: dict[str, Any]) -> Settings:
    """``flags`` is laid out like the file, with None for a flag that was not given."""
    problems: list[str] = []
    merged: Settings = _merge(settings, flags, "", problems)
    if merged.displays != settings.displays:
        problems += _shared_pins(merged)
    if problems:
        raise SettingsError(problems[0])
    return merged


def _text_of(path: Path) -> str:
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        guarded = isinstance(error, PermissionError) and path == paths.SYSTEM_CONFIGURATION
        fix = " Put `sudo -u edgesign` before the command." if guarded else ""
        raise SettingsError(f"Cannot read {path}: {error.strerror}.{fix}") from error
    except UnicodeDecodeError as error:
        raise SettingsError(f"{path} is not UTF-8 text. Save it as UTF-8.") from error
    if len(text) > MAX_FILE_BYTES:
        raise SettingsError(f"{path} is larger than 1 MB, so it is not a settings file.")
    return text


def _parse(text: str, problems: list[str]) -> Settings:
    """Notes each problem and goes on without the line or key that has it."""
    lines = text.rstrip().split("\n")
    while len(problems) < 10:
        try:
            return _merge(Settings(), tomllib.loads("\n".join(lines)), "", problems)
        except tomllib.TOMLDecodeError as error:
            place = re.search(r"at line (\d+)", str(error))
            number = int(place[1]) if place else len(lines)
            problems.append(f"Line {number}: {_syntax_fix(lines[number - 1], str(error))}")
            lines[number - 1] = ""
        except (RecursionError, ValueError):
            problems.append("It cannot be read as TOML: a list is too deep or a number too long.")
            break
    return Settings()


def _syntax_fix(line: str, error: str) -> str:
    reason = error.partition(" (at ")[0]
    if re.search("[\u2018\u2019\u201c\u201d\u201e]", line):
        return 'curly quotes. Use straight ones: ".'
    if odd := re.search(r"[^\t -~]", re.sub(r'".*"|#.*', "", line)):
        return f"stray character U+{ord(odd[0]):04X}. Type the line again."
    if reason.startswith("Cannot"):
        return "this key or section appears twice. Keep one."
    if "array" in reason:
        return 'a list is not closed. Put commas between its items and end it with "]".'
    return f'{reason}. Write key = "text", key = 12, key = true or key = ["a", "b"].'


def _merge(section: Any, table: dict[str, Any], prefix: str, problems: list[str]) -> Any:
    types = {field.name: field.type for field in msgspec.structs.fields(section)}
    changes = {}
    for key, value in table.items():
        if key not in types:
            meant = _meant(prefix, key)
            problems.append(f"Unknown key {prefix + key!r}. {_key_fix(prefix, meant, types)}")
            key = meant.removeprefix(prefix) if meant.startswith(prefix) else ""
        if value is None or key not in types:
            continue
        if not isinstance(current := getattr(section, key), Section):
            fix = get_args(types[key])[-1].description
            if isinstance(value, str) and f'"{value.strip().lower()}"' in fix:
                value = value.strip().lower()  # "Off" is the keyword, not a folder
            try:
                changes[key] = msgspec.convert(value, types[key], strict=False)
            except msgspec.ValidationError:
                shown = json.dumps(value, default=str, ensure_ascii=False)[:60]
                if prefix + key == _SECRET or "@" in shown:  # as in user:password@host
                    shown = "that"
                problems.append(f"{prefix}{key} cannot be {shown}. Use {fix}.")
        elif isinstance(value, dict):
            changes[key] = _merge(current, value, f"{key}.", problems)
        else:
            keys = ", ".join(current.__struct_fields__)
            problems.append(f"{key} is a section. Write [{key}], and under it any of: {keys}.")
    return msgspec.structs.replace(section, **changes)


def _every_key() -> Iterator[str]:
    for name, value in msgspec.structs.asdict(Settings()).items():
        yield name
        if isinstance(value, Section):
            yield from (f"{name}.{key}" for key in value.__struct_fields__)


def _meant(prefix: str, key: str) -> str:
    """The known key most like this one, in its own section if that has the name; or ""."""
    known: dict[str, str] = {}
    for full in sorted(_every_key(), key=lambda full: full.rpartition(".")[0] != prefix[:-1]):
        known.setdefault(full.rpartition(".")[2], full)
    close = difflib.get_close_matches(key.lower(), known, n=1, cutoff=0.58)
    return known[close[0]] if close else ""


def _key_fix(prefix: str, meant: str, keys: dict[str, Any]) -> str:
    section, _, name = meant.rpartition(".")
    if not meant:
        return f"Use one of: {', '.join(keys)}."
    if section == prefix[:-1]:
        return f"Did you mean {name}?"
    return f"Put {name} " + (f"under [{section}]." if section else "above the first [section].")


def _shared_pins(settings: Settings) -> Iterator[str]:
    uses = [(f"buttons.{name}", pin) for name, pin in settings.buttons.pins.items()]
    if settings.gpio.led is not None:
        uses.append(("gpio.led", settings.gpio.led))
    kinds = {name.partition(":")[0] for name in settings.displays}
    if "hd44780-gpio" in kinds:
        uses += [("lcd.pins", pin) for pin in settings.lcd.pins]
    if kinds & {"hd44780-i2c", "ssd1306"} and settings.lcd.i2c_bus == 1:
        uses += [("the I2C display", pin) for pin in (2, 3)]
    users: dict[int, str] = {}
    for name, pin in uses:
        if pin in users:
            yield f"{users[pin]} and {name} both use pin {pin}. Give each its own."
        users[pin] = name
