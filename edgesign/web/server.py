"""The web server, in a thread of its own: who may ask, and the files of the page."""

import asyncio
import logging
import mimetypes
import socket
import threading
from importlib import resources
from typing import TYPE_CHECKING, Self

from aiohttp import web
from aiohttp.typedefs import Handler

from edgesign.capture.frame import Frame, Joints
from edgesign.errors import EdgesignError
from edgesign.recognition.reading import Reading
from edgesign.web import guard
from edgesign.web.api import Api
from edgesign.web.errors import PageError

if TYPE_CHECKING:
    from edgesign.web.page import Page

LARGEST_REQUEST = 64 * 1024
CLOSE_S = 0.4
_OPEN_TO_ALL = ("/api/code", "/api/pair")
# Its messages quote requests, which hold codes, tokens and conversation.
_SILENT = logging.Logger("silent", logging.CRITICAL + 1)


class Server:
    """A context manager. ``see`` and ``refresh`` are for other threads."""

    def __init__(self, page: "Page", listener: socket.socket) -> None:
        self._listener = listener.dup()
        self._on_network = page.on_network
        self._api = Api(page)
        self._events = asyncio.new_event_loop()
        self._closing = asyncio.Event()
        self._thread = threading.Thread(target=self._run, name="Page server", daemon=True)
        folder = resources.files("edgesign.web") / "static"
        self._files = {file.name: file.read_bytes() for file in folder.iterdir()}

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        if self._thread.is_alive():
            self._events.call_soon_threadsafe(self._closing.set)
        self._thread.join(2 * CLOSE_S)

    def see(self, frame: Frame | Joints, reading: Reading) -> bool:
        return self._api.see(frame, reading)

    def refresh(self) -> None:
        """Raises if the server has ended, which has the page start another."""
        self._events.call_soon_threadsafe(self._api.refresh)

    def _run(self) -> None:
        with self._listener, asyncio.Runner(loop_factory=lambda: self._events) as runner:
            runner.run(self._serve())

    async def _serve(self) -> None:
        app = web.Application(middlewares=[self._guarded], client_max_size=LARGEST_REQUEST)
        app.add_routes([*self._api.routes(), web.get(r"/{name:[\w.]*}", self._file)])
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
            await self._api.close()
            await runner.cleanup()

    @web.middleware
    async def _guarded(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        try:
            guard.check_host(request.headers, self._on_network)
            if request.match_info.handler != self._file:
                guard.check_origin(request.headers)
                if request.path not in _OPEN_TO_ALL:
                    self._api.check_token(request)
            return await handler(request)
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
