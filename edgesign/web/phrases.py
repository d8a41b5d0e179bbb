"""Typed text, and the phrases that the user has saved.

A release that changes the file must raise ``FORMAT`` and go on reading every earlier one.
"""

import fcntl
import os
import unicodedata
from collections.abc import Callable
from contextlib import ExitStack

import msgspec

from edgesign import paths
from edgesign.saving import save
from edgesign.web.errors import PageError

FILE = "phrases.json"
FORMAT = 1
LONGEST_TEXT = 500
MOST_PHRASES = 200
STARTERS = ("Please speak, and I will read it here.", "Please say that again.", "Thank you.")


class _Version(msgspec.Struct):
    format: int


class _Saved(_Version):
    phrases: list[str]


def tidy(text: str) -> str:
    """One line with no control characters, which the voice would take for commands."""
    plain = "".join(" " if unicodedata.category(c) == "Cc" else c for c in text)
    text = " ".join(unicodedata.normalize("NFC", plain).split())
    if not text:
        raise PageError("Type something first.")
    if len(text) > LONGEST_TEXT:
        raise PageError(f"That is {len(text)} characters. Send at most {LONGEST_TEXT} at a time.")
    return text


class Phrases:
    """A file that cannot be read in full is never written over."""

    def __init__(self) -> None:
        self._file = paths.home() / FILE

    def load(self) -> list[str]:
        try:
            text = self._file.read_text(encoding="utf-8-sig")
            if msgspec.json.decode(text, type=_Version).format > FORMAT:
                raise PageError(f"{self._file} is from a newer edgesign. Upgrade edgesign.", 409)
            return msgspec.json.decode(text, type=_Saved).phrases
        except FileNotFoundError:
            return list(STARTERS)
        except OSError as error:
            raise PageError(f"Cannot read {self._file}: {error.strerror}.", 500) from error
        except (UnicodeDecodeError, msgspec.DecodeError) as error:
            raise PageError(f"{self._file} is damaged ({error}). Mend or move it.", 409) from error

    def add(self, text: str) -> None:
        self._change(lambda phrases: list(dict.fromkeys([*phrases, tidy(text)])))

    def remove(self, text: str) -> None:
        self._change(lambda phrases: [phrase for phrase in phrases if phrase != text])

    def _change(self, change: Callable[[list[str]], list[str]]) -> None:
        try:
            with ExitStack() as stack:
                self._file.parent.mkdir(parents=True, exist_ok=True)
                folder = os.open(self._file.parent, os.O_RDONLY)
                stack.callback(os.close, folder)
                fcntl.flock(folder, fcntl.LOCK_EX)  # two browsers may save at once
                phrases = change(before := self.load())
                if len(phrases) > max(MOST_PHRASES, len(before)):
                    raise PageError(f"At most {MOST_PHRASES} phrases can be saved. Remove one.")
                content = msgspec.json.format(msgspec.json.encode(_Saved(FORMAT, phrases)))
                save(self._file, content, private=True)
        except OSError as error:
            raise PageError(f"Cannot save {self._file}: {error.strerror}.", 500) from error
