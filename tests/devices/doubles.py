"""Hardware as the real libraries see it: ptys, an I2C bus, pins and a player.

Each double can be unplugged, plugged in, and hung, and says what a person would see on it.
"""

import errno
import os
import select
import sys
import termios
import threading
import time
import types
from contextlib import contextmanager

import numpy as np
from gpiozero import Device
from gpiozero.pins.mock import MockFactory, MockPin

from edgesign.devices import peripheral, serial_displays, sound


def until(condition, timeout=20):
    deadline = time.monotonic() + timeout
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.005)
    return result


def hurry(monkeypatch, hangs=False):
    """Shorter waits. Patience is cut only for tests of hanging, as load would look like a hang."""
    monkeypatch.setattr(peripheral, "TICK_S", 0.02)
    monkeypatch.setattr(peripheral, "RETRY_S", 0.05)
    monkeypatch.setattr(peripheral, "STEP_S", 0.4 if hangs else 20)
    monkeypatch.setattr(peripheral, "CONNECT_S", 20)
    monkeypatch.setattr(peripheral, "ABANDON_S", 0.1)
    if hangs:
        monkeypatch.setattr(serial_displays, "BLOCKED_S", 0.1)
        monkeypatch.setattr(sound, "PLAY_GRACE_S", 0.5)


@contextmanager
def running(part):
    part.start()
    try:
        yield part
    finally:
        part.stop()
        part.join(20)


class Plug:
    """On a bus, calls made while it hangs never return, even once it is plugged in again."""

    on_bus = True

    def __init__(self):
        self.state = "plugged"
        self._released = threading.Event()

    def plug(self):
        self.state = "plugged"
        if not self.on_bus:
            self.close()

    def unplug(self):
        self.state = "unplugged"

    def hang(self):
        self.state = "hung"

    def touch(self):
        if self.state == "hung":
            self._released.wait()
            raise OSError(errno.ETIMEDOUT, "Connection timed out")
        if self.state == "unplugged":
            raise OSError(errno.EREMOTEIO, "Remote I/O error")

    def close(self):
        """Ends the calls that hang."""
        released, self._released = self._released, threading.Event()
        released.set()


class Glass:
    """An HD44780's display memory."""

    def __init__(self, columns, rows):
        self.columns, self.starts = columns, (0, 0x40, columns, 0x40 + columns)[:rows]
        self.clear()

    def clear(self):
        self.memory, self.address = bytearray(b" " * 128), 0

    def put(self, code):
        assert 0x20 <= code <= 0x7D
        self.memory[self.address] = code
        self.address += 1

    def rows(self):
        return [self.memory[start : start + self.columns].decode() for start in self.starts]


class Hd44780(Plug):
    """Starts in 8-bit mode, as it does after every loss of power."""

    def __init__(self, columns=16, rows=2):
        super().__init__()
        self.glass = Glass(columns, rows)
        self.characters = 0
        self._reset()

    def _reset(self):
        self.glass.clear()
        self._wide, self._high, self._enable = True, None, False

    def unplug(self):
        super().unplug()
        self._reset()

    def rows(self):
        return self.glass.rows()

    def lines(self, is_data, enable, nibble):
        falling, self._enable = self._enable and not enable, enable
        if not falling:
            return
        if not self._wide and self._high is None:
            self._high = nibble
            return
        code = nibble << 4 if self._wide else self._high << 4 | nibble
        self._high = None
        if is_data:
            self.glass.put(code)
            self.characters += 1
        elif code & 0x80:
            self.glass.address = code & 0x7F
        elif code & 0xE0 == 0x20:
            self._wide = bool(code & 0x10)
        elif code == 1:
            self.glass.clear()


class I2cHd44780(Hd44780):
    def __init__(self, monkeypatch, columns=16, rows=2, address=0x27):
        super().__init__(columns, rows)
        self.address, self.open_buses = address, 0
        monkeypatch.setattr("RPLCD.i2c.SMBus", self._bus)

    def _bus(self, number):
        def close():
            self.open_buses -= 1

        self.open_buses += 1
        return types.SimpleNamespace(write_byte=self._write, read_byte=self._read, close=close)

    def _read(self, address):
        assert address == self.address
        self.touch()

    def _write(self, address, byte):
        self._read(address)
        self.lines(byte & 1, bool(byte & 4), byte >> 4)


class GpioHd44780(Hd44780):
    on_bus = False

    def __init__(self, monkeypatch, columns=16, rows=2):
        super().__init__(columns, rows)
        self._levels = {}
        api = types.SimpleNamespace(BCM=11, BOARD=10, OUT=0, output=self._output)
        api.setmode, api.cleanup = self._levels.get, lambda pins: None
        api.setup = lambda pin, direction: self._output(pin, 0)
        monkeypatch.setitem(sys.modules, "RPi", types.SimpleNamespace(GPIO=api))
        monkeypatch.setitem(sys.modules, "RPi.GPIO", api)
        monkeypatch.setattr("RPLCD.gpio.GPIO", api)

    def _output(self, pin, level):
        self.touch()
        self._levels[pin] = level
        rs, enable, *data = (self._levels.get(pin, 0) for pin in (25, 24, 23, 17, 27, 22))
        self.lines(rs, enable, sum(bit << i for i, bit in enumerate(data)))


class Ssd1306(Plug):
    def __init__(self, monkeypatch):
        super().__init__()
        self.memory = np.zeros((8, 128), np.uint8)
        self.lit, self.sent = False, 0
        bus = types.SimpleNamespace(
            write_i2c_block_data=self._command, i2c_rdwr=self._data, close=lambda: None
        )
        monkeypatch.setattr("smbus2.SMBus", lambda number: bus)

    def unplug(self):
        super().unplug()
        self.memory[:], self.lit = 0xA5, False

    def _command(self, address, control, codes):
        assert (address, control) == (0x3C, 0)
        self.touch()
        if codes[0] == 0x21:
            _, left, right, _, top, bottom = codes
            self._window = self.memory[top : bottom + 1, left : right + 1]
        self.lit = codes == [0xAF] or (self.lit and codes[0] != 0xAE)

    def _data(self, message):
        self.touch()
        control, *content = message
        assert control == 0x40
        self._window[:] = np.reshape(content, self._window.shape)
        self.sent += len(content)

    def picture(self):
        return np.unpackbits(self.memory, axis=0, bitorder="little") * self.lit

    def rows(self):
        """Reads the picture back, by matching each cell against the font."""
        from luma.core.legacy.font import LCD_FONT

        known = {bytes(LCD_FONT[code][:6]): chr(code) for code in range(0x20, 0x7E)}
        pages = np.packbits(self.picture()[::2], axis=0, bitorder="little")
        return [
            "".join(known.get(bytes(page[x : x + 6]), "#") for x in range(0, 126, 6))
            for page in pages
        ]


class Pty:
    """A serial device behind a lasting name, like those in /dev/serial/by-id."""

    def __init__(self, link):
        self.link, self._master = link, None
        self.plug()

    def plug(self):
        if self._master is None:
            self._master, self.slave = os.openpty()
            self._content = b""
            self.link.symlink_to(os.ttyname(self.slave))
        termios.tcflow(self.slave, termios.TCOON)

    def unplug(self):
        if self._master is not None:
            self.link.unlink()
            os.close(self._master)
            os.close(self.slave)
            self._master = None

    close = unplug

    def hang(self):
        termios.tcflow(self.slave, termios.TCOOFF)

    def type(self, keys):
        os.write(self._master, keys)

    def received(self):
        while self._master is not None and select.select([self._master], [], [], 0)[0]:
            self._content += os.read(self._master, 65536)
        return self._content

    def rows(self):
        return self.received().decode("ascii").splitlines()


class SerialLcd(Pty):
    """Takes only the commands that are safe to send, and fails on any other."""

    def __init__(self, link, kind, columns=16, rows=2):
        super().__init__(link)
        self._sparkfun, self._size = kind == "sparkfun", (columns, rows)

    def rows(self):
        glass, codes = Glass(*self._size), iter(self.received())
        for code in codes:
            if self._sparkfun and code == 0x7C:
                assert next(codes) == 0x2D
                glass.clear()
            elif code != 0xFE:
                glass.put(code)
            elif self._sparkfun:
                glass.address = next(codes) - 0x80
            elif (command := next(codes)) == 0x47:
                column, row = next(codes), next(codes)
                glass.address = glass.starts[row - 1] + column - 1
            elif command == 0x58:
                glass.clear()
            else:
                assert command == 0x52
        return glass.rows()


class Pins(Plug):
    on_bus = False

    def __init__(self, monkeypatch):
        super().__init__()
        plug = self

        class Pin(MockPin):
            def _get_state(self):
                plug.touch()
                return super()._get_state()

        self.factory = MockFactory(pin_class=Pin)
        self.factory.reset()
        monkeypatch.setattr(Device, "pin_factory", self.factory)

    def level(self, number):
        return self.factory.pin(number)._state

    def press(self, number):
        self.factory.pin(number).drive_low()
        self.factory.pin(number).drive_high()


def program(monkeypatch, folder, name, script):
    """Puts a shell script in the place of a system program."""
    path = folder / name
    path.write_text(f"#!/bin/sh\ncd '{folder}'\n{script}\n")
    path.chmod(0o755)
    monkeypatch.setenv("PATH", f"{folder}:{os.environ['PATH']}")


class SoundCard:
    def __init__(self, monkeypatch, folder):
        self._folder = folder
        script = """echo "$@" > arguments
            case $(cat state) in
            unplugged) echo "aplay: audio open error" >&2; exit 1;;
            hung) echo $$ > stuck; exec sleep 60;;
            esac
            cat > "$(date +%s%N).wav"
        """
        program(monkeypatch, folder, "aplay", script)
        self.plug()

    def plug(self):
        (self._folder / "state").write_text("plugged")

    def unplug(self):
        (self._folder / "state").write_text("unplugged")

    def hang(self):
        (self._folder / "state").write_text("hung")

    def stuck_player(self):
        file = self._folder / "stuck"
        return file.exists() and int(file.read_text() or 0)

    def close(self):
        pass

    def played(self):
        """The WAVs, but for the silences that test the card."""
        wavs = (path.read_bytes() for path in sorted(self._folder.glob("*.wav")))
        return [wav for wav in wavs if len(wav) > 1000]
