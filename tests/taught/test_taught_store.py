import os
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import numpy as np
import pytest

from edgesign.pipeline import Pipeline
from edgesign.recognition.reading import Mode
from edgesign.recognition.taught import knowledge
from edgesign.recognition.taught.knowledge import Knowledge
from edgesign.recognition.taught.signs import Language, TeachingError
from edgesign.recognition.taught.store import Store
from tests.words.made_up import TEN, made, sign, texts

# The kernel ends or refuses the first write past a file-size limit, which can be at any byte.
WRITER = """
import os, resource, signal, sys
from pathlib import Path
from edgesign.recognition.taught.signs import Language, TeachingError
from edgesign.recognition.taught.store import Store
from tests.words.made_up import TEN, sign

signs = [sign("old", *TEN[1], phrase="changed"), sign("new", *TEN[2])]
for folder in sorted(Path(sys.argv[1]).iterdir()):
    if not os.fork():
        signal.signal(signal.SIGXFSZ, getattr(signal, sys.argv[2]))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_FSIZE, (int(folder.name),) * 2)
        try:
            Store(folder / "taught.sqlite").add(signs, Language("Other"), replace=True)
        except TeachingError:
            os._exit(1)
        os._exit(0)
    print(folder.name, os.waitstatus_to_exitcode(os.wait()[1]), flush=True)
"""


def state(store):
    signs = [(s.name, s.phrase, [e.hands.tobytes() for e in s.examples]) for s in store.signs()]
    return signs, store.language()


@pytest.mark.parametrize("existing", [True, False])
@pytest.mark.parametrize(("handling", "failure"), [("SIG_DFL", -signal.SIGXFSZ), ("SIG_IGN", 1)])
def test_a_kill_or_a_full_disk_leaves_the_old_state_or_the_new(
    store, tmp_path, handling, failure, existing
):
    if existing:
        store.add([sign("old", *TEN[0])])
    old = state(store)
    for limit in range(0, 260_000, 6007):
        (folder := tmp_path / "trials" / str(limit)).mkdir(parents=True)
        if existing:
            (folder / "taught.sqlite").write_bytes(store.path.read_bytes())
    store.add(
        [sign("old", *TEN[1], phrase="changed"), sign("new", *TEN[2])], Language("Other"), True
    )
    command = [sys.executable, "-Bc", WRITER, str(tmp_path / "trials"), handling]
    printed = subprocess.check_output(command, text=True, env=os.environ | {"PYTHONPATH": "."})
    statuses = dict(map(str.split, printed.splitlines()))
    assert set(statuses.values()) == {"0", str(failure)}
    for limit, status in statuses.items():
        after = Store(tmp_path / "trials" / limit / "taught.sqlite")
        assert state(after) == (state(store) if status == "0" else old)
    after.add([sign("later", *TEN[3])])


def test_format_1_opens_whole(store):
    """Written without the store's code. Every later release must pass this unchanged."""
    take = made(*TEN[5])
    mouth = np.tile([0.6, 0.3], (len(take.t), 1))
    store.path.parent.mkdir()
    with closing(sqlite3.connect(store.path)) as database, database:
        database.executescript(
            """
            CREATE TABLE signs (key TEXT PRIMARY KEY, name TEXT NOT NULL, phrase TEXT NOT NULL);
            CREATE TABLE examples (
                sign TEXT NOT NULL REFERENCES signs ON UPDATE CASCADE ON DELETE CASCADE,
                t BLOB NOT NULL, hands BLOB NOT NULL, mouth BLOB NOT NULL);
            CREATE INDEX examples_by_sign ON examples (sign);
            CREATE TABLE language (name TEXT NOT NULL, voice TEXT);
            INSERT INTO signs VALUES ('air', 'Air', 'minta air');
            INSERT INTO language VALUES ('BIM', 'ms');
            PRAGMA user_version = 1;
            """
        )
        arrays = take.t.astype("<f8"), take.hands.astype("<f4"), mouth.astype("<f4")
        rows = [[array.tobytes() for array in arrays]] * 3
        database.executemany("INSERT INTO examples VALUES ('air', ?, ?, ?)", rows)
    assert state(store) == (
        [("Air", "minta air", [take.hands.tobytes()] * 3)],
        Language("BIM", "ms"),
    )
    example = next(store.signs()).examples[0]
    assert np.array_equal(example.t, take.t) and np.allclose(example.mouth, mouth)


@pytest.mark.parametrize(("fault", "message"), [("newer", "newer edgesign"), ("junk", "Cannot")])
def test_a_newer_or_damaged_file_is_refused_and_left_alone(edgesign, store, fault, message):
    store.add([sign("one", *TEN[0])])
    with closing(sqlite3.connect(store.path)) as database:
        database.execute("PRAGMA user_version = 2")
    if fault == "junk":
        store.path.write_bytes(b"junk" * 2000)
    content = store.path.read_bytes()
    for command in (["signs"], ["teach", "--list"], ["teach", "--forget", "one"], ["read", "x"]):
        status, _, said = edgesign(*command)
        assert status == 1 and message in said and str(store.path) in said
    assert store.path.read_bytes() == content


def test_the_cache_changes_nothing_and_follows_the_signs(store):
    def read():
        return texts(Pipeline(Mode.WORDS, knowledge=Knowledge(store)), made(*TEN[0]))

    store.add([sign("one", *TEN[0])])
    assert read() == read() == ["one"]
    store.rename("one", "two")
    assert read() == ["two"]
    cache = store.path.with_suffix(".cache")
    cache.write_bytes(cache.read_bytes()[:-100])
    assert read() == ["two"]
    store.add([sign("two", *TEN[5])], replace=True)
    assert "two" not in read()


def test_renaming_keeps_the_examples_and_never_overwrites(store):
    odd = "x'); DROP TABLE signs; --"
    store.add([sign("one", *TEN[0]), sign("two", *TEN[1])])
    with pytest.raises(TeachingError, match="already"):
        store.rename("one", "TWO")
    store.rename("one", odd)
    store.rename("two", "Two")
    found = [(s.name, s.phrase, len(s.examples)) for s in store.signs()]
    assert found == [("Two", "Two", 3), (odd, odd, 3)]


def test_what_is_forgotten_is_gone_from_the_file(store):
    store.add([sign("one", *TEN[0], phrase="a private matter")], Language("BIM"))
    store.forget("one")
    assert b"private" not in store.path.read_bytes()
    assert store.language() is None


def test_signs_can_be_changed_while_others_are_being_described(store, monkeypatch):
    store.add([sign(name, *form) for name, form in zip(("aa", "bb", "cc"), TEN, strict=False)])
    describe = knowledge.model_of

    def interrupted(*given):
        with closing(sqlite3.connect(store.path, timeout=0)) as database, database:
            database.execute("DELETE FROM signs WHERE key = 'bb'")
        return describe(*given)

    monkeypatch.setattr(knowledge, "model_of", interrupted)
    assert list(Knowledge(store).models()) == ["aa", "cc"]


def test_every_change_has_its_own_stamp_however_soon_it_follows(store):
    stamps = [store.stamp()]
    store.add([sign("name 0", *TEN[0])])
    for number in range(30):
        stamps.append(store.stamp())
        store.rename(f"name {number}", f"name {number + 1}")
    assert len(set(stamps)) == len(stamps)
    before = store.stamp()
    assert state(store) and store.stamp() == before


def test_taking_a_stamp_does_not_unlock_the_store_for_other_programs(store):
    store.add([sign("one", *TEN[0]), sign("two", *TEN[1])])
    writer = "import sqlite3, sys; sqlite3.connect(sys.argv[1], 0).execute('BEGIN EXCLUSIVE')"
    with closing(store.signs()) as reading:
        next(reading)
        store.stamp()
        tried = subprocess.run([sys.executable, "-c", writer, store.path], capture_output=True)
    assert b"database is locked" in tried.stderr
