"""A web server in a thread of its own. It serves any ``Site``, behind the guard and a door."""

import asyncio
import logging
import mimetypes
import socket
import threading
from collections.abc import Iterable
from pathlib import Path
from typing import Protocol, Self

from aiohttp import web
from aiohttp.typedefs import Handler

from edgesign.errors import EdgesignError
from edgesign.web import guard
from edgesign.web.door import Door
from edgesign.web.errors import PageError

STATIC = Path(__file__).with_name("static")
LARGEST_REQUEST = 64 * 1024
CLOSE_S = 0.4
# Its messages quote requests, which hold codes, tokens and conversation.
_SILENT = logging.Logger("silent", logging.CRITICAL + 1)


class Site(Protocol):
    """Its methods are called in the server's thread. Its routes start with ``/api/``."""

    door: Door

    def routes(self) -> list[web.RouteDef]: ...

    def refresh(self) -> None: ...

    async def close(self) -> None: ...


class Server:
    """A context manager. Of two ``files`` with one name, the later is served."""

    def __init__(
        self,
        site: Site,
        listener: socket.socket,
        files: Iterable[Path],
        largest_request: int = LARGEST_REQUEST,
    ) -> None:
        self._site, self._largest_request = site, largest_request
        self._files = {file.name: file.read_bytes() for file in files}
        self._listener = listener.dup()
        self._events = asyncio.new_event_loop()
        self._closing = asyncio.Event()
        self._thread = threading.Thread(target=self._run, name="Page server", daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        if self._thread.is_alive():
            self._events.call_soon_threadsafe(self._closing.set)
        self._thread.join(2 * CLOSE_S)

    def refresh(self) -> None:
        """Has the site refresh, from any thread. Raises if the server has ended."""
        self._events.call_soon_threadsafe(self._site.refresh)

    def _run(self) -> None:
        with self._listener, asyncio.Runner(loop_factory=lambda: self._events) as runner:
            runner.run(self._serve())

    async def _serve(self) -> None:
        app = web.Application(middlewares=[self._guarded], client_max_size=self._largest_request)
        routes = [*self._site.door.routes(), *self._site.routes()]
        app.add_routes([*routes, web.get(r"/{name:[\w.-]*}", self._file)])
        app.on_response_prepare.append(_add_headers)
        runner = web.AppRunner(
            app,
            access_log=None,
            logger=_SILENT,
            handler_cancellation=True,
            shutdown_timeout=CLOSE_S / 4,
            keepalive_timeout=60,
        )
        await runner.setup()
        try:
            await web.SockSite(runner, self._listener).start()
            await self._closing.wait()
        finally:
            await self._site.close()
            await runner.cleanup()

    @web.middleware
    async def _guarded(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        door = self._site.door
        try:
            guard.check_host(request.headers, door.on_network)
            if request.match_info.handler == self._file:
                return await handler(request)
            door.check(request)
            response = await handler(request)
            if request.method == "GET":
                door.check(request)  # it may have been unpaired while it waited
            return response
        except web.HTTPRequestEntityTooLarge:
            return web.json_response({"error": "That is too long to send."}, status=413)
        except EdgesignError as error:
            status = error.status if isinstance(error, PageError) else 400
            return web.json_response({"error": str(error)}, status=status)

    async def _file(self, request: web.Request) -> web.Response:
        name = request.match_info["name"] or "index.html"
        if name not in self._files:
            raise web.HTTPNotFound
        kind = mimetypes.guess_type(name)[0]
        return web.Response(body=self._files[name], content_type=kind, charset="utf-8")


async def _add_headers(_: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(guard.HEADERS)
