"""The teacher's file and the desk's identity, with no network."""

import random
import secrets
import sqlite3
from collections import Counter
from contextlib import closing
from pathlib import Path

import pytest

from edgesign.classroom import gradebook, identity, messages, overview
from edgesign.classroom.gradebook import Gradebook
from edgesign.classroom.identity import Identity
from edgesign.classroom.messages import Cursor, Parcel, Report
from edgesign.errors import EdgesignError
from edgesign.tutor.progress import Attempt, Deletion, Progress
from tests.classroom.staff import desks, ids, learners, results

SAMPLES = Path(__file__).with_name("format1")
ONE, TWO, SAM = (digit * 32 for digit in "12a")


def attempts(outcomes, name="Sam", lesson="Fists", first=1):
    """``outcomes`` is like "A:A A:S A:?": what was asked for, and what it was read as."""
    made = []
    for seq, outcome in enumerate(outcomes.split(), first):
        sign, seen = outcome.split(":")
        verdict = "right" if seen == sign else "unseen" if seen == "?" else "wrong"
        made.append(Attempt(seq, secrets.token_hex(16), SAM, name, lesson, sign, verdict, seen, 0))
    return made


@pytest.fixture
def book(path):
    return Gradebook(path)


def test_the_summary_of_a_lesson(book):
    book.add_parcel("Fists", ["A", "S", "T", "E"], b"the lesson")
    first = attempts("A:S A:S A:A A:A S:S T:N E:?") + attempts("U:R", lesson="Other", first=8)
    book.store([Report(ONE, 1, changes=first), Report(TWO, 1, changes=attempts("T:N"))])
    summary = overview.summary(book)
    assert (summary["title"], summary["titles"]) == ("Fists", ["Fists", "Other"])
    assert [tuple(each.values()) for each in summary["confusions"]] == [
        ("T", "N", 2, 2),
        ("A", "S", 2, 1),
    ]
    sam = summary["desks"][0]["learners"][0]
    assert [sam[n] for n in ("rights", "tries", "unseen", "learnt", "of")] == [3, 6, 1, 2, 4]
    assert sam["weak"] == ["T"]
    assert overview.summary(book, "other")["desks"][0]["learners"][0]["weak"] == ["U"]


@pytest.mark.parametrize("seed", range(3))
def test_reports_that_are_lost_repeated_or_late_leave_no_gap_and_no_double(book, seed):
    chance, made = random.Random(seed), attempts("A:S " * 30)
    stored, sent = Cursor(), []
    while stored.seq < len(made):
        after = stored if chance.random() < 0.7 else Cursor.at(chance.choice(made))
        sent.append(Report(ONE, 1, after=after, changes=made[after.seq :][: chance.randint(1, 9)]))
        stored = book.store(chance.choices(sent[-4:], k=2))[-1].stored
        assert set(ids(book)) >= {attempt.id for attempt in made[: stored.seq]}
    assert ids(book) == sorted(attempt.id for attempt in made)
    assert overview.summary(book)["confusions"][0]["times"] == 30


def test_results_that_a_clone_sent_first_go_back_to_their_desk_and_outlive_the_clones(book):
    shared, own = attempts("A:S A:S"), attempts("A:A", first=3)
    (receipt,) = book.store([Report(TWO, 1, inherited=2, changes=shared + own)])
    book.store([Report(ONE, 1, changes=shared)])
    assert learners(book) == [("Desk 1", "Sam", 1), ("Desk 2", "Sam", 2)]
    assert [desk["learners"][0]["weak"] for desk in desks(book)] == [[], ["A"]]
    book.store([Report(TWO, 2, inherited=2, after=receipt.stored, changes=[Deletion(4, SAM)])])
    assert learners(book) == [("Desk 2", "Sam", 2)]


def test_a_card_moved_to_a_new_board_gets_its_results_once_the_old_desk_is_removed(book):
    made = attempts("A:A A:A")
    book.store([Report(ONE, 1, changes=made), Report(TWO, 1, inherited=2, changes=made)])
    book.remove_desk(1)
    assert book.store([Report(TWO, 2, inherited=2)])[0].stored == Cursor()
    book.store([Report(TWO, 3, inherited=2, changes=made)])
    assert learners(book) == [("Desk 2", "Sam", 2)]


def test_the_csv_keeps_names_as_text_and_namesakes_apart(book, monkeypatch):
    monkeypatch.setattr(overview, "ROWS_AT_ONCE", 2)
    name = '=1+1,"Zoë"'
    book.store([Report(key, 1, changes=attempts("A:A A:S 7:7", name)) for key in (ONE, TWO)])
    book.rename_desk(1, "@SUM(A1)")
    rows = Counter((row["desk"], row["learner"], row["learner_id"]) for row in results(book))
    assert rows == {("'@SUM(A1)", f"'{name}", "L1"): 3, ("Desk 2", f"'{name}", "L2"): 3}


def test_desks_names_are_unique_and_their_number_is_limited(book, monkeypatch):
    monkeypatch.setattr(gradebook, "MOST_DESKS", 2)
    receipts = book.store([Report(key, 1) for key in (ONE, TWO, SAM)])
    assert [receipt and receipt.name for receipt in receipts] == ["Desk 1", "Desk 2", None]
    for name in ("desk  2", " ", "x" * 33):
        with pytest.raises(EdgesignError, match="name"):
            book.rename_desk(1, name)


def test_the_summary_does_no_more_work_after_many_other_lessons(book, monkeypatch):
    def steps():
        counted = []
        connect = sqlite3.connect

        def counting(*details, **named):
            database = connect(*details, **named)
            database.set_progress_handler(lambda: counted.append(1), 1)
            return database

        with monkeypatch.context() as patch:
            patch.setattr(sqlite3, "connect", counting)
            overview.summary(book, "Fists")
        return len(counted)

    book.store([Report(ONE, 1, changes=attempts("A:S") + attempts("A:S", lesson="Other"))])
    before = steps()
    many = " ".join(f"{number}:S" for number in range(2000))
    book.store([Report(ONE, 2, changes=attempts(many, lesson="Other") + attempts("A:S " * 2000))])
    assert steps() == before


def test_a_board_is_known_by_its_serial_number_or_else_its_built_in_ports(tmp_path):
    def port(name, address, kind=0, real=True):
        folder = tmp_path / "class/net" / name
        (folder / "device" if real else folder).mkdir(parents=True)
        (folder / "address").write_text(f"{address}\n")
        (folder / "addr_assign_type").write_text(f"{kind}\n")

    def key():
        return Identity(tmp_path / "home", identity.board_marks(tmp_path), progress).key

    progress = Progress(tmp_path / "progress")
    port("eth0", "02:00:00:00:00:01")
    marks, first = identity.board_marks(tmp_path), key()
    port("docker0", "02:00:00:00:00:02", real=False)
    port("wlan0", "02:00:00:00:00:03", kind=3)
    assert identity.board_marks(tmp_path) == marks
    port("usb0", "02:00:00:00:00:04")
    assert key() == first
    serial = tmp_path / "firmware/devicetree/base/serial-number"
    serial.parent.mkdir(parents=True)
    keys = [first]
    for number in ("1", "1", "2"):
        serial.write_text(number)
        keys.append(key())
    assert keys[0] != keys[1] == keys[2] != keys[3]


def test_files_and_messages_of_format_1_open_whole(book, tmp_path):
    with closing(sqlite3.connect(book.path)) as database:
        database.executescript((SAMPLES / "classroom.sql").read_text())
    assert learners(book) == [("Window", "Sam", 2)]
    assert overview.summary(book)["confusions"][0]["read_as"] == "S"
    (parcel,) = book.catalogue().parcels
    assert messages.decode(book.payload(parcel), Parcel).lesson.signs == ["A"]
    report = messages.decode(bytes.fromhex((SAMPLES / "report.hex").read_text()), Report)
    assert book.store([report])[0].name == "Window"
    assert learners(book) == [("Window", "Sam", 3)]

    kept = (SAMPLES / identity.FILE).read_text().replace("file:///home", tmp_path.as_uri())
    (tmp_path / identity.FILE).write_text(kept)
    own = Identity(tmp_path, ["board"], Progress(tmp_path / "progress"))
    assert (own.key, own.received.parcels) == (ONE, {TWO: ("Fists", "")})


def test_newer_files_are_refused_and_left_alone(book, tmp_path):
    with closing(sqlite3.connect(book.path)) as database:
        database.execute("PRAGMA user_version = 2")
    (tmp_path / identity.FILE).write_text('{"format": 2}')
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    with pytest.raises(EdgesignError, match="newer"):
        book.store([Report(ONE, 1)])
    with pytest.raises(EdgesignError, match="newer"):
        Identity(tmp_path, [], Progress(tmp_path / "progress"))
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before
