"""Typed text, and the phrases that the user has saved.

A release that changes the file must raise ``FORMAT`` and go on reading every earlier one.
"""

from edgesign import paths
from edgesign.jsonfile import JsonFile, Versioned
from edgesign.texts import one_line
from edgesign.web.errors import PageError

FILE = "phrases.json"
FORMAT = 1
LONGEST_TEXT = 500
MOST_PHRASES = 200
STARTERS = ("Please speak, and I will read it here.", "Please say that again.", "Thank you.")


class _Saved(Versioned):
    phrases: list[str]


def tidy(text: str) -> str:
    """One line with no control characters, which the voice would take for commands."""
    text = one_line(text)
    if not text:
        raise PageError("Type something first.")
    if len(text) > LONGEST_TEXT:
        raise PageError(f"That is {len(text)} characters. Send at most {LONGEST_TEXT} at a time.")
    return text


class Phrases:
    def __init__(self) -> None:
        self._file = JsonFile(paths.home() / FILE, _Saved(FORMAT, list(STARTERS)), PageError)

    def load(self) -> list[str]:
        return self._file.load().phrases

    def add(self, text: str) -> None:
        def added(saved: _Saved) -> _Saved:
            phrases = list(dict.fromkeys([*saved.phrases, tidy(text)]))
            if len(phrases) > max(MOST_PHRASES, len(saved.phrases)):
                raise PageError(f"At most {MOST_PHRASES} phrases can be saved. Remove one.")
            return _Saved(FORMAT, phrases)

        self._file.change(added)

    def remove(self, text: str) -> None:
        self._file.change(lambda saved: _Saved(FORMAT, [p for p in saved.phrases if p != text]))
