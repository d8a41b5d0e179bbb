"""From a browser's request to the loop, and back."""

import asyncio
import concurrent.futures
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TYPE_CHECKING, TypeVar

import msgspec
from aiohttp import web

from edgesign.loop import Loop
from edgesign.recognition.reading import Action, Mode
from edgesign.web.errors import PageError

if TYPE_CHECKING:
    from edgesign.web.page import Page

T = TypeVar("T")
LOOP_S = 10.0
MOST_REQUESTS = 64


class Text(msgspec.Struct):
    text: str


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
    except web.HTTPRequestEntityTooLarge as error:
        raise PageError("That is too long to send.", 413) from error


def as_json(content: object) -> web.Response:
    return web.Response(body=msgspec.json.encode(content), content_type="application/json")


async def in_loop(page: "Page", work: Callable[[Loop], T]) -> T:
    """Has the loop do it between two frames. What it cannot do soon, it never does."""
    outcome: concurrent.futures.Future[T] = concurrent.futures.Future()

    def request(loop: Loop) -> None:
        if outcome.set_running_or_notify_cancel():
            try:
                outcome.set_result(work(loop))
            except Exception as error:  # a request must not end the run
                outcome.set_exception(error)

    if len(page.inbox) < MOST_REQUESTS:
        page.inbox.append(request)
        with suppress(TimeoutError):
            return await asyncio.wait_for(asyncio.wrap_future(outcome), LOOP_S)
    raise PageError("The device is busy. Try again.", 503)


def switch_to(mode: Mode, loop: Loop) -> None:
    for _ in Mode:
        if loop.pipeline.mode is not mode:
            loop.act(Action.MODE)
