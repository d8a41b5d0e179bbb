"""edgesign as a process: signals, terminals, pipes and systemd."""

import os
import signal
import socket
import subprocess
import sys
import termios
from contextlib import ExitStack, closing, suppress
from pathlib import Path

import psutil
import pytest

from tests.devices.doubles import Pty, SoundCard, until

ROOT = Path(__file__).parents[2]
SCRIPTED = [sys.executable, ROOT / "tests/appliance/scripted.py"]


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def start(stack, tmp_path, monkeypatch):
    monkeypatch.setenv("EDGESIGN_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("TERM", "xterm")
    (tmp_path / "home").mkdir()
    (tmp_path / "home/edgesign.toml").touch()

    def start(*arguments, **streams):
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        process = subprocess.Popen([*SCRIPTED, "run", *arguments], text=True, **pipes | streams)
        stack.enter_context(process)
        stack.callback(process.kill)
        return process

    return start


@pytest.fixture
def port(stack, tmp_path):
    return stack.enter_context(closing(Pty(tmp_path / "port")))


@pytest.fixture
def systemd(stack, tmp_path_factory, monkeypatch):
    address = str(tmp_path_factory.mktemp("run") / "notify")
    listener = stack.enter_context(socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM))
    listener.bind(address)
    listener.settimeout(20)
    monkeypatch.setenv("NOTIFY_SOCKET", address)
    monkeypatch.setenv("WATCHDOG_USEC", "200000")
    return listener


def python(*arguments):
    return subprocess.run([sys.executable, *arguments], capture_output=True, text=True, check=False)


@pytest.mark.parametrize("command", [[], ["run"], ["demo"], ["read"], ["setup"], ["doctor"]])
def test_help_loads_nothing_heavy(command):
    result = python("-X", "importtime", "-m", "edgesign", *command, "--help")
    assert result.returncode == 0
    assert ("--config" if command else "doctor") in result.stdout
    assert "numpy" not in result.stderr


def test_version():
    assert python("-m", "edgesign", "--version").stdout.startswith("edgesign 0.")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["--mode", "signs"], '"words" or "auto"'), (["--source", "absent.mp4"], "absent.mp4")],
)
def test_an_error_is_one_line(arguments, cause):
    result = python("-m", "edgesign", "run", *arguments)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert cause in result.stderr


@pytest.mark.parametrize(("number", "status"), [(signal.SIGTERM, 0), (signal.SIGINT, 130)])
def test_a_signal_ends_it_even_with_a_stuck_player(
    number, status, start, port, monkeypatch, tmp_path
):
    card = SoundCard(monkeypatch, tmp_path)
    card.hang()
    process = start("--display", f"serial:{port.link}", preexec_fn=_hear_ctrl_c)
    until(lambda: card.stuck_player() and "Saying: SECRET" in port.rows())
    children = psutil.Process(process.pid).children(recursive=True)
    process.send_signal(number)
    _, errors = process.communicate(timeout=20)
    assert (process.returncode, errors) == (status, "")
    assert port.rows()[-2:] == ["Not said: SECRET", "Stopped"]
    assert not any(child.is_running() for child in children)


def _hear_ctrl_c():
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # a shell ignores it for background jobs


def test_a_closed_pipe_ends_it_quietly(start):
    process = start("--speech", "off")
    process.stdout.close()
    assert (process.wait(20), process.stderr.read()) == (0, "")


def test_on_a_terminal_keys_work_and_the_terminal_is_put_back(start, port):
    before = termios.tcgetattr(port.slave)
    process = start("--speech", "off", stdin=port.slave, stdout=port.slave)
    until(lambda: b"Signed: SECRET\r\n" in port.received())
    port.type(b"\x7fm")
    until(lambda: port.received().endswith(b"\r\x1b[KDigits: SECRE"))
    assert b"\x1b[J" not in port.received()
    port.type(b"c")
    until(lambda: port.received().endswith(b"\r\x1b[KDigits:"))
    left = port.received().rpartition(b"\x1b[H\x1b[J")[2]
    assert (b"SECRE" in left, b"Q quit" in left) == (False, True)
    port.type(b"q")
    assert process.wait(20) == 0
    assert termios.tcgetattr(port.slave) == before


def test_a_paused_terminal_holds_up_neither_frames_nor_the_end(start, port, stack, tmp_path):
    terminal = stack.enter_context(closing(Pty(tmp_path / "tty")))
    terminal.hang()
    displays = ["--display", "terminal", "--display", f"serial:{port.link}"]
    process = start("--speech", "off", *displays, stdout=terminal.slave, stderr=terminal.slave)
    until(lambda: {"Signed: SECRET", "Terminal: not answering"} <= set(port.rows()))
    process.terminate()
    assert process.wait(20) == 0


def test_a_service_is_ready_writes_nothing_and_logs_no_text(start, port, systemd, tmp_path):
    (tmp_path / "home/edgesign.toml").write_text('[speech]\ndevice = "plughw:CARD=Absent"')
    process = start("--display", "terminal", "--display", f"serial:{port.link}")
    assert systemd.recv(999).startswith(b"READY=1\nWATCHDOG=1\n")
    until(lambda: "Not said: SECRET" in port.rows())
    files = {path: path.stat().st_mtime_ns for path in tmp_path.glob("home/**/*")}
    messages = b"".join(systemd.recv(999) for _ in range(20))
    assert {path: path.stat().st_mtime_ns for path in tmp_path.glob("home/**/*")} == files
    process.terminate()
    log = "".join(process.communicate(timeout=20))
    assert "no sound card" in log
    assert b"STATUS=Speaker: no sound card" in messages
    assert "SEC" not in log + messages.decode() + "".join(path.read_text() for path in files)


@pytest.mark.parametrize("allowed", [False, True])
def test_the_journal_gets_text_only_if_asked(allowed, start, tmp_path, monkeypatch):
    (tmp_path / "home/edgesign.toml").write_text(f"log_text = {str(allowed).lower()}")
    with (tmp_path / "journal").open("w") as journal:
        stream = os.fstat(journal.fileno())
        monkeypatch.setenv("JOURNAL_STREAM", f"{stream.st_dev}:{stream.st_ino}")
        assert start("--source", "file", "--speech", "off", stdout=journal).wait(20) == 0
    assert ("SECRET" in (tmp_path / "journal").read_text()) == allowed


def test_a_stuck_loop_starves_the_watchdog_but_still_hears_sigterm(start, systemd):
    process = start("--source", "stuck", "--speech", "off")
    assert b"WATCHDOG=1" in systemd.recv(999)
    assert process.stderr.readline() == "stuck\n"
    systemd.setblocking(False)
    with suppress(BlockingIOError):
        while True:
            systemd.recv(999)
    systemd.settimeout(0.5)
    with pytest.raises(TimeoutError):
        systemd.recv(999)
    process.terminate()
    assert process.wait(20) == 0


def test_a_service_shows_a_bad_setting_and_starts_once_it_is_mended(start, port, systemd, tmp_path):
    config, display = tmp_path / "config.toml", f'displays = ["serial:{port.link}"]\n'
    config.write_text(display + "mode = digits")
    process = start("--config", config, "--speech", "off")
    until(lambda: any(row.startswith("Settings: Line 2") for row in port.rows()))
    assert b"READY=1" in systemd.recv(999)
    config.write_text(display)
    until(lambda: "Signed: SECRET" in port.rows())
    process.terminate()
    assert "Line 2" in process.communicate(timeout=20)[1]

    config.write_text(display.replace("serial:", "cereal:"))
    start("--config", config)
    until(lambda: any(row.startswith("Settings: displays cannot be") for row in port.rows()))
