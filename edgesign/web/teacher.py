"""The page's requests about taught signs. There is one lesson at a time."""

import asyncio
from typing import TYPE_CHECKING, Any

import msgspec
from aiohttp import web

from edgesign.capture.frame import Frame, Joints
from edgesign.loop import Loop
from edgesign.recognition.reading import Mode
from edgesign.recognition.taught.store import Store
from edgesign.web.errors import PageError
from edgesign.web.lesson import Lesson
from edgesign.web.plumbing import Text, as_json, command, in_loop, switch_to

if TYPE_CHECKING:
    from edgesign.web.page import Page


class _NewSign(msgspec.Struct):
    name: str
    phrase: str = ""


class Teacher:
    def __init__(self, page: "Page") -> None:
        self._page = page
        self._store = Store()
        self._lesson: Lesson | None = None
        self._recording: Lesson | None = None  # set and cleared in the loop's thread
        self._task: asyncio.Task[None] | None = None
        self._changes = 0

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/api/signs", self._list),
            command("record-sign", _NewSign, self._record),
            command("keep-sign", dict, self._keep),
            command("drop-sign", dict, self._drop),
            command("forget-sign", Text, self._forget),
        ]

    def see(self, frame: Frame | Joints) -> bool:
        """From the loop's thread. True while examples are recorded, which must not be spoken."""
        if lesson := self._recording:
            lesson.see(frame)
        return lesson is not None

    def state(self) -> dict[str, Any]:
        lesson = self._lesson and {
            "prompt": self._lesson.prompt,
            "recording": self._recording is not None,
            "recorded": self._lesson.sign is not None and self._recording is None,
        }
        return {"lesson": lesson, "signs": self._changes}

    def close(self) -> None:
        if self._lesson:
            self._lesson.close()
        self._lesson = None

    async def _list(self, _: web.Request) -> web.Response:
        return as_json(await asyncio.to_thread(lambda: [s.name for s in self._store.signs()]))

    async def _record(self, body: _NewSign) -> None:
        lesson = await asyncio.to_thread(Lesson, body.name, body.phrase)

        def begin(loop: Loop) -> Mode:
            if self._recording:
                raise PageError("A sign is being recorded already.", 409)
            loop.conversation.interrupt(loop.pipeline.finish().word)
            self._lesson = self._recording = lesson
            return loop.pipeline.mode

        self._task = asyncio.create_task(self._run(lesson, await in_loop(self._page, begin)))

    async def _run(self, lesson: Lesson, mode: Mode) -> None:
        def resume(loop: Loop) -> None:
            loop.pipeline.finish()  # the last example is no word
            switch_to(mode, loop)  # an example may have looked like the gesture for that
            self._recording = None

        try:
            await asyncio.to_thread(lesson.record)
        finally:
            self._page.inbox.append(resume)

    async def _keep(self, _: dict) -> None:
        if not (lesson := self._lesson) or not (sign := lesson.sign):
            raise PageError("Record the sign first.", 409)
        await asyncio.to_thread(self._store.add, [sign])
        use = "It replaces the built-in form." if sign.letter else "Modes words and auto read it."
        lesson.sign, lesson.prompt = None, f"{sign.name} is saved. {use}"
        self._changes += 1

    async def _drop(self, _: dict) -> None:
        self.close()

    async def _forget(self, body: Text) -> None:
        await asyncio.to_thread(self._store.forget, body.text)
        self._changes += 1
