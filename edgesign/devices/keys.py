"""Single key presses on the terminal."""

import os
import re
import select
import termios
import tty
from collections.abc import Callable
from contextlib import suppress
from enum import Enum, auto

from edgesign.recognition.reading import Action


class Switch(Enum):
    TUTOR = auto()
    """Into the tutor, or out of it."""


Press = Action | Switch
KEYS: dict[str, Press] = {
    "\x7f": Action.DELETE,
    "\b": Action.DELETE,
    "\t": Action.NEXT,
    "\n": Action.CONFIRM,
    "\r": Action.CONFIRM,
    "r": Action.REPEAT,
    "c": Action.CLEAR,
    "m": Action.MODE,
    "t": Switch.TUTOR,
}
QUIT = "q"
HELP = "Backspace delete, Tab next, Enter confirm, R repeat, C clear, M mode, T tutor, Q quit"
TUTOR_HELP = "Tab next, Enter confirm, R again, Backspace back, T leave"
# The right arrow ends in C, and must not clear the draft.
ESCAPE_SEQUENCE = re.compile(r"\x1b(\[[0-?]*[ -/]*[@-~]|O.|.)?")


class Keys:
    """Does nothing unless the descriptor is a terminal, with this program in its foreground."""

    def __init__(self, on_quit: Callable[[], None], descriptor: int = 0) -> None:
        self._on_quit = on_quit
        self._descriptor = descriptor
        self._saved: list | None = None
        self.present = os.isatty(descriptor)

    def pressed(self) -> list[Press]:
        if not self.present or self._in_background():
            return []
        try:
            mode = termios.tcgetattr(self._descriptor)
            if mode[tty.LFLAG] & termios.ICANON:  # at the start, and again after Ctrl-Z
                self._saved = self._saved or mode
                tty.setcbreak(self._descriptor, termios.TCSANOW)
            ready = select.select([self._descriptor], [], [], 0)[0]
            typed = os.read(self._descriptor, 1024) if ready else b""
        except (OSError, termios.error):  # the terminal has gone
            self.present = False
            return []
        keys = ESCAPE_SEQUENCE.sub("", typed.decode("latin-1")).lower()
        if QUIT in keys:
            self._on_quit()
        return [KEYS[key] for key in keys.partition(QUIT)[0] if key in KEYS]

    def close(self) -> None:
        if self._saved and not self._in_background():
            with suppress(termios.error):
                termios.tcsetattr(self._descriptor, termios.TCSANOW, self._saved)

    def _in_background(self) -> bool:
        """Touching the terminal from there would suspend the program."""
        try:
            return os.tcgetpgrp(self._descriptor) not in (0, os.getpgrp())
        except OSError:  # not the controlling terminal, so there is no job control
            return False
