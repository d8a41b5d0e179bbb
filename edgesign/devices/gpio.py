"""Buttons, each between its pin and ground, and a status LED, from its pin through 330 ohms."""

import subprocess
import threading
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any

from edgesign.devices.display import Display
from edgesign.devices.keys import Press, Switch
from edgesign.devices.peripheral import DeviceError, Peripheral, Step
from edgesign.recognition.reading import Action
from edgesign.settings import Buttons, Gpio

BOUNCE_S = 0.02
TUTOR_HOLD_S = 1.5
POWER_OFF_S = 10.0
REFUSAL_S = 15.0
ADVICE = "Install python3-lgpio, add the user to the gpio group, and check the pins and gpio.chip."
POWER_ADVICE = "Run the installer again: its polkit rule lets the user edgesign power off."

_factory_lock = threading.Lock()


def _gpiozero(chip: int | None) -> Any:
    """The library, with the one pin factory that all the pins share."""
    with _factory_lock, warnings.catch_warnings(action="ignore"):
        import gpiozero

        if chip is not None and gpiozero.Device.pin_factory is None:
            from gpiozero.pins.lgpio import LGPIOFactory

            gpiozero.Device.pin_factory = LGPIOFactory(chip)
        gpiozero.Device.ensure_pin_factory()
    return gpiozero


@contextmanager
def _pins(chip: int | None) -> Iterator[Any]:
    try:
        yield _gpiozero(chip)
    except ImportError as error:
        if error.name == "gpiozero":
            raise
        raise DeviceError("no GPIO") from error  # no lgpio, or no Pi


class ButtonPanel(Peripheral):
    name = "Buttons"
    advice = ADVICE
    reopen_when_hung = False

    def __init__(
        self,
        buttons: Buttons,
        gpio: Gpio,
        on_action: Callable[[Press], None],
        on_shutdown: Callable[[], None],
    ) -> None:
        super().__init__()
        self._buttons, self._gpio = buttons, gpio
        self._on_action, self._on_shutdown = on_action, on_shutdown

    @contextmanager
    def connect(self) -> Iterator[Step]:
        with _pins(self._gpio.chip) as gpiozero, ExitStack() as stack:
            buttons = []
            for name, pin in self._buttons.pins.items():
                hold_s = self._gpio.shutdown_hold_s if name == "shutdown" else TUTOR_HOLD_S
                button = gpiozero.Button(pin, bounce_time=BOUNCE_S, hold_time=hold_s)
                buttons.append(stack.enter_context(button))
                if name == "shutdown":
                    button.when_held = lambda: self._on_shutdown()
                elif name == "mode":
                    self._tap_or_hold(button)
                else:
                    button.when_pressed = partial(self._on_action, Action(name))

            def probe() -> None:
                for button in buttons:
                    _ = button.value

            yield probe

    def _tap_or_hold(self, button: Any) -> None:
        """Held, the mode button is the way to the tutor. So a tap counts only once it is over."""
        held = threading.Event()

        def hold() -> None:
            held.set()
            self._on_action(Switch.TUTOR)

        def release() -> None:
            if not held.is_set():
                self._on_action(Action.MODE)
            held.clear()

        button.when_held, button.when_released = hold, release


class StatusLed(Display):
    """Lit when all is well. Blinks slowly while a word waits, and fast while there is a fault."""

    name = "LED"
    advice = ADVICE
    reopen_when_hung = False

    def __init__(self, gpio: Gpio) -> None:
        super().__init__()
        self._gpio = gpio

    @contextmanager
    def connect(self) -> Iterator[Step]:
        with _pins(self._gpio.chip) as gpiozero, gpiozero.LED(self._gpio.led) as led:
            shown: float | None = None

            def step() -> None:
                nonlocal shown
                _ = led.value
                blink_s = 0.1 if self.screen.faults else 0.5 if self.screen.draft.waiting else 0.0
                if blink_s != shown:
                    led.blink(blink_s, blink_s) if blink_s else led.on()
                    shown = blink_s

            yield step


class PowerOff(Peripheral):
    """Asks logind, which needs no privilege but a polkit rule. A refusal stays on show a while."""

    name = "Shutdown"
    advice = POWER_ADVICE
    reopen_when_hung = False
    asked = False
    _refusal_shown_until = 0.0

    def request(self) -> None:
        self.asked = True
        self.wake()

    @contextmanager
    def connect(self) -> Iterator[Step]:
        done = False

        def step() -> None:
            nonlocal done
            if not self.asked and time.monotonic() < self._refusal_shown_until:
                raise DeviceError("refused")
            if not self.asked or done:
                return
            self.allow(POWER_OFF_S + 1)
            command = ["systemctl", "poweroff", "--no-ask-password", "--no-wall"]
            try:
                subprocess.run(
                    command,
                    stdin=subprocess.DEVNULL,
                    capture_output=True,
                    timeout=POWER_OFF_S,
                    check=True,
                )
            except (OSError, subprocess.SubprocessError) as error:
                self.asked = False
                self._refusal_shown_until = time.monotonic() + REFUSAL_S
                raise DeviceError("refused") from error
            done = True

        yield step
