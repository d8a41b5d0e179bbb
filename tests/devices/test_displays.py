import gc
import tracemalloc
from contextlib import closing

import pytest

from edgesign import settings
from edgesign.conversation.draft import Draft
from edgesign.devices.layout import Layout
from edgesign.devices.rig import display_named
from edgesign.devices.screen import Outcome, Screen, Utterance
from tests.devices import doubles

HOSTILE = "A|\x0b\xfe\x58\r\n\x08\x00\x1b[2J"


def display(name, size="16x2"):
    return display_named(name, settings.override(settings.Settings(), {"lcd": {"size": size}}))


def draw(display, *screens):
    with display.connect() as step:
        for screen in screens:
            display.show(screen)
            step()


@pytest.mark.parametrize(("columns", "rows"), [(16, 2), (20, 4)])
@pytest.mark.parametrize("kind", ["hd44780-i2c", "hd44780-gpio", "sparkfun", "matrix-orbital"])
def test_each_lcd_ends_up_showing_the_layout(kind, columns, rows, monkeypatch, tmp_path, request):
    if kind.startswith("hd44780"):
        double = doubles.I2cHd44780 if kind.endswith("i2c") else doubles.GpioHd44780
        panel = double(monkeypatch, columns, rows)
    else:
        panel = doubles.SerialLcd(tmp_path / "port", kind, columns, rows)
        kind += f":{panel.link}"
    request.addfinalizer(panel.close)
    spoken = (Utterance(0, "EVERYTHING " * 2, Outcome.SAID),)
    last = Screen(draft=Draft(HOSTILE), utterances=spoken, notice="Too dark")
    draw(display(kind, f"{columns}x{rows}"), Screen(draft=Draft("HELLO"), notice="X" * 60), last)
    doubles.until(lambda: panel.rows() == Layout(columns, rows).rows(last, 0))


@pytest.mark.parametrize(
    ("kind", "start", "change"),
    [
        ("sparkfun", b"|-\xfe\x80H_           ABC", b"\xfe\x81I_"),
        ("matrix-orbital", b"\xfeR\xfeX\xfeG\x01\x01H_           ABC", b"\xfeG\x02\x01I_"),
        ("serial", b"Letters: H\r\n", b"Letters: HI\r\n"),
    ],
)
def test_only_changes_go_down_a_serial_line(kind, start, change, tmp_path):
    with closing(doubles.Pty(tmp_path / "port")) as port:
        draw(display(f"{kind}:{port.link}"), *(Screen(draft=Draft(t)) for t in ("H", "HI", "HI")))
        doubles.until(lambda: len(port.received()) >= len(start + change))
        assert port.received() == start + change


def test_plain_serial_sends_no_command(tmp_path):
    with closing(doubles.Pty(tmp_path / "port")) as port:
        draw(display(f"serial:{port.link}"), Screen(draft=Draft(HOSTILE)))
        assert doubles.until(port.received) == b"Letters: A???X?????[2J\r\n"


def test_only_changes_go_to_an_i2c_lcd_at_its_own_address(monkeypatch):
    panel = doubles.I2cHd44780(monkeypatch, address=0x3F)
    draw(display("hd44780-i2c:0x3F"), *(Screen(draft=Draft(t)) for t in ("H", "HI", "HI")))
    assert panel.characters == len("H_ABC" + "I_")


def test_a_missing_i2c_lcd_leaves_no_bus_open(monkeypatch):
    panel = doubles.I2cHd44780(monkeypatch)
    panel.unplug()
    with pytest.raises(OSError, match="Remote"):
        draw(display("hd44780-i2c"))
    assert panel.open_buses == 0


def test_the_oled_draws_the_layout_and_sends_only_changed_cells(monkeypatch):
    panel = doubles.Ssd1306(monkeypatch)
    oled = display("ssd1306")
    with oled.connect() as step:
        oled.show(Screen(draft=Draft("H"), notice="Too dark"))
        step()
        panel.sent = 0
        oled.show(Screen(draft=Draft("HI"), notice="Too dark"))
        step()
    assert panel.sent == 2 * 6 * 2  # cells, columns, pages
    assert [row.rstrip() for row in panel.rows()] == ["HI_               ABC", "Too dark", "", ""]
    letter_h = ["".join(" #"[dot] for dot in row) for row in panel.picture()[:16:2, :6]]
    assert letter_h == [*["#   # "] * 3, "##### ", *["#   # "] * 3, "      "]


def test_reopening_the_oled_keeps_no_memory(monkeypatch):
    doubles.Ssd1306(monkeypatch)
    oled = display("ssd1306")
    draw(oled)
    tracemalloc.start()
    for _ in range(5):
        draw(oled)
    gc.collect()
    kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert kept < 50_000
