"""The page's view of the tutor, and its requests to it."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Literal

import msgspec
from aiohttp import web

from edgesign.loop import Loop
from edgesign.tutor.view import Prompt
from edgesign.web.avatar import Avatar, Moment
from edgesign.web.errors import PageError
from edgesign.web.link import Link
from edgesign.web.plumbing import Text, body_of, command

if TYPE_CHECKING:
    from edgesign.tutor.session import Session


class _Switch(msgspec.Struct):
    on: bool


class _Move(msgspec.Struct):
    move: Literal["go_on", "skip", "again", "back", "change_learner"]


class _ClipMoment(Moment, kw_only=True):
    clip: Literal["model", "attempt"]


class Tutoring:
    def __init__(self, link: Link, avatar: Avatar) -> None:
        self._link, self._avatar = link, avatar
        self._grade: object = None
        self._grades = 0

    def routes(self) -> list[web.RouteDef]:
        return [
            command("tutor", _Switch, self._switch),
            command("tutor-choose", Text, lambda b: self._do(lambda s: s.choose(b.text))),
            command("tutor-learner", Text, lambda b: self._do(lambda s: s.add_learner(b.text))),
            command("tutor-move", _Move, lambda b: self._do(lambda s: getattr(s, b.move)())),
            web.post("/api/tutor-avatar", self._perform),
        ]

    def state(self) -> dict[str, Any]:
        if not (view := self._link.screen.tutor):
            self._grade = None
            return {"tutor": None}
        return {"tutor": vars(view) | {"prompt": view.prompt and self._of_prompt(view.prompt)}}

    def _of_prompt(self, prompt: Prompt) -> dict[str, Any]:
        """``serial`` tells one grade from the next, however alike they are."""
        grade = prompt.grade
        if grade is not self._grade:
            self._grade, self._grades = grade, self._grades + 1
        return vars(prompt) | {
            "target": {"name": prompt.target.name, "shown": prompt.target.has_model},
            "phase": {"name": prompt.phase.name.lower(), "text": prompt.phase},
            "grade": grade
            and {
                "serial": self._grades,
                "verdict": grade.verdict,
                "hints": grade.hints,
                "fingers": grade.fingers,
                "letters": grade.wrong_letters,
                "replayed": grade.track is not None,
            },
        }

    async def _switch(self, body: _Switch) -> None:
        await self._link.in_loop(lambda loop: loop.set_tutoring(body.on))

    async def _do(self, work: "Callable[[Session], None]") -> None:
        def request(loop: Loop) -> None:
            if not loop.tutor:
                raise PageError("The tutor has been closed.", 409)
            work(loop.tutor)

        await self._link.in_loop(request)

    async def _perform(self, request: web.Request) -> web.Response:
        moment, view = await body_of(request, _ClipMoment), self._link.screen.tutor
        if prompt := view and view.prompt:
            marked = prompt.grade.fingers if prompt.grade else ()
            if moment.clip == "model" and prompt.target.has_model:
                return await self._avatar.answer(("model", prompt.target, marked), moment)
            if moment.clip == "attempt" and (track := prompt.grade and prompt.grade.track):
                return await self._avatar.answer(("attempt", prompt.target, track, marked), moment)
        raise PageError("The tutor has moved on.", 410)
