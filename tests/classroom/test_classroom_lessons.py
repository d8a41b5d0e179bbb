"""Lessons and their taught signs, from the teacher's end to desks."""

import io
import zipfile

import numpy as np
import pytest

from edgesign.classroom import messages, overview, parcels
from edgesign.classroom.errors import ClassroomError
from edgesign.classroom.identity import Identity
from edgesign.classroom.messages import Catalogue, Parcel
from edgesign.tutor import library
from edgesign.tutor.lessons import Item, Lesson
from edgesign.tutor.library import Library, Shelf
from tests.classroom.staff import desks, ids, practise, teaching
from tests.words.made_up import sign
from tools.classroom_room import Desk, until

PETS = Lesson("Pets", (Item("Rex"), Item("A")))
FISTS = Lesson("Fists again", (Item("S"),))


def send(book, hub, lesson, *signs):
    book.add_parcel(lesson.title, lesson.signs, parcels.wrap(lesson, signs))
    hub.offer_lessons()


def same(one, other):
    pairs = zip(one.examples, other.examples, strict=True)
    return all(np.array_equal(a.hands, b.hands, equal_nan=True) for a, b in pairs)


def files(desk):
    return {file.name: file.read_bytes() for file in desk.home.iterdir()}


@pytest.fixture
def desk(tmp_path):
    return Desk(None, tmp_path / "desk")


def take(desk, name, payload, catalogue=None):
    identity = Identity(desk.home, [], desk.progress)
    unwrapper = parcels.Unwrapper(desk.library, desk.store, identity)
    unwrapper.take(name, payload, Catalogue(catalogue or [name]))
    return identity.received.parcels[name][1]


def test_lessons_reach_desks_that_were_off_even_once_the_teacher_has_gone(broker, new_desk, path):
    early, rex = new_desk("early"), sign("Rex", "L", "circle")
    with teaching(broker, path) as (book, hub):
        send(book, hub, FISTS)
        send(book, hub, PETS, rex)
        until(lambda: [desk["has_lesson"] for desk in desks(book)] == [True])
    before = files(early)
    broker.stop()
    broker.start()  # with nothing in it
    with teaching(broker, path):
        witness = new_desk("witness")
        until(lambda: FISTS in witness.library.shelf().lessons)
        until(lambda: early.link.state == "in class as Desk 1")
    late = new_desk("late")
    until(lambda: late.library.shelf().lessons[:2] == (PETS, FISTS))
    assert same(late.store.sign("Rex"), rex)
    assert files(early) == before


def test_a_withdrawn_lesson_leaves_every_desk_and_can_be_sent_again(broker, new_desk, path):
    on, off, starters = new_desk("on"), new_desk("off"), Library().shelf().lessons
    with teaching(broker, path) as (book, hub):
        send(book, hub, FISTS)
        send(book, hub, PETS)
        until(lambda: len(off.library.shelf().lessons) == len(starters) + 2)
        off.stop()
        send(book, hub, Lesson("PETS", FISTS.items))  # the desk that is off has the older one
        book.withdraw("pets")
        hub.offer_lessons()
        off.start()
        left = Shelf((FISTS, *starters), FISTS)
        until(lambda: on.library.shelf() == off.library.shelf() == left)
        assert overview.summary(book)["titles"] == [FISTS.title]
        send(book, hub, PETS)
        until(lambda: on.library.shelf().assigned == PETS)


def test_desks_keep_their_lessons_when_the_teacher_has_lost_the_list(desk):
    take(desk, "1", parcels.wrap(PETS, []))
    identity = Identity(desk.home, [], desk.progress)
    parcels.Unwrapper(desk.library, desk.store, identity).follow(Catalogue())
    assert desk.library.shelf().assigned == PETS


def test_a_damaged_file_of_lessons_holds_up_no_result(broker, new_desk, path):
    desk = new_desk(started=False)
    made = practise(desk, "Sam")
    (desk.home / library.FILE).write_text("{")
    with teaching(broker, path) as (book, hub), desk:
        send(book, hub, FISTS)
        until(lambda: ids(book) == made and "damaged" in desks(book)[0]["refusal"])


def test_a_bad_lesson_is_refused_and_the_teacher_is_told(broker, new_desk, path):
    desk = new_desk()
    bomb = io.BytesIO()
    with zipfile.ZipFile(bomb, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("pack.json", b" " * 2**23)
    with teaching(broker, path) as (book, hub):
        desk.name()
        before = files(desk)
        for payload, cause in [
            (b"\x00junk", "damaged"),
            (messages.encode(Parcel(Lesson("Empty", ()))), "not a message"),
            (messages.encode(Parcel(PETS, bomb.getvalue())), "larger than 4 MB"),
            (parcels.wrap(PETS, []).replace(b"format\x01", b"format\x02"), "newer edgesign"),
        ]:
            book.add_parcel("Bad", [], payload)
            hub.offer_lessons()
            until(lambda: cause in desks(book)[0]["refusal"])  # noqa: B023 (called at once)
        assert files(desk) == before
        send(book, hub, FISTS)
        until(lambda: desk.library.shelf().assigned == FISTS)


def test_a_lesson_of_the_largest_size_gets_through(broker, new_desk, path):
    desk = new_desk()
    with teaching(broker, path) as (book, hub):
        book.add_parcel("Large", [], b"x" * messages.LARGEST_PARCEL)
        hub.offer_lessons()
        desk.name()
        until(lambda: "damaged" in desks(book)[0]["refusal"])


def test_a_lesson_over_the_limit_is_not_sent(monkeypatch):
    monkeypatch.setattr(parcels, "LARGEST_PARCEL", 10_000)
    with pytest.raises(ClassroomError, match="Split it"):
        parcels.wrap(PETS, [sign("Rex", "L", "circle")])


def test_the_same_lesson_again_changes_nothing(desk):
    rex = sign("Rex", "L", "circle")
    take(desk, "1", parcels.wrap(PETS, [rex]))
    before = files(desk)
    take(desk, "1", parcels.wrap(PETS, [rex]))
    assert files(desk) == before


def test_a_desks_own_sign_is_kept_and_only_the_teachers_are_replaced(desk):
    own, older = sign("rex", "Y", "sweep", phrase="my dog"), sign("rex (own)", "C", "circle")
    first, second = sign("Rex", "L", "circle"), sign("Rex", "W", "bounce")
    desk.store.add([own, older])
    assert take(desk, "1", parcels.wrap(PETS, [first])).endswith("kept as: rex (own 2)")
    assert take(desk, "2", parcels.wrap(PETS, [second])) == ""
    kept = {each.name: each for each in desk.store.signs()}
    assert kept.keys() == {"Rex", "rex (own)", "rex (own 2)"}
    assert same(kept["Rex"], second) and same(kept["rex (own)"], older)
    assert same(kept["rex (own 2)"], own) and kept["rex (own 2)"].phrase == "my dog"


def test_the_newest_lesson_stays_assigned_whichever_arrives_last(desk):
    take(desk, "new", parcels.wrap(PETS, []), ["old", "new"])
    take(desk, "old", parcels.wrap(FISTS, []), ["old", "new"])
    assert desk.library.shelf().assigned == PETS
