"""Saved phrases and pairing."""

import hashlib
import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from edgesign import paths
from edgesign.web import pairing, phrases
from edgesign.web.errors import PageError
from edgesign.web.pairing import Pairing
from edgesign.web.phrases import Phrases


@pytest.fixture(autouse=True)
def file(tmp_path, monkeypatch):
    monkeypatch.setenv("EDGESIGN_HOME", str(tmp_path))
    return tmp_path / phrases.FILE


def test_a_file_of_the_first_format_opens_whole_as_an_editor_saves_it(file):
    file.write_text('{"format": 1,\r\n "phrases": ["Caf\u00e9, please", "Two"]}\r\n', "utf-8-sig")
    Phrases().add("Cafe\u0301,  please")
    Phrases().add("<b>Three</b>")
    Phrases().remove("Two")
    assert Phrases().load() == ["Caf\u00e9, please", "<b>Three</b>"]
    assert file.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    ("content", "error"),
    [
        (b'{"format": 2, "items": []}', "newer"),
        (b'{"format": 1, "phra', "damaged"),
        (b"\xff", "damaged"),
    ],
)
def test_a_file_that_cannot_be_read_is_never_written_over(file, content, error):
    file.write_bytes(content)
    with pytest.raises(PageError, match=error):
        Phrases().add("New")
    assert file.read_bytes() == content


def test_a_full_disk_leaves_the_old_phrases(file, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    Phrases().add("Mine")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(PageError, match="No space"):
        Phrases().add("More")
    assert Phrases().load() == [*phrases.STARTERS, "Mine"]
    assert list(file.parent.iterdir()) == [file]


def test_saves_at_the_same_time_all_count_up_to_the_limit(monkeypatch):
    monkeypatch.setattr(phrases, "MOST_PHRASES", 12 + len(phrases.STARTERS))
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(Phrases().add, map(str, range(12))))
    assert len(Phrases().load()) == phrases.MOST_PHRASES
    with pytest.raises(PageError, match="At most"):
        Phrases().add("One more")


def test_a_code_serves_once_and_its_token_outlasts_a_restart():
    device = Pairing()
    device.begin()
    code = device.notice
    token = device.redeem(code)
    with pytest.raises(PageError, match="run out"):
        device.redeem(code)
    assert [Pairing().admits(each) for each in (token, "", code)] == [True, False, False]
    device.unpair_all()
    assert not Pairing().admits(token)


def test_browsers_paired_by_the_first_release_stay_paired():
    home = paths.home()
    digest = hashlib.sha256(b"token").hexdigest()
    (home / "paired.json").write_text(f'{{"format":1,"sha256":["{digest}"]}}')
    assert Pairing().admits("token")


def test_pairing_never_writes_over_a_newer_releases_file():
    home = paths.home()
    (home / "paired.json").write_text('{"format":2}')
    device = Pairing()
    device.begin()
    token = device.redeem(device.notice)
    assert device.admits(token)
    with pytest.raises(PageError, match="newer edgesign"):
        device.unpair_all()
    assert not device.admits(token)
    assert (home / "paired.json").read_text() == '{"format":2}'


def test_a_code_runs_out_and_a_day_allows_under_a_thousand_guesses():
    now, guesses = 0.0, 0
    device = Pairing(lambda: now)
    device.begin()
    code, now = device.notice, pairing.CODE_S
    with pytest.raises(PageError, match="run out"):
        device.redeem(code)
    for now in range(100, 86_400, 5):  # noqa: B007 (the clock reads it)
        try:
            device.begin()
        except PageError:
            continue
        while device.notice:
            guesses += 1
            with pytest.raises(PageError, match="not the code"):
                device.redeem("")
    assert 100 < guesses < 1000
