"""Displays on a serial port: plain text, SparkFun OpenLCD and Matrix Orbital."""

import select
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace

import serial

from edgesign.devices import transcript
from edgesign.devices.display import Display, Grid, GridDisplay
from edgesign.devices.layout import printable
from edgesign.devices.peripheral import STEP_S, DeviceError, Step
from edgesign.devices.screen import Screen
from edgesign.settings import Lcd

BLOCKED_S = 1.0
ADVICE = "Check the cable and the name {}, and that the user is in the dialout group."


class Port:
    def __init__(self, path: str, baud: int) -> None:
        self._serial = serial.Serial(path, baud, write_timeout=BLOCKED_S)

    def send(self, content: bytes) -> None:
        """Returns once the bytes have left, so that no backlog builds up behind a slow line."""
        try:
            # pyserial would spin on a port that is already full.
            if not select.select([], [self._serial], [], BLOCKED_S)[1]:
                raise serial.SerialTimeoutException
            self._serial.write(content)
        except serial.SerialTimeoutException as error:
            raise DeviceError("not answering") from error
        self._serial.flush()

    def probe(self) -> None:
        """Asking anything of an unplugged port raises."""
        _ = self._serial.in_waiting

    def close(self) -> None:
        self._serial.close()


class PlainSerial(Display):
    """A line of ASCII, ended by CR LF, for each change."""

    name = "Serial"

    def __init__(self, path: str, lcd: Lcd) -> None:
        super().__init__()
        self.advice = ADVICE.format(path)
        self._path, self._baud = path, lcd.baud
        self._shown: Screen | None = None

    @contextmanager
    def connect(self) -> Iterator[Step]:
        # What was plugged in may be blank. It gets the present state and the words it missed.
        if self._shown:
            shown = self._shown
            self._shown = Screen(utterances=shown.utterances[:-1], captions=shown.captions[:-1])

        def step() -> None:
            port.probe()
            screen = self.screen
            # Its own fault could only reach it once it was untrue.
            screen = replace(screen, faults=tuple(f for f in screen.faults if f.part != self.name))
            for line in transcript.changes(self._shown, screen):
                self.allow(STEP_S + 10 * len(line) / self._baud)
                port.send(printable(line).encode("ascii") + b"\r\n")
            self._shown = screen

        with closing(Port(self._path, self._baud)) as port:
            yield step


@dataclass(frozen=True)
class Dialect:
    start: bytes
    move: Callable[[int, int], bytes]


SPARKFUN = Dialect(
    start=b"\x7c\x2d",  # clear
    move=lambda row, column: bytes([0xFE, 0x80 + (0x00, 0x40, 0x14, 0x54)[row] + column]),
)
MATRIX_ORBITAL = Dialect(
    start=b"\xfe\x52\xfe\x58",  # do not scroll after the last cell; clear
    move=lambda row, column: bytes([0xFE, 0x47, column + 1, row + 1]),
)


class _SerialGrid(Port):
    def __init__(self, path: str, baud: int, dialect: Dialect) -> None:
        super().__init__(path, baud)
        self._dialect = dialect

    def write(self, row: int, column: int, text: str) -> None:
        self.send(self._dialect.move(row, column) + text.encode("ascii"))


class SerialLcd(GridDisplay):
    def __init__(self, path: str, lcd: Lcd, dialect: Dialect) -> None:
        super().__init__("LCD", lcd.columns, lcd.rows)
        self.advice = ADVICE.format(path)
        self._path, self._baud, self._dialect = path, lcd.baud, dialect

    @contextmanager
    def open(self) -> Iterator[Grid]:
        with closing(_SerialGrid(self._path, self._baud, self._dialect)) as grid:
            grid.send(self._dialect.start)
            yield grid
