"""HD44780 character LCDs, behind a PCF8574 on I2C or straight on the GPIO pins."""

import os
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from typing import Any

from edgesign.devices.display import Grid, GridDisplay
from edgesign.devices.peripheral import DeviceError
from edgesign.settings import Gpio, Lcd

DEFAULT_ADDRESS = 0x27
I2C_ADVICE = (
    "Check the wires, that I2C is on in raspi-config, that the user is in the i2c group, and that "
    "`i2cdetect -y {bus}` lists {address:x}. Another address goes after the name, as in {example}."
)


@dataclass(frozen=True)
class _Cells:
    lcd: Any
    probe: Callable[[], None]

    def write(self, row: int, column: int, text: str) -> None:
        self.lcd.cursor_pos = (row, column)
        for code in text.encode("ascii"):
            self.lcd.write(code)


class I2cLcd(GridDisplay):
    def __init__(self, address: int | None, lcd: Lcd) -> None:
        super().__init__("LCD", lcd.columns, lcd.rows)
        self._address = DEFAULT_ADDRESS if address is None else address
        self._lcd = lcd
        self.advice = I2C_ADVICE.format(
            bus=lcd.i2c_bus, address=self._address, example="hd44780-i2c:0x3F"
        )

    @contextmanager
    def open(self) -> Iterator[Grid]:
        from RPLCD.i2c import CharLCD

        # RPLCD opens the bus and never closes it, not even when the LCD fails to answer.
        lcd = CharLCD.__new__(CharLCD)
        try:
            lcd.__init__(
                "PCF8574",
                self._address,
                port=self._lcd.i2c_bus,
                cols=self._lcd.columns,
                rows=self._lcd.rows,
                auto_linebreaks=False,
            )
            yield _Cells(lcd, probe=lambda: lcd.bus.read_byte(self._address))
        finally:
            if hasattr(lcd, "bus"):
                lcd.bus.close()


class GpioLcd(GridDisplay):
    """With RW grounded the LCD cannot answer, so only a fault of the pins is noticed."""

    advice = "Install python3-rpi-lgpio, add the user to the gpio group, and check gpio.chip."
    reopen_when_hung = False

    def __init__(self, lcd: Lcd, gpio: Gpio) -> None:
        super().__init__("LCD", lcd.columns, lcd.rows)
        self._lcd = lcd
        if gpio.chip is not None:
            os.environ["RPI_LGPIO_CHIP"] = str(gpio.chip)

    @contextmanager
    def open(self) -> Iterator[Grid]:
        try:
            from RPi import GPIO
        except (ImportError, RuntimeError) as error:  # the second is raised off a Pi
            raise DeviceError("no GPIO") from error
        from RPLCD.gpio import CharLCD

        rs, enable, *data = self._lcd.pins
        lcd = CharLCD(
            GPIO.BCM,
            pin_rs=rs,
            pin_e=enable,
            pins_data=data,
            cols=self._lcd.columns,
            rows=self._lcd.rows,
            auto_linebreaks=False,
        )
        with closing(lcd):
            yield _Cells(lcd, probe=lambda: None)
