"""What the teacher's page can ask."""

import asyncio
import secrets
from typing import Annotated, Any

import msgspec
from aiohttp import web

from edgesign.classroom import overview, parcels
from edgesign.classroom.errors import ClassroomError
from edgesign.classroom.gradebook import Gradebook
from edgesign.classroom.hub import Hub
from edgesign.devices.terminal import tell
from edgesign.recognition.taught.knowledge import Knowledge
from edgesign.recognition.taught.store import Store
from edgesign.tutor import lessons, menu
from edgesign.tutor.drill import tasks_of
from edgesign.tutor.grading import Grader
from edgesign.tutor.lessons import Lesson
from edgesign.tutor.library import Library
from edgesign.tutor.texts import LONGEST_NAME, tidy
from edgesign.web.door import Door
from edgesign.web.pairing import Pairing
from edgesign.web.plumbing import Feed, Text, as_json, command

PAIRED = "classroom-paired.json"
"""Apart from a desk's, whose browsers must not read the class."""
LARGEST_REQUEST = 2 * lessons.LARGEST_FILE


class _Row(msgspec.Struct):
    number: Annotated[int, msgspec.Meta(ge=1, le=2**53)]


class _Renaming(_Row):
    name: str


class _Typed(msgspec.Struct):
    title: str
    text: str


class _File(msgspec.Struct):
    name: str
    content: bytes


class TeacherSite:
    """The browser follows ``state``, which is small, and asks for the ``class`` when it changes."""

    def __init__(self, gradebook: Gradebook, hub: Hub, on_network: bool) -> None:
        self.door = Door(on_network, Pairing(name=PAIRED), self._show_code)
        self._gradebook, self._hub, self._library = gradebook, hub, Library()
        self._run = secrets.token_hex(4)
        self._feed = Feed(self._state)

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/api/state", self._feed.answer),
            web.get("/api/class", self._class),
            web.get("/api/lessons", self._lessons),
            web.get("/api/results", self._results),
            command("send-lesson", Text, self._send_lesson),
            command("send-typed", _Typed, self._send_typed),
            command("send-file", _File, self._send_file),
            command("withdraw-lesson", Text, self._withdraw_lesson),
            command("rename-desk", _Renaming, self._rename_desk),
            command("remove-desk", _Row, self._remove_desk),
            command("delete-learner", _Row, self._delete_learner),
            command("show-names", dict, self._show_names),
        ]

    def refresh(self) -> None:
        self._feed.refresh()

    async def close(self) -> None:
        """It holds nothing open."""

    def _show_code(self) -> None:
        tell(f"{self.door.pairing.notice}\n")

    def _state(self) -> dict[str, Any]:
        version = f"{self._run} {self._gradebook.version} {hash(self._hub.online)}"
        return {"version": version, "alerts": self._hub.alerts, "paired": self.door.on_network}

    async def _class(self, request: web.Request) -> web.Response:
        title = request.query.get("lesson", "")
        return as_json(
            await asyncio.to_thread(overview.summary, self._gradebook, title, self._hub.online)
        )

    async def _lessons(self, _: web.Request) -> web.Response:
        shelf = await asyncio.to_thread(self._library.shelf)
        listed = [{"title": lesson.title, "signs": lesson.signs} for lesson in shelf.lessons]
        return as_json({"lessons": listed, "problems": shelf.problems})

    async def _results(self, request: web.Request) -> web.StreamResponse:
        response = web.StreamResponse(headers={"Content-Type": "text/csv; charset=utf-8"})
        await response.prepare(request)
        pieces = overview.as_csv(self._gradebook)
        try:
            while piece := await asyncio.to_thread(next, pieces, b""):
                await response.write(piece)
        except Exception:
            if request.transport:
                request.transport.abort()  # or half a file would pass for the whole
            raise
        return response

    async def _send_lesson(self, body: Text) -> dict[str, Any]:
        # Not Library.named, which would open any path that a browser gave it.
        for lesson in (await asyncio.to_thread(self._library.shelf)).lessons:
            if lesson.title == body.text:
                return await asyncio.to_thread(self._send, lesson)
        raise ClassroomError("That lesson has gone. Reload the page.")

    async def _send_typed(self, body: _Typed) -> dict[str, Any]:
        if not 0 < len(title := tidy(body.title)) <= LONGEST_NAME:
            raise ClassroomError(f"A lesson's title has 1 to {LONGEST_NAME} characters.")
        items = lessons.parse(body.text.encode(), "The lesson").items
        return await asyncio.to_thread(self._send, Lesson(title, items))

    async def _send_file(self, body: _File) -> dict[str, Any]:
        return await asyncio.to_thread(self._send, lessons.parse(body.content, body.name))

    def _send(self, lesson: Lesson) -> dict[str, Any]:
        """Each sign is looked up here, so that the teacher hears of a slip and not twenty desks."""
        tasks, unknown = tasks_of(lesson, Grader(Knowledge(Store())))
        if unknown:
            first, *others = unknown
            more = f" Also unknown: {menu.some(others)}." if others else ""
            raise ClassroomError(f"Nothing was sent. {unknown[first]}{more}")
        targets = [task.target for task in tasks]
        signs = {target.name for target in targets}
        taught = {sign.name: sign for target in targets for sign in target.taught}
        payload = parcels.wrap(lesson, list(taught.values()))
        self._gradebook.add_parcel(lesson.title, sorted(signs), payload)
        self._hub.offer_lessons()
        return {"title": lesson.title, "taught": sorted(taught)}

    async def _withdraw_lesson(self, body: Text) -> None:
        await asyncio.to_thread(self._gradebook.withdraw, body.text)
        self._hub.offer_lessons()

    async def _rename_desk(self, body: _Renaming) -> None:
        await asyncio.to_thread(self._gradebook.rename_desk, body.number, body.name)
        self._hub.call()

    async def _remove_desk(self, body: _Row) -> None:
        await asyncio.to_thread(self._gradebook.remove_desk, body.number)
        self._hub.call()

    async def _delete_learner(self, body: _Row) -> None:
        await asyncio.to_thread(self._gradebook.delete_learner, body.number)
        self._hub.call()

    async def _show_names(self, _: dict) -> None:
        self._hub.call(show_names=True)
