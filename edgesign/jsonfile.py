"""A small JSON file of the user's, with a ``format``, that several threads or processes change."""

import fcntl
import os
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Generic, TypeVar

import msgspec

from edgesign.errors import EdgesignError
from edgesign.saving import save


class Versioned(msgspec.Struct):
    format: int


T = TypeVar("T", bound=Versioned)


class JsonFile(Generic[T]):
    """``absent`` stands in for a missing file, and has the newest format that can be read.

    A file that cannot be read in full raises ``error``, and is never written over.
    """

    def __init__(self, path: Path, absent: T, error: Callable[[str], EdgesignError]) -> None:
        self.path, self._absent, self._error = path, absent, error

    def load(self) -> T:
        try:
            text = self.path.read_text(encoding="utf-8-sig")
            if msgspec.json.decode(text, type=Versioned).format > self._absent.format:
                raise self._error(f"{self.path} is from a newer edgesign. Upgrade edgesign.")
            return msgspec.json.decode(text, type=type(self._absent))
        except FileNotFoundError:
            return self._absent
        except OSError as error:
            raise self._error(f"Cannot read {self.path}: {error.strerror}.") from error
        except (UnicodeDecodeError, msgspec.DecodeError) as error:
            raise self._error(f"{self.path} is damaged ({error}). Mend or move it.") from error

    def change(self, changed: Callable[[T], T]) -> None:
        """Nothing is written unless the content differs."""
        try:
            with ExitStack() as stack:
                self.path.parent.mkdir(parents=True, exist_ok=True)
                folder = os.open(self.path.parent, os.O_RDONLY)
                stack.callback(os.close, folder)
                fcntl.flock(folder, fcntl.LOCK_EX)
                if (after := changed(before := self.load())) != before:
                    save(self.path, msgspec.json.format(msgspec.json.encode(after)), private=True)
        except OSError as error:
            raise self._error(f"Cannot save {self.path}: {error.strerror}.") from error
