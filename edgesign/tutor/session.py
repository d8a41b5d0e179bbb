"""The tutor at one desk: choosing a learner and a lesson, then a turn at each sign.

Its only clock is the frames' time, and it draws nothing: it offers a ``view``.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from edgesign.capture.frame import Frame, Joints
from edgesign.errors import EdgesignError
from edgesign.recognition.reading import Action, Mode, Reading
from edgesign.tutor import drill, forms, menu
from edgesign.tutor.drill import PRACTICE, Drill
from edgesign.tutor.errors import LessonError, ProgressError
from edgesign.tutor.grading import Attempt, Grade, Grader
from edgesign.tutor.lessons import Lesson
from edgesign.tutor.library import Library
from edgesign.tutor.menu import GUEST, NEW_LEARNER, Menu
from edgesign.tutor.progress import Learner, Progress, Standing, Verdict, weakest_first
from edgesign.tutor.turn import Timer, Turn
from edgesign.tutor.view import Phase, Prompt, Step, View
from edgesign.vision.hands import Hand

LEFT_OUT_S = 15.0
NEWS_S = 15.0
"""How long a lesson that has arrived is announced. On an LCD that holds up the hints."""


class Session:
    """It asks for whichever of ``learner`` and ``lesson`` is not given.

    ``choose`` and ``add_learner`` raise what they cannot do. Every other failure is a notice.
    """

    def __init__(
        self,
        grader: Grader,
        progress: Progress,
        library: Library,
        learner: str = "",
        lesson: Lesson | None = None,
    ) -> None:
        self._grader, self._progress, self._library = grader, progress, library
        self.closed = False
        self._step, self._menu, self._notice = Step.LEARNER, Menu(), ""
        self._learners: list[Learner] = []
        self._learner: Learner | None = None
        self._standings: dict[str, Standing] = {}
        self._stamp, self._shelf = library.stamp(), library.shelf()
        self._head: object = None
        self._suggested: str | None = None
        self._news, self._news_timer = "", Timer()
        self._given, self._lesson = lesson, lesson
        self._left_out: tuple[tuple[str, str], ...] = ()
        self._drill = Drill("", ())
        self._turn: Turn | None = None
        self._hand: Hand | None = None
        self._timer = Timer()
        self._enter(Step.LEARNER)
        if learner:
            with self._noticing():
                self.add_learner(learner)

    @property
    def view(self) -> View:
        learner = self._learner.name if self._learner else GUEST.label
        step, choosing = self._step, bool(self._menu.options)
        return View(
            step,
            learner="" if step is Step.LEARNER else learner,
            lesson="" if choosing else self._drill.title,
            notice=self._notice or self._news,
            options=self._menu.options,
            cursor=self._menu.cursor,
            problems=self._shelf.problems if step is Step.LESSON else (),
            left_out=self._left_out if step is Step.LEFT_OUT else (),
            prompt=self._prompt(self._turn) if self._turn else None,
            outcomes=tuple(self._drill.outcomes.items()) if step is Step.SUMMARY else (),
        )

    @property
    def attempt(self) -> Attempt | None:
        """Each new one needs a pipeline that starts afresh, in ``mode``."""
        return self._turn.attempt if self._turn else None

    @property
    def mode(self) -> Mode:
        return self._drill.waiting[0].target.mode if self._turn else Mode.LETTERS

    def see(self, reading: Reading, frame: Frame | Joints) -> None:
        if reading.scene:
            self._hand = reading.signer
        if self._news_timer.at(reading.t) >= NEWS_S:
            self._news = ""
        if self._turn:
            self._keep(self._turn.see(reading, frame, self._hand))
            if self._turn.over:
                self.skip()
        elif self._step is Step.LEFT_OUT and self._timer.at(reading.t) >= LEFT_OUT_S:
            self._ask()

    def finish(self, last: Reading) -> None:
        """The recording has ended, so an attempt that is under way is judged."""
        if self._turn:
            self._keep(self._turn.finish(last))

    def interrupt(self) -> None:
        """The camera broke off, so an attempt that is under way is dropped."""
        self._hand = None
        if self._turn and self._turn.attempt:
            self._turn.arm()

    def press(self, action: Action) -> None:
        """A key or a button."""
        self._notice = self._news = ""
        with self._noticing():
            match action:
                case Action.NEXT | Action.REPEAT if self._menu.options:
                    self._menu.move(menu.LEAP if action is Action.REPEAT else 1)
                case Action.CONFIRM if self._menu.key is not None:
                    self.choose(self._menu.key)
                case Action.NEXT:
                    self.skip()
                case Action.REPEAT:
                    self.again()
                case Action.CONFIRM:
                    self.go_on()
                case Action.DELETE:
                    self.back()
                case Action.CLEAR:
                    self.change_learner()

    def choose(self, key: str) -> None:
        """Take one of the view's options."""
        if key not in self._menu.keys:
            raise LessonError("That is no longer on offer.")
        if self._step is Step.LESSON:
            self._start(self._lessons().get(key))
        elif key == NEW_LEARNER.key:
            self.add_learner(None)
        else:
            self._seat(next((learner for learner in self._learners if learner.id == key), None))

    def add_learner(self, name: str | None) -> None:
        """Go on as the learner of that name, who is made if need be."""
        self._seat(self._progress.add(name))

    def go_on(self) -> None:
        """Try now, without lowering the hand; or move on, when there is nothing more to try."""
        if self._turn and self._turn.phase is not Phase.CLOSING:
            self._turn.arm()
        else:
            self.skip()

    def skip(self) -> None:
        if self._turn:
            self._drill.settle(missed=self._turn.misses > 0, passed=self._turn.passed)
        if self._step in (Step.LEFT_OUT, Step.SIGN):
            self._ask()
        elif self._step is Step.SUMMARY:
            self.back()

    def again(self) -> None:
        if self._turn:
            self._turn.again(self._hand)
        elif self._step is Step.SUMMARY:
            self._start(self._lesson)

    def back(self) -> None:
        if self._step is Step.LEARNER:
            self.closed = True
        elif self._step is Step.LESSON:
            self.change_learner()
        else:
            self._enter(Step.LESSON)

    def change_learner(self) -> None:
        self._enter(Step.LEARNER)

    def refresh(self) -> None:
        """Catch up with the lessons and learners that others have changed. It is cheap."""
        if (stamp := self._library.stamp()) != self._stamp:
            self._stamp, before, self._shelf = stamp, self._shelf.assigned, self._library.shelf()
            if (assigned := self._shelf.assigned) != before:  # sent, or withdrawn
                self._suggested = assigned.title if assigned else None
                in_hand = self._turn and assigned == self._lesson
                self._news = f"Next lesson: {assigned.title}" if assigned and not in_hand else ""
                self._news_timer = Timer()
            self._offer()
        self._read_learners()

    def _read_learners(self) -> None:
        with self._noticing():
            if (head := self._progress.head()) != self._head:
                self._head, self._learners = head, self._progress.learners()
                self._follow_learner()
                self._offer()

    def _follow_learner(self) -> None:
        """They may have been renamed or deleted."""
        if before := self._learner:
            self._learner = next((each for each in self._learners if each.id == before.id), None)
            if not self._learner:
                self._enter(Step.LEARNER)

    def _seat(self, learner: Learner | None) -> None:
        self._learner, self._suggested = learner, None
        self._enter(Step.LESSON)
        if self._given:
            self._start(self._given)

    def _start(self, lesson: Lesson | None) -> None:
        """With no lesson, the weak signs."""
        self._read_standings()
        if lesson:
            tasks, unknown = drill.tasks_of(lesson, self._grader)
            if not tasks:
                raise LessonError(
                    f"No sign of this lesson is known. {next(iter(unknown.values()))}"
                )
            tasks = drill.planned(tasks, self._standings, self._grader)
        else:
            tasks, unknown = drill.practice(weakest_first(self._standings), self._grader), {}
            if not tasks:
                raise LessonError("No weak signs are left.")
        self._lesson, self._left_out, self._news = lesson, tuple(unknown.items()), ""
        self._suggested = lesson.title if lesson else None
        self._drill = Drill(lesson.title if lesson else PRACTICE, tasks)
        self._enter(Step.LEFT_OUT)
        if not unknown:
            self._ask()

    def _ask(self) -> None:
        if not self._drill.waiting:
            self._enter(Step.SUMMARY)
            return
        self._enter(Step.SIGN)
        self._turn = Turn(self._drill.waiting[0].target, self._grader, self._hand)

    def _keep(self, grade: Grade | None) -> None:
        if grade and self._learner:
            task = self._drill.waiting[0]
            verdict: Verdict = grade.verdict.value
            facts = task.lesson, task.target.name, verdict, grade.read_as
            try:
                self._progress.record(self._learner.id, *facts)
            except ProgressError as error:
                self._notice = f"Not saved. {error}"

    def _enter(self, step: Step) -> None:
        self._step, self._turn, self._timer, self._notice = step, None, Timer(), ""
        if step is Step.LEARNER:
            self._learner = None
            self._read_learners()
        if step is Step.LESSON:
            self._read_standings()
        self._menu = Menu()
        self._offer()

    def _offer(self) -> None:
        """List the options anew. The cursor stays on its option, unless a lesson is suggested."""
        if self._step is Step.LEARNER:
            self._menu = Menu(menu.of_learners(self._learners), at=[self._menu.key])
        elif self._step is Step.LESSON:
            lessons = self._lessons().values()
            options = menu.of_lessons(lessons, self._shelf.assigned, self._standings)
            self._menu, self._suggested = Menu(options, [self._suggested, self._menu.key]), None

    def _lessons(self) -> dict[str, Lesson]:
        given = {self._given.title: self._given} if self._given else {}
        return given | {each.title: each for each in self._shelf.lessons if each.title not in given}

    def _read_standings(self) -> None:
        self._standings = {}
        with suppress(ProgressError):  # `refresh` reports it
            self._standings = self._progress.standings(self._learner.id) if self._learner else {}

    def _prompt(self, turn: Turn) -> Prompt:
        task, done = self._drill.waiting[0], self._drill.done
        how, total = forms.in_words(task.target), done + len(self._drill.waiting)
        return Prompt(task.target, task.note, how, done + 1, total, turn.phase, turn.grade)

    @contextmanager
    def _noticing(self) -> Iterator[None]:
        try:
            yield
        except EdgesignError as error:
            self._notice = str(error)
