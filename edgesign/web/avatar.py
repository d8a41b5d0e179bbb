"""Asks the painter for the avatar's pictures. It runs only while a browser wants them."""

import asyncio
import pickle
import sys
from asyncio.subprocess import DEVNULL, PIPE, Process
from contextlib import suppress
from typing import Annotated

import msgspec
from aiohttp import web

from edgesign.web.errors import PageError

IDLE_S = 120.0
ANSWER_S = 60.0


class Moment(msgspec.Struct, kw_only=True):
    """With no ``t``, it asks for a clip's length and the times of its words."""

    t: Annotated[float, msgspec.Meta(ge=0)] | None = None


class Avatar:
    def __init__(self) -> None:
        self._process: Process | None = None
        self._idle: asyncio.TimerHandle | None = None
        self._turn = asyncio.Lock()

    async def answer(self, subject: tuple[object, ...], moment: Moment) -> web.Response:
        """``subject`` is a kind that the painter knows, and what that kind needs."""
        request = pickle.dumps((pickle.dumps(subject), moment.t))
        await self._turn.acquire()
        # A browser that leaves must not leave half an answer in the pipe.
        exchange = asyncio.create_task(self._exchange(request))
        exchange.add_done_callback(lambda _: self._turn.release())
        kind, content = await asyncio.shield(exchange)
        if kind == "error":
            raise PageError(content.decode(), 409)
        return web.Response(body=content, content_type=kind)

    def forget(self) -> None:
        """End the painter, and with it the texts and attempts that it holds."""
        if self._process:
            with suppress(ProcessLookupError):
                self._process.kill()
        self._process = None

    async def close(self) -> None:
        if process := self._process:
            self.forget()
            await process.wait()

    async def _exchange(self, request: bytes) -> tuple[str, bytes]:
        if self._idle:
            self._idle.cancel()
        self._idle = asyncio.get_running_loop().call_later(IDLE_S, self.forget)
        try:
            async with asyncio.timeout(ANSWER_S):
                process = self._process = self._process or await _start()
                assert process.stdin and process.stdout
                process.stdin.write(request)
                kind, length = (await process.stdout.readline()).decode().split()
                return kind, await process.stdout.readexactly(int(length))
        except (OSError, EOFError, ValueError):
            self.forget()
            return "error", b"The avatar stopped. Press Replay."


async def _start() -> Process:
    command = (sys.executable, "-P", "-m", "edgesign.web.painter")
    return await asyncio.create_subprocess_exec(
        *command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, start_new_session=True
    )
