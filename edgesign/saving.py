"""The one way in which a file is saved: whole or not at all, even through a power cut."""

import errno
import os
import secrets
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import BinaryIO


def save(path: Path, content: bytes, private: bool = False) -> None:
    """For edgesign's own files. Makes the folder. Raises OSError."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with _draft_of(path, 0o600 if private else 0o666) as file:
        file.write(content)


@contextmanager
def writing(path: Path) -> Iterator[BinaryIO]:
    """For a file that the user named. Raises OSError, before the block where it can.

    As with ``open``, a link is followed, permissions are kept and obeyed, and no folder is made.
    """
    target = Path(os.path.realpath(path))
    if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
        raise OSError(errno.EACCES, "It is read-only or not a file")
    with _draft_of(target, 0o666) as file:
        if target.exists():
            os.fchmod(file.fileno(), stat.S_IMODE(target.stat().st_mode))
        yield file


@contextmanager
def _draft_of(path: Path, mode: int) -> Iterator[BinaryIO]:
    """A new file, which takes the place of ``path`` if the block ends well."""
    draft = path.with_name(f".edgesign-{secrets.token_hex(6)}.part")
    with open(draft, "xb", opener=partial(os.open, mode=mode)) as file:
        try:
            yield file
            file.flush()
            os.fsync(file.fileno())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    folder = os.open(path.parent, os.O_RDONLY)
    try:
        os.fsync(folder)
    finally:
        os.close(folder)
