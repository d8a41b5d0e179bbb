"""JSON requests and answers, for any page that the server serves."""

import asyncio
import hashlib
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, TypeVar

import msgspec
from aiohttp import web

from edgesign.web.errors import PageError

T = TypeVar("T")
POLL_S = 10.0


class Text(msgspec.Struct):
    text: str


class Feed:
    """A state that browsers follow by long polling. Use it in the server's thread only."""

    def __init__(self, state: Callable[[], dict[str, Any]]) -> None:
        self._state = state
        self._changed = asyncio.Event()

    def refresh(self) -> None:
        """The state may have changed."""
        self._changed.set()
        self._changed = asyncio.Event()

    async def answer(self, request: web.Request) -> web.Response:
        """Once the state's ``stamp`` differs from the one that the browser has ``seen``."""
        with suppress(TimeoutError):
            async with asyncio.timeout(POLL_S):
                while (state := self._stamped())["stamp"] == request.query.get("seen"):
                    await self._changed.wait()
        return as_json(state)

    def _stamped(self) -> dict[str, Any]:
        state = self._state()
        return state | {"stamp": hashlib.sha256(msgspec.json.encode(state)).hexdigest()[:16]}


def command(name: str, kind: type[T], do: Callable[[T], Awaitable[object]]) -> web.RouteDef:
    async def handle(request: web.Request) -> web.Response:
        # Or a browser that leaves could stop it halfway.
        return as_json(await asyncio.shield(do(await body_of(request, kind))))

    return web.post(f"/api/{name}", handle)


async def body_of(request: web.Request, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(await request.read(), type=kind)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise PageError(f"The request cannot be read: {error}") from error


def as_json(content: object) -> web.Response:
    return web.Response(body=msgspec.json.encode(content), content_type="application/json")
