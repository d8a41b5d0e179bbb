import os
import stat

import pytest

from edgesign.saving import save, writing


def test_a_private_file_is_never_open_to_others(tmp_path, monkeypatch):
    modes = []
    monkeypatch.setattr(os, "fsync", lambda file: modes.append(os.fstat(file).st_mode))
    save(path := tmp_path / "new" / ("x" * 255), b"secret", private=True)
    draft, folder = modes
    assert draft == path.stat().st_mode == stat.S_IFREG | 0o600 and stat.S_ISDIR(folder)
    assert [file.read_bytes() for file in path.parent.iterdir()] == [b"secret"]


def test_a_failure_leaves_the_old_file_and_no_draft(tmp_path):
    (path := tmp_path / "file").write_bytes(b"old")
    with pytest.raises(KeyboardInterrupt), writing(path) as file:
        file.write(b"new")
        raise KeyboardInterrupt
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"old"]


def test_a_pipe_is_not_replaced_by_a_file(tmp_path):
    os.mkfifo(path := tmp_path / "pipe")
    with pytest.raises(OSError, match="not a file"), writing(path):
        pass
    assert path.is_fifo()
