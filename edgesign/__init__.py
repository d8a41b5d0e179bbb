"""Reads ASL fingerspelling, offline.

>>> import edgesign
>>> edgesign.read("hello.mp4").text
'HELLO'
"""

from typing import TYPE_CHECKING

from edgesign.errors import EdgesignError, InputError, ModelError

if TYPE_CHECKING:
    from edgesign.transcription.reader import Fingertip, Reader, Result, read

__all__ = ["EdgesignError", "Fingertip", "InputError", "ModelError", "Reader", "Result", "read"]


def __getattr__(name: str) -> object:
    """Loads the reader on first use, so that `edgesign --help` does not wait for numpy."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from edgesign.transcription import reader

    return getattr(reader, name)
