"""The display on standard output, and the log of faults on standard error."""

import os
import shutil
import sys
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace

from edgesign.devices import transcript
from edgesign.devices.display import Display
from edgesign.devices.keys import HELP, TUTOR_HELP
from edgesign.devices.peripheral import Step
from edgesign.devices.screen import CAMERA, Outcome, Screen

STDIN, STDOUT, STDERR = 0, 1, 2
ERASE_LINE = "\r\x1b[K"
ERASE_SCREEN = "\x1b[H\x1b[J"


class Terminal(Display):
    """Spoken words scroll up above one live line. In a pipe or file, each change is a line."""

    name = "Terminal"
    advice = "Press Ctrl-Q if it is paused."
    reopen_when_hung = False

    def __init__(self, on_closed: Callable[[], None]) -> None:
        super().__init__()
        self._on_closed = on_closed
        self._shown: Screen | None = None
        self._just_changed = False
        self._redraws = _redraws(STDOUT)

    def connect(self) -> AbstractContextManager[Step]:
        return nullcontext(self._step)

    def _step(self) -> None:
        ending, screen = self.stopping, self.screen
        if not os.isatty(STDOUT):  # a pipe, a file or the journal would keep the code
            screen = replace(screen, pairing="")
        changed = screen != self._shown
        try:
            if not self._redraws:
                _write(STDOUT, _lines(transcript.changes(self._shown, screen)))
            elif ending or changed or self._just_changed:  # twice: a log line may have erased it
                before = self._shown or Screen()
                said = [*transcript.speech_changes(before, screen, True)]
                if screen.tutor and transcript.draft_line(screen) != transcript.draft_line(before):
                    said.append(transcript.draft_line(screen))  # too long for the live line
                if _has_turns(before) and not _has_turns(screen):  # the conversation was erased
                    _write(STDOUT, ERASE_SCREEN + _lines([HELP] if os.isatty(STDIN) else []))
                _write(STDOUT, ERASE_LINE + _lines(said) + ("" if ending else _live_line(screen)))
        except BrokenPipeError:
            self._on_closed()
        self._shown, self._just_changed = screen, changed


class FaultLog(Display):
    """Each fault once, with its fix, and never any conversation text.

    A display like the others, because a paused terminal or a full journal blocks its writer.
    """

    name = "Log"
    reopen_when_hung = False
    _shown = Screen()

    def connect(self) -> AbstractContextManager[Step]:
        return nullcontext(self._step)

    def _step(self) -> None:
        screen = Screen(faults=tuple(f for f in self.screen.faults if f.part != CAMERA))
        if text := _lines(transcript.fault_changes(self._shown, screen, in_full=True)):
            tell(text)
        self._shown = screen


def tell(text: str) -> None:
    """Write to standard error, from any thread."""
    _write(STDERR, (ERASE_LINE if _redraws(STDERR) else "") + text)


def _has_turns(screen: Screen) -> bool:
    return bool(screen.utterances or screen.captions)


def _live_line(screen: Screen) -> str:
    """Cut to one row, since a line that wraps cannot be erased."""
    width = shutil.get_terminal_size().columns - 1
    notes = [f"Saying {u.text}" for u in screen.utterances if u.outcome is Outcome.SAYING][:1]
    notes += filter(None, [screen.notice, *map(str, screen.faults)])
    if screen.listening:
        notes.append("Listening..." if screen.hearing else "Listening")
    line = TUTOR_HELP if screen.tutor else transcript.draft_line(screen)[-width:]
    line += "".join(f"  [{note}]" for note in notes)
    return _harmless(f"[{screen.pairing}]  {line}" if screen.pairing else line)[:width]


def _lines(lines: Iterable[str]) -> str:
    return "".join(_harmless(line) + "\n" for line in lines)


def _harmless(text: str) -> str:
    return "".join(c if c.isprintable() else "?" for c in text)


def _redraws(descriptor: int) -> bool:
    return os.isatty(descriptor) and os.environ.get("TERM") != "dumb"


def _write(descriptor: int, text: str) -> None:
    """Not through ``sys.stdout``: a thread that blocks holding its lock aborts Python's exit."""
    content = text.encode(sys.getfilesystemencoding(), "replace")
    while content:
        content = content[os.write(descriptor, content) :]
