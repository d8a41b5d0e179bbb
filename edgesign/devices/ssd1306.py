"""The 128x64 SSD1306 OLED on I2C, as four rows of 21 tall characters."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from edgesign.devices.display import Grid, GridDisplay
from edgesign.devices.hd44780 import I2C_ADVICE
from edgesign.settings import Lcd

DEFAULT_ADDRESS = 0x3C
CELL_WIDTH = 6
COLUMNS, ROWS = 21, 4
SET_COLUMNS, SET_PAGES, NO_OPERATION = 0x21, 0x22, 0xE3


class _Cells:
    def __init__(self, oled: Any) -> None:
        self._oled = oled

    def write(self, row: int, column: int, text: str) -> None:
        """The panel's memory is in pages, each eight dots high with the lowest bit on top."""
        from luma.core.legacy.font import LCD_FONT

        glyphs = np.array([LCD_FONT[ord(c)][:CELL_WIDTH] for c in text], np.uint8).reshape(1, -1)
        dots = np.unpackbits(glyphs, axis=0, bitorder="little").repeat(2, axis=0)
        left = column * CELL_WIDTH
        right = left + dots.shape[1] - 1
        self._oled.command(SET_COLUMNS, left, right, SET_PAGES, 2 * row, 2 * row + 1)
        self._oled.data(np.packbits(dots, axis=0, bitorder="little").ravel().tolist())

    def probe(self) -> None:
        self._oled.command(NO_OPERATION)


class Oled(GridDisplay):
    def __init__(self, address: int | None, lcd: Lcd) -> None:
        super().__init__("OLED", COLUMNS, ROWS)
        self._address = DEFAULT_ADDRESS if address is None else address
        self._bus = lcd.i2c_bus
        self.advice = I2C_ADVICE.format(
            bus=self._bus, address=self._address, example="ssd1306:0x3D"
        )

    @contextmanager
    def open(self) -> Iterator[Grid]:
        from luma.core.interface.serial import i2c
        from luma.oled.device import ssd1306

        wire = i2c(port=self._bus, address=self._address)
        try:
            wire.command(NO_OPERATION)
            # luma's exit hook keeps each device for ever, then writes to it on a bus that may
            # hang. Emptied, the device holds no memory and the hook does nothing.
            vars(ssd1306(wire)).clear()
            yield _Cells(wire)
        finally:
            wire.cleanup()
