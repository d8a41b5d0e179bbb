"""Results from real desk links to a real hub, through a real Mosquitto."""

import random
import shutil
import sqlite3
from contextlib import closing

import pytest

from edgesign.classroom import link, wire
from edgesign.classroom.gradebook import Gradebook
from edgesign.tutor.progress import Deletion
from tests.classroom.staff import desks, ids, learners, practise, teaching
from tools.classroom_room import Desk, running, until


def test_two_hundred_desks_lose_and_double_nothing_through_a_broker_restart(
    broker, teacher, new_desk
):
    room = [new_desk(f"desk {number}", started=False) for number in range(200)]
    pupils = [(desk, desk.progress.add("Sam").id) for desk in room]
    made = []

    def everyone_signs():
        for desk, learner in random.Random(len(made)).sample(pupils, len(pupils)):
            made.append(desk.progress.record(learner, "Fists", "A", "wrong", "S").id)

    with running(room):
        everyone_signs()
        until(teacher.attempts)
        broker.stop()  # with reports and receipts on their way
        everyone_signs()
        until(lambda: teacher.ask("state")["alerts"])
        assert not any(desk["online"] for desk in teacher.desks())
        broker.start()
        everyone_signs()
        until(lambda: teacher.attempts() >= len(made))
        summary = teacher.ask("class")
    assert sorted(row["attempt"][1:] for row in teacher.results()) == sorted(made)
    assert [(desk["online"], len(desk["learners"])) for desk in summary["desks"]] == [
        (True, 1)
    ] * 200
    assert summary["confusions"] == [{"sign": "A", "read_as": "S", "times": 600, "learners": 200}]
    until(lambda: not any(desk["online"] for desk in teacher.desks()))


def test_results_wait_for_the_teacher_and_return_to_an_empty_gradebook(
    broker, new_desk, path, monkeypatch
):
    monkeypatch.setattr(link, "MOST_CHANGES", 2)
    desk = new_desk()
    until(lambda: desk.link.state == "waiting for the teacher")
    made = practise(desk, "Sam", 5)
    desk.stop()
    desk.start()
    with teaching(broker, path) as (book, _):
        until(lambda: ids(book) == sorted(made))
    path.unlink()
    made += practise(desk, "Sam")
    with teaching(broker, path) as (book, _):
        until(lambda: ids(book) == sorted(made))
        assert learners(book) == [("Desk 1", "Sam", 6)]


def test_the_first_report_after_an_outage_brings_what_waited(broker, new_desk, path, monkeypatch):
    desk, reports = new_desk(), []
    made = practise(desk, "Sam")
    with teaching(broker, path) as (book, _):
        until(lambda: desk.name() and desk.link._visit.confirmed.id == made[0])
        broker.stop()
        until(lambda: "working alone" in desk.link.state)
        waited = practise(desk, "Sam")
    store = Gradebook.store
    monkeypatch.setattr(Gradebook, "store", lambda b, new: reports.extend(new) or store(b, new))
    broker.start()
    with teaching(broker, path) as (book, _):
        until(lambda: ids(book) == sorted(made + waited))
    assert [change.id for change in reports[0].changes] == waited


def test_nothing_is_acknowledged_that_the_teacher_could_not_store(
    broker, new_desk, path, monkeypatch
):
    monkeypatch.setattr(wire, "REFUSED_S", 0.1)
    desk = new_desk()
    with teaching(broker, path) as (book, hub):
        desk.name()
        with closing(sqlite3.connect(path, isolation_level=None)) as database:
            database.execute(
                "CREATE TRIGGER full BEFORE INSERT ON attempts"
                " BEGIN SELECT raise(ABORT, 'disk is full'); END"
            )
            made = practise(desk, "Sam")
            until(lambda: "disk is full" in "".join(hub.alerts))
            database.execute("DROP TRIGGER full")
        until(lambda: ids(book) == made)


def test_a_desk_put_back_from_a_backup_reuses_numbers_and_loses_nothing(
    broker, new_desk, path, tmp_path
):
    desk = new_desk()
    made = practise(desk, "Sam")
    shutil.copy(desk.progress.path, tmp_path / "backup")
    made += practise(desk, "Sam", 2)
    with teaching(broker, path) as (book, _):
        until(lambda: ids(book) == sorted(made))
        desk.stop()
        shutil.copy(tmp_path / "backup", desk.progress.path)
        made += practise(desk, "Sam", 3)
        desk.start()
        until(lambda: ids(book) == sorted(made))
        assert learners(book) == [("Desk 1", "Sam", 6)]


def test_deletions_and_renamings_cross_both_ways_and_wait_through_an_outage(broker, new_desk, path):
    desk = new_desk()
    for name in ("Zzyzx", "Quuxley", "Misspelt", "Kept"):
        practise(desk, name)
    with teaching(broker, path) as (book, _):
        until(lambda: len(ids(book)) == 4)
        desk.stop()
        number = next(e["number"] for e in desks(book)[0]["learners"] if e["name"] == "Zzyzx")
        book.delete_learner(number)
        practise(desk, "Zzyzx")  # made before the desk could hear of the deletion
        desk.progress.delete(desk.progress.find("Quuxley").id)
        desk.progress.rename(desk.progress.find("Misspelt").id, "Mended")
        desk.start()
        until(lambda: len(desk.progress.learners()) == 2)
        practise(desk, "Kept")
        until(lambda: learners(book) == [("Desk 1", "Kept", 2), ("Desk 1", "Mended", 1)])
    assert not [name for name in (b"Zzyzx", b"Quuxley", b"Misspelt") if name in path.read_bytes()]


def test_deleting_the_newest_results_does_not_send_all_the_others_again(
    broker, new_desk, path, monkeypatch
):
    desk, reports = new_desk(), []
    practise(desk, "Kept")
    practise(desk, "Gone")
    with teaching(broker, path) as (book, _):
        until(lambda: len(ids(book)) == 2)
        store = book.store
        monkeypatch.setattr(book, "store", lambda new: reports.extend(new) or store(new))
        desk.progress.delete(desk.progress.find("Gone").id)
        until(lambda: len(ids(book)) == 1)
    assert [type(change) for report in reports for change in report.changes] == [Deletion]


@pytest.mark.parametrize("differs", ["board", "folder", "nothing"])
def test_a_clone_of_a_desk_that_has_been_in_class_becomes_its_own_desk(
    broker, new_desk, path, tmp_path, differs, stack
):
    first = new_desk("first")
    shared = practise(first, "Sam", 2)
    with teaching(broker, path) as (book, hub):
        until(lambda: len(ids(book)) == 2)
        home = shutil.copytree(first.home, tmp_path / "second")
        if differs != "folder":  # as on a cloned card, where the path is the same
            file = home / "classroom-desk.json"
            file.write_text(file.read_text().replace("/first", "/second"))
        second = Desk(first.settings, home, "another" if differs == "board" else first.board)
        if differs != "nothing":
            first.stop()  # so that the clone must tell by itself
        made = shared + practise(first, "Sam") + practise(second, "Sam", 4)
        assert stack.enter_context(second).name() == "Desk 2"
        for desk in (first, second):
            desk.stop()
            desk.start()
        assert (first.name(), second.name()) == ("Desk 1", "Desk 2")
        until(lambda: ids(book) == sorted(made))
        assert learners(book) == [("Desk 1", "Sam", 3), ("Desk 2", "Sam", 4)]
        assert [desk["online"] for desk in desks(book, hub)] == [True, True]


def test_a_second_program_on_one_desk_is_not_a_second_desk(broker, new_desk, path):
    with teaching(broker, path) as (book, _):
        first = new_desk()
        first.name()
        second = new_desk()
        until(lambda: "Another edgesign" in second.link.state)
        assert len(desks(book)) == 1


def test_a_desk_shows_the_name_that_the_teacher_gave_it_when_asked(broker, new_desk, path):
    with teaching(broker, path) as (book, hub):
        desk = new_desk()
        assert (desk.name(), desk.link.notice) == ("Desk 1", "")
        book.rename_desk(1, "Window / 3 #")
        hub.call(show_names=True)
        until(lambda: desk.link.notice == "Window / 3 #")
