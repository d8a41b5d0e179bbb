"""All the parts that the settings ask for, as one object for the loop."""

import time
from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from typing import Self

from edgesign.devices import gpio, serial_displays, watchdog
from edgesign.devices.display import Display
from edgesign.devices.hd44780 import GpioLcd, I2cLcd
from edgesign.devices.keys import Keys, Press
from edgesign.devices.microphone import Microphone
from edgesign.devices.peripheral import Peripheral
from edgesign.devices.screen import Screen
from edgesign.devices.speaker import Speaker
from edgesign.devices.ssd1306 import Oled
from edgesign.devices.terminal import FaultLog, Terminal
from edgesign.settings import Settings

ALL_WELL = "All parts are working"
HURRIED_CLOSE_S = 0.6
PATIENT_CLOSE_S = 3.0


def display_named(name: str, settings: Settings) -> Display:
    """Any display but the terminal. The settings have already checked the name."""
    kind, _, place = name.partition(":")
    lcd = settings.lcd
    match kind:
        case "serial":
            return serial_displays.PlainSerial(place, lcd)
        case "sparkfun":
            return serial_displays.SerialLcd(place, lcd, serial_displays.SPARKFUN)
        case "matrix-orbital":
            return serial_displays.SerialLcd(place, lcd, serial_displays.MATRIX_ORBITAL)
        case "hd44780-gpio":
            return GpioLcd(lcd, settings.gpio)
    address = int(place, 16) if place else None
    return Oled(address, lcd) if kind == "ssd1306" else I2cLcd(address, lcd)


class Rig:
    """A context manager. No method waits for a part, and leaving it waits only briefly."""

    def __init__(
        self,
        settings: Settings,
        streams: bool = True,
        listens: bool = False,
        page: Display | None = None,
    ) -> None:
        """Without ``streams``, nothing is written to standard output or standard error."""
        self.quit = False
        self.pairing = ""
        self.speaker = Speaker(settings.speech)
        self.microphone = Microphone(settings.captions.microphone, self.speaker)
        self.keys = Keys(on_quit=self._quit)
        self._watchdog = watchdog.Watchdog()
        self._pressed: deque[Press] = deque(maxlen=32)
        self._power = gpio.PowerOff()
        self._screen = Screen(settings.mode)

        names = dict.fromkeys(settings.displays)
        self.displays = [display_named(name, settings) for name in names if name != "terminal"]
        if settings.gpio.led is not None:
            self.displays.append(gpio.StatusLed(settings.gpio))
        if page:
            self.displays.append(page)
        self.hardware: list[Peripheral] = [self.speaker, *self.displays]
        if listens and settings.captions.microphone != "off":
            self.hardware.append(self.microphone)
        if settings.buttons.pins:
            self.hardware.append(
                gpio.ButtonPanel(
                    settings.buttons, settings.gpio, self._pressed.append, self._power.request
                )
            )
        _number_namesakes(self.hardware)

        writers: list[Display] = [FaultLog()]
        if "terminal" in names and (settings.log_text or not watchdog.output_is_log()):
            writers.append(Terminal(on_closed=self._quit))
        self._parts = list(self.hardware)
        if streams:
            self.displays += writers
            self._parts += writers
        if settings.buttons.shutdown is not None:
            self._parts.append(self._power)

    def __enter__(self) -> Self:
        for display in self.displays:
            display.show(self._screen)
        for part in self._parts:
            part.start()
        return self

    def __exit__(self, interruption: object, *_: object) -> None:
        deadline = time.monotonic() + (HURRIED_CLOSE_S if interruption else PATIENT_CLOSE_S)
        self.keys.close()
        self.speaker.stop()
        last = replace(
            self._screen, utterances=self.speaker.utterances, listening=False, pairing=""
        )
        if (interruption or self.quit) and not self._power.asked:
            last = replace(last, notice="Stopped")  # an LCD keeps its text, and would look alive
        self._send(last)
        for part in self._parts:
            part.stop()
        for part in self._parts:
            part.join(deadline - time.monotonic())

    def actions(self) -> Sequence[Press]:
        """The keys and buttons pressed since the last call."""
        return self.keys.pressed() + [self._pressed.popleft() for _ in range(len(self._pressed))]

    def show(self, screen: Screen) -> None:
        """Add the parts' own news to the screen, and show it. Feeds the watchdog."""
        faults = (*screen.faults, *filter(None, (part.check() for part in self._parts)))
        notice = "Shutting down" if self._power.asked else screen.notice
        self._send(
            replace(
                screen,
                utterances=self.speaker.utterances,
                faults=faults,
                notice=notice,
                captions=self.microphone.captions,
                listening=self.microphone.listening,
                hearing=self.microphone.hearing,
                pairing=self.pairing,
            )
        )
        self._watchdog.feed("; ".join(map(str, faults)) or ALL_WELL)

    def _send(self, screen: Screen) -> None:
        self._screen = screen
        for display in self.displays:
            display.show(screen)

    def _quit(self) -> None:
        self.quit = True


def _number_namesakes(parts: list[Peripheral]) -> None:
    """So that a fault says which of two LCDs has it."""
    names = [part.name for part in parts]
    for index, part in enumerate(parts):
        if names.count(part.name) > 1:
            part.name += f" {names[: index + 1].count(part.name)}"
