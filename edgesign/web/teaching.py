"""The page's requests about taught signs. One is recorded at a time."""

import asyncio
from typing import Any

import msgspec
from aiohttp import web

from edgesign.capture.frame import Frame, Joints
from edgesign.loop import Loop
from edgesign.recognition.taught.store import Store
from edgesign.web.errors import PageError
from edgesign.web.examples import Examples
from edgesign.web.link import Link
from edgesign.web.plumbing import Text, as_json, command


class _NewSign(msgspec.Struct):
    name: str
    phrase: str = ""


class Teaching:
    def __init__(self, link: Link) -> None:
        self._link = link
        self._store = Store()
        self._examples: Examples | None = None
        self._recording: Examples | None = None  # set and cleared in the loop's thread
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
        if examples := self._recording:
            examples.see(frame)
        return examples is not None

    def state(self) -> dict[str, Any]:
        examples = self._examples and {
            "prompt": self._examples.prompt,
            "recording": self._recording is not None,
            "recorded": self._examples.sign is not None and self._recording is None,
        }
        return {"teaching": examples, "signs": self._changes}

    def close(self) -> None:
        if self._examples:
            self._examples.close()
        self._examples = None

    async def _list(self, _: web.Request) -> web.Response:
        return as_json(await asyncio.to_thread(lambda: [s.name for s in self._store.signs()]))

    async def _record(self, body: _NewSign) -> None:
        examples = await asyncio.to_thread(Examples, body.name, body.phrase)

        def begin(loop: Loop) -> None:
            if self._recording:
                raise PageError("A sign is being recorded already.", 409)
            loop.conversation.interrupt(loop.pipeline.finish().word)
            self._examples = self._recording = examples

        await self._link.in_conversation(begin)
        self._task = asyncio.create_task(self._run(examples))

    async def _run(self, examples: Examples) -> None:
        def resume(loop: Loop) -> None:
            loop.pipeline.finish()  # the last example is no word
            self._recording = None

        try:
            await asyncio.to_thread(examples.record)
        finally:
            self._link.inbox.append(resume)

    async def _keep(self, _: dict) -> None:
        if not (examples := self._examples) or not (sign := examples.sign):
            raise PageError("Record the sign first.", 409)
        await asyncio.to_thread(self._store.add, [sign])
        use = "It replaces the built-in form." if sign.letter else "Modes words and auto read it."
        examples.sign, examples.prompt = None, f"{sign.name} is saved. {use}"
        self._changes += 1

    async def _drop(self, _: dict) -> None:
        self.close()

    async def _forget(self, body: Text) -> None:
        await asyncio.to_thread(self._store.forget, body.text)
        self._changes += 1
