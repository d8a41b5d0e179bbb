"""Lessons as teachers really save them, and a desk's library."""

import contextlib
import csv
import io
import string
from concurrent.futures import ThreadPoolExecutor

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from edgesign.avatar.vocabulary import VOCABULARY
from edgesign.cli import main
from edgesign.tutor import drill, forms, lessons, library
from edgesign.tutor.errors import LessonError
from edgesign.tutor.grading import Grader
from edgesign.tutor.lessons import Item, Lesson
from edgesign.tutor.library import Library

WEEK = Lesson("Week 3", (Item("hello"), Item("don't want", "Turn, then drop"), Item("7")))
QUICK = settings(max_examples=150, derandomize=True, deadline=None, database=None)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "Title: Week 3\nhello\ndon't want: Turn, then drop\n7\n"),
        (
            "a",
            "\ufeffTITLE :Week 3\r\n\r\n# a\r\n hello \r\ndon\u2019t want - Turn, then drop\r\n7",
        ),
        ("Week 3.txt", "1. hello\r2) don't\xa0want \u2013 Turn, then drop\r\u2022\t7\rhello\r"),
        ("Week 3.txt", "Sign\tNote\n\u201chello\u201d\t\ndon't want\tTurn, then drop\n7\t\n"),
        ("Week 3.csv", 'hello\n"don\'t want","Turn, then drop"\n7\n'),
        (
            "Week 3.CSV",
            "\ufeffsep=;\r\nWord;Hint\r\nhello;\r\n;\r\ndon't want;Turn, then drop\r\n7;",
        ),
        ("Week 3.tsv", "\thello\n\tdon't want\tTurn, then drop\n\n\t7\t\t\n"),
        (
            "Week 3.csv",
            'Class,,,\n,,,\nNo,Notes,Week,SIGN\n1,,3,hello\n2, "Turn,\nthen drop" ,3,don\'t want\n'
            "3,,3,7\n4,,,\n",
        ),
    ],
)
def test_every_way_of_saving_a_lesson_gives_the_same_one(name, text):
    assert lessons.parse(text.encode(), name) == WEEK


@pytest.mark.parametrize(
    ("name", "text", "signs"),
    [
        ("a.csv", "hello\nsign,Circle\nword\n", "hello sign word"),
        ("a.txt", "word\nsign\n", "word sign"),
        ("a.csv", "Signs\nsign\nhello\n", "sign hello"),
        ("a.csv", "Word\nhello\nA\nBUS\n", "hello A BUS"),
        ("a.csv", "Words\nHello\nPlease\n", "Hello Please"),
        ("a.csv", "Week 3\nWord\nhello\n", "hello"),
        ("a.csv", "Class\nno,word\n1,hello\n", "hello"),
        ("a.csv", "BUS\nCAT\nWORDS\nTERM\nDOG\n", "BUS CAT WORDS TERM DOG"),
    ],
)
def test_a_sign_that_is_named_like_a_heading_is_kept(name, text, signs):
    assert lessons.parse(text.encode(), name).signs == signs.split()


@pytest.mark.parametrize(
    ("name", "content", "error"),
    [
        ("a.csv", b"1,hello\n2,please\n", "line 1: it is not clear which column"),
        ("a.csv", b"\nA\nB,C,D\n", "line 3: it is not clear which column"),
        ("a.csv", b"Word,Sign\nhello,wave\n", "line 1: keep the heading"),
        ("a.csv", b"sign\nhello\n", 'line 1: "sign" could be a heading or a sign'),
        ("a.csv", b"word,Pinch\nhello,Salute\n", 'line 1: "word" could be'),
        ("a.csv", b"Sign\nHello\nPlease\n", 'line 1: "Sign" could be'),
        ("a.csv", b"\nTERM\nBUS\n", 'line 2: "TERM" could be'),
        ("a.csv", b'A\nB,"open\nC\n', "line 2: a quotation mark"),
        ("a.csv", b"Sign,Note\nA,\n,lost\n", "line 3: there is a note but no sign"),
        ("a.csv", b"Sign,Note\n", "lists no signs"),
        ("a.csv", "caf\u00e9".encode("cp1252"), "CSV UTF-8"),
        ("a.txt", "A\nB".encode("utf-16-le"), "CSV UTF-8"),
        ("a.rtf", rb"{\rtf1\ansi hello}", "not plain"),
        ("a.txt", b"Title: One\nA\nTitle: Two\n", "line 3: a lesson has one title"),
        ("a.txt", b"A\n" + b"B" * 101, "line 2: a sign has at most 100"),
        ("a.txt", b"A\n" * 500_001, "larger than 1 MB"),
        ("a.txt", "\n".join(map(str, range(2001))).encode(), "Split it"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unclear_file_is_refused_with_its_cause(name, content, error):
    with pytest.raises(LessonError, match=f"{name}: .*{error}"):
        lessons.parse(content, name)


@QUICK
@given(
    st.text('A7 ,;\t"\r\n:#\x1b\x85\u2028\u00e9') | st.text(), st.sampled_from(["a.csv", " .txt"])
)
def test_any_text_is_refused_or_gives_a_lesson_that_can_be_sent(text, name):
    with contextlib.suppress(LessonError):
        lesson = lessons.parse(text.encode(), name)
        assert msgspec.json.decode(msgspec.json.encode(lesson), type=Lesson) == lesson


@QUICK
@given(st.lists(st.text('ab,;"'), min_size=1, max_size=5), st.sampled_from(",;\t"))
def test_notes_survive_any_delimiter(notes, delimiter):
    sheet = io.StringIO()
    rows = [("Sign", "Note"), *zip(string.ascii_uppercase, notes, strict=False)]
    csv.writer(sheet, delimiter=delimiter).writerows(rows)
    assert [item.note for item in lessons.parse(sheet.getvalue().encode(), "a.csv").items] == notes


def test_the_starter_course_can_be_shown_and_graded_and_has_every_letter_and_digit():
    shelf, grader, names = Library().shelf(), Grader(), set()
    assert not shelf.problems
    for lesson in shelf.lessons:
        tasks, unknown = drill.tasks_of(lesson, grader)
        assert (len(tasks), unknown) == (len(lesson.items), {})
        assert all(task.target.has_model and forms.in_words(task.target) for task in tasks)
        names |= {task.target.name for task in tasks}
    assert names > {*string.ascii_uppercase, *string.digits, "BUS", "hello", "no (shake)"}


def test_lessons_sent_at_once_all_arrive_and_the_last_is_assigned():
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(Library().add, [Lesson(str(n), WEEK.items) for n in range(8)]))
    Library().add(Lesson("DIGITS", WEEK.items))
    stamp = Library().stamp()
    Library().add(Lesson("DIGITS", WEEK.items))
    assert Library().stamp() == stamp
    shelf = Library().shelf()
    titles = [lesson.title for lesson in shelf.lessons]
    assert (shelf.assigned.title, sorted(titles[1:9])) == (titles[0], list("01234567"))
    assert "Digits" not in titles


def test_sent_lessons_of_the_first_format_open_and_a_newer_file_is_left_alone(home):
    home.mkdir()
    file = home / library.FILE
    file.write_text(
        '{"format":1,"lessons":[{"title":"Week 3","items":[{"sign":"hello","note":""},'
        '{"sign":"don\'t want","note":"Turn, then drop"},{"sign":"7"}]}],"assigned":"Week 3"}'
    )
    assert Library().shelf().assigned == WEEK
    file.write_text('{"format": 2}')
    with pytest.raises(LessonError, match="newer"):
        Library().add(WEEK)
    assert file.read_text() == '{"format": 2}'
    assert Library().named("first LETTERS").signs[0] == "B"


def test_the_command_checks_and_lists_lessons_with_no_camera(home, capsys, monkeypatch):
    monkeypatch.delitem(VOCABULARY, "apple")  # as with a network of the user's own
    (home / "lessons").mkdir(parents=True)
    for name, text in {"Mine.txt": "b: Flat\nhelo\napple", "bad.csv": "", ".Mine.swp": ""}.items():
        (home / "lessons" / name).write_text(text)
    assert main(["tutor", "--check", "mine"]) == 1
    out, err = capsys.readouterr()
    assert out == "Title: Mine\nB [letter]: Flat\napple [word, which the avatar cannot show]\n"
    assert "Did you mean 'hello'" in err
    assert main(["tutor", "--list"]) == 1
    out, err = capsys.readouterr()
    assert out.startswith("Mine (3)\nFirst letters (7)\n")
    assert err.count("lists no signs") == 1
    assert main(["tutor", "Absent"]) == 1
    assert "No lesson or file is named 'Absent'" in capsys.readouterr().err
