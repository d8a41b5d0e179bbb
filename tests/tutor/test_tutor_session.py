"""The real loop, pipeline and grader, with a jointed hand. Nothing here waits for a clock."""

from collections import deque
from dataclasses import replace

import numpy as np
import pytest

from edgesign import loop as loop_module
from edgesign import settings
from edgesign.avatar.spelling import Hold, track
from edgesign.capture.frame import Frame, Joints
from edgesign.cli import main
from edgesign.conversation.conversation import Conversation
from edgesign.devices.layout import Layout
from edgesign.devices.rig import Rig
from edgesign.loop import Loop
from edgesign.pipeline import Pipeline
from edgesign.recognition.reading import Action, Mode
from edgesign.recognition.taught.knowledge import Knowledge
from edgesign.recognition.taught.signs import Sign
from edgesign.recognition.taught.store import Store
from edgesign.recognition.words.track import Track, two_slots
from edgesign.tutor import lessons, session, turn
from edgesign.tutor.grading import Grader
from edgesign.tutor.library import Library
from edgesign.tutor.progress import Progress
from edgesign.tutor.session import Session
from edgesign.tutor.view import Outcome, Phase, Step
from tests.web.booth import tracked

FPS = 12
NO_HAND = Joints(0.0, np.zeros((0, 21, 3), np.float32))


def held(*shapes, seconds=1.5):
    return list(track([Hold(shape, seconds) for shape in shapes], fps=FPS))


def lesson_of(*signs, title="Mine"):
    return lessons.parse("\n".join(signs).encode(), f"{title}.txt")


class Desk:
    """It is the loop's camera too, and stops the loop when it has no more frames."""

    live = True
    fault = advice = None

    def __init__(self, *signs, learner="Ana", mode=Mode.LETTERS):
        knowledge, lesson = Knowledge(Store()), lesson_of(*signs) if signs else None
        self._frames, self._count = deque(), 0
        self.rig = Rig(settings.override(settings.Settings(), {"speech": {"output": "off"}}))
        self.loop = Loop(
            self,
            Pipeline(mode, knowledge=knowledge),
            Conversation(),
            self.rig,
            new_tutor=lambda: Session(Grader(knowledge), Progress(), Library(), learner, lesson),
        )
        self.loop.set_tutoring(True)
        self.show([])

    def next_frame(self, timeout):
        self.rig.quit = not self._frames
        self._count += 1
        return replace(self._frames.popleft(), t=self._count / FPS) if self._frames else None

    def show(self, frames):
        self._frames += frames
        self.rig.quit = False
        self.loop.run()

    def sign(self, frames):
        self.show(frames)
        self.wait(1.5)

    def wait(self, seconds):
        self.show([NO_HAND] * round(seconds * FPS))

    def press(self, *actions):
        for action in actions:
            self.loop.tutor.press(action)
        self.show([])

    @property
    def view(self):
        return self.rig.displays[0].screen.tutor

    @property
    def asked(self):
        return self.view.prompt.target.name

    def lcd(self, at=0.0):
        layout, screen = Layout(16, 2), self.rig.displays[0].screen
        layout.rows(screen, 0.0)
        return [row.rstrip() for row in layout.rows(screen, at)]


@pytest.fixture(autouse=True)
def eager(monkeypatch):
    monkeypatch.setattr(loop_module, "REFRESH_S", 0.0)


def recorded():
    return [(attempt.sign, attempt.verdict) for attempt in Progress().attempts()]


def test_a_missed_sign_comes_back_and_then_in_practice():
    desk = Desk("V", "3", "BY")
    desk.sign(held("L"))
    assert desk.lcd()[0] == "Not yet: V   1/3"
    assert desk.view.prompt.grade.hints
    desk.sign(held("V"))
    assert desk.lcd() == ["Right: V     1/3", "Well done"]
    desk.wait(turn.RIGHT_S)
    assert (desk.asked, desk.loop.pipeline.mode) == ("3", Mode.DIGITS)
    for frames in (held("3"), list(track("BY", fps=FPS))):
        desk.sign(frames)
        desk.press(Action.CONFIRM)
    assert (desk.asked, desk.view.prompt.total) == ("V", 4)
    desk.press(Action.NEXT)
    assert dict(desk.view.outcomes) == {
        "V": Outcome.LEARNED,
        "3": Outcome.KNOWN,
        "BY": Outcome.KNOWN,
    }
    assert recorded() == [("V", "wrong"), ("V", "right"), ("3", "right"), ("BY", "right")]

    desk = Desk("3", "W")  # what is known goes last, and the weak sign follows
    order = []
    while desk.view.prompt:
        order.append(desk.asked)
        desk.press(Action.NEXT)
    assert order == ["W", "3", "V"]
    desk.press(Action.CONFIRM)
    assert ("Weak signs", "V") in [(option.label, option.detail) for option in desk.view.options]


def test_one_long_hold_is_one_attempt_and_is_not_taken_for_the_next_sign():
    desk, frames = Desk("L", "Y"), held("L", seconds=14)
    desk.show(frames[: 13 * FPS])
    assert (desk.asked, desk.view.prompt.phase) == ("Y", Phase.LOWER)
    desk.sign(frames[13 * FPS :])
    assert (recorded(), desk.view.prompt.phase) == ([("L", "right")], Phase.READY)


def test_an_empty_seat_records_nothing_and_three_misses_move_on():
    desk = Desk("L", "Y")
    desk.wait(40)
    assert (recorded(), desk.view.prompt.grade) == ([], None)
    for _ in range(turn.TRIES):
        desk.sign(held("W"))
    desk.wait(turn.LAST_HINT_S)
    assert (desk.asked, recorded()) == ("Y", [("L", "wrong")] * 3)


def test_gestures_do_nothing_and_nothing_is_spoken_until_the_tutor_is_left():
    desk = Desk("L", mode=Mode.DIGITS, learner="")
    desk.sign(held("thumb_up", "thumb_down", "horns_down"))
    assert (desk.view.step, desk.view.cursor) == (Step.LEARNER, 0)
    desk.press(Action.NEXT, Action.CONFIRM)  # as a guest
    desk.sign(held("horns_down"))
    desk.sign(held("L"))
    assert desk.view.prompt.grade.verdict == "right"
    assert not (desk.rig.speaker.utterances or desk.loop.conversation.draft.text or recorded())
    desk.press(*[Action.DELETE] * 3)
    assert (desk.view, desk.loop.pipeline.mode) == (None, Mode.DIGITS)
    desk.sign(track("34", fps=FPS))
    assert [utterance.text for utterance in desk.rig.speaker.utterances] == ["34"]


def test_a_taught_sign_is_graded():
    frames = held("Y", "L", seconds=0.6)
    example = Track.faceless(
        np.array([frame.t for frame in frames]), np.array([two_slots(f.hands) for f in frames])
    )
    Store().add([Sign.checked("Our school", None, (example,) * 3)])
    desk = Desk("our school")
    desk.sign(frames)
    assert recorded() == [("Our school", "right")]


def test_a_sign_of_the_head_movement_lesson_needs_its_shake():
    def shown(name):
        model = Grader().target(name).performance(0.8)
        times = np.arange(0, model.seconds + 1, 1 / FPS)
        return [Frame(t, model.picture(min(t, model.seconds), (480, 400))) for t in times]

    desk = Desk()
    desk.loop.tutor.choose("Yes and no")
    desk.press(*[Action.NEXT] * 4)
    assert desk.asked == "want (shake)" and "Shake your head" in desk.view.prompt.how
    desk.show(shown("want"))
    assert desk.view.prompt.grade.hints[0].startswith("Shake your head")
    desk.show(shown("want (shake)"))
    assert recorded() == [("want (shake)", "wrong"), ("want (shake)", "right")]


def test_unknown_signs_are_named_before_the_first_is_asked():
    desk = Desk("A", "helo")
    assert [desk.lcd(), desk.lcd(2)[1]] == [["Not known", "Left out: helo"], "Left out: helo"]
    desk.press(Action.CONFIRM)
    assert desk.asked == "A"
    desk = Desk("helo")
    assert desk.view.step is Step.LESSON
    assert "Did you mean 'hello'" in desk.view.notice


def test_a_lesson_that_arrives_waits_for_the_one_in_hand_and_is_then_offered():
    desk = Desk("A")
    Library().add(lesson_of("B", title="Week 3"))
    desk.wait(0.1)
    assert (desk.asked, desk.view.notice) == ("A", "Next lesson: Week 3")
    desk.press(Action.NEXT, Action.CONFIRM)
    assert desk.lcd()[1] == ">Week 3"
    desk.press(Action.CONFIRM)
    assert desk.asked == "B"


def test_a_lesson_is_announced_for_its_full_time_even_as_the_turn_moves_on():
    desk = Desk("L", "B")
    desk.sign(held("L"))
    Library().add(lesson_of("C", title="Week 3"))
    desk.wait(turn.RIGHT_S)
    assert (desk.asked, desk.view.notice) == ("B", "Next lesson: Week 3")
    desk.wait(session.NEWS_S)
    assert (desk.asked, desk.view.notice) == ("B", "")


def test_the_lesson_in_hand_is_not_announced_when_a_later_one_is_withdrawn():
    Library().add(lesson_of("B", title="Week 3"))
    desk = Desk()
    desk.press(Action.CONFIRM)
    Library().add(lesson_of("C", title="Mistake"))
    desk.wait(0.1)
    Library().revise(["Mistake"], "Week 3")
    desk.wait(0.1)
    assert (desk.asked, desk.view.notice) == ("B", "")


def test_a_lesson_that_is_withdrawn_leaves_the_list_and_is_no_longer_announced():
    desk = Desk()
    Library().add(lesson_of("B", title="Mistake"))
    desk.wait(0.1)
    assert desk.view.options[0].label == "Mistake"
    Library().revise(["mistake"], None)
    desk.wait(0.1)
    assert (desk.view.notice, desk.lcd()[1]) == ("", ">First letters")


def test_a_learner_who_is_deleted_loses_the_seat_and_names_stay_apart_on_an_lcd():
    desk = Desk("A")
    Progress().add("\u674e\u660e")
    Progress().delete(Progress().find("Ana").id)
    desk.wait(0.1)
    assert desk.lcd() == ["Who are you? 1/3", ">LiMing"]


def test_progress_that_cannot_be_saved_is_said_and_the_lesson_goes_on(home):
    desk = Desk("L")
    Progress().path.write_bytes(b"damaged" * 100)
    desk.sign(held("L"))
    assert desk.view.prompt.grade.verdict == "right"
    assert "progress.sqlite" in desk.view.notice
    desk = Desk("L")
    desk.press(Action.NEXT, Action.CONFIRM)
    assert (desk.view.learner, desk.asked) == ("Guest", "L")


def test_the_command_grades_a_file_that_ends_with_the_hand_up(tmp_path, capfd):
    clip = tracked(held("B")[: round(1.7 * FPS)], tmp_path / "b.npz")
    flags = ["--source", str(clip), "--speech", "off", "--config", "/dev/null"]
    assert main(["tutor", "first letters", "--learner", "Ana", *flags]) == 0
    assert capfd.readouterr().out.splitlines()[-1] == "1/7 | Right: B | Well done"
    assert recorded() == [("B", "right")]
