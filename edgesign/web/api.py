"""What the page can ask of the device."""

import asyncio
import concurrent.futures
import hashlib
import secrets
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import msgspec
from aiohttp import web

from edgesign.capture.frame import Frame, Joints
from edgesign.devices.peripheral import Peripheral
from edgesign.loop import Loop
from edgesign.recognition.reading import Action, Mode, Reading
from edgesign.web import guard
from edgesign.web.avatar import Avatar
from edgesign.web.errors import PageError
from edgesign.web.pairing import Pairing
from edgesign.web.phrases import Phrases, tidy
from edgesign.web.state import state_of
from edgesign.web.view import View

if TYPE_CHECKING:
    from edgesign.web.page import Page

T = TypeVar("T")
POLL_S = 10.0
LOOP_S = 10.0
MOST_REQUESTS = 64


class _Text(msgspec.Struct):
    text: str


class _Act(msgspec.Struct):
    action: Action


class _Switch(msgspec.Struct):
    mode: Mode


class _Moment(msgspec.Struct):
    turn: int
    t: Annotated[float, msgspec.Meta(ge=0)] | None = None
    width: Annotated[int, msgspec.Meta(ge=160, le=640)] = 480


class Api:
    """Lives in the server's thread, and touches the loop only through requests."""

    def __init__(self, page: "Page") -> None:
        self._page = page
        self._run = secrets.token_hex(4)
        self._view, self._avatar = View(), Avatar()
        self._pairing, self._phrases = Pairing(), Phrases()
        self._saves = 0
        self._notice = ""
        self._changed = asyncio.Event()
        self._parts: Sequence[Peripheral] = ()
        page.inbox.append(lambda loop: setattr(self, "_parts", loop.rig.hardware))

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/api/state", self._state),
            web.get("/api/view", self._picture),
            web.post("/api/avatar", self._perform),
            web.get("/api/phrases", self._list_phrases),
            _command("act", _Act, self._act),
            _command("mode", _Switch, self._switch),
            _command("choose", _Text, self._choose),
            _command("say", _Text, self._say),
            _command("reply", _Text, self._reply),
            _command("save-phrase", _Text, lambda body: self._edit(self._phrases.add, body)),
            _command("remove-phrase", _Text, lambda body: self._edit(self._phrases.remove, body)),
            _command("code", dict, self._show_code),
            _command("pair", _Text, self._pair),
            _command("unpair", dict, self._unpair),
        ]

    def see(self, frame: Frame | Joints, reading: Reading) -> bool:
        """From the loop's thread."""
        self._view.see(frame, reading)
        return False

    def refresh(self) -> None:
        """Called at each change of the screen, and a few times a second."""
        if (notice := self._pairing.notice) != self._notice:
            self._notice = notice
            self._page.inbox.append(lambda loop: setattr(loop.rig, "pairing", notice))
        if not self._page.screen.captions:
            self._avatar.forget()
        self._changed.set()
        self._changed = asyncio.Event()

    def check_token(self, request: web.Request) -> None:
        if self._page.on_network and not self._pairing.admits(request.headers[guard.TOKEN]):
            raise PageError("Pair this browser with the device first.", 401)

    async def close(self) -> None:
        await self._avatar.close()

    async def _state(self, request: web.Request) -> web.Response:
        """Answers once the state differs from the one that the browser has ``seen``."""
        with suppress(TimeoutError):
            async with asyncio.timeout(POLL_S):
                while self._snapshot()["stamp"] == request.query.get("seen"):
                    await self._changed.wait()
        self.check_token(request)  # it may have been unpaired while it waited
        return _json(self._snapshot())

    def _snapshot(self) -> dict[str, Any]:
        state = state_of(self._page.screen, self._parts)
        state |= {"run": self._run, "saves": self._saves, "paired": self._page.on_network}
        return state | {"stamp": hashlib.sha256(msgspec.json.encode(state)).hexdigest()[:16]}

    async def _picture(self, _: web.Request) -> web.Response:
        jpeg = await self._view.jpeg()
        return web.Response(body=jpeg, status=200 if jpeg else 204, content_type="image/jpeg")

    async def _perform(self, request: web.Request) -> web.Response:
        moment = await _body(request, _Moment)
        texts = {caption.number: caption.text for caption in self._page.screen.captions}
        if moment.turn not in texts:
            raise PageError("That reply has been erased.", 410)
        kind, content = await self._avatar.ask(texts[moment.turn], moment.t, moment.width)
        return web.Response(body=content, content_type=kind)

    async def _list_phrases(self, _: web.Request) -> web.Response:
        return _json(await asyncio.to_thread(self._phrases.load))

    async def _edit(self, edit: Callable[[str], None], body: _Text) -> None:
        await asyncio.to_thread(edit, body.text)
        self._saves += 1
        self.refresh()

    async def _act(self, body: _Act) -> None:
        await self._in_loop(lambda loop: loop.act(body.action))

    async def _switch(self, body: _Switch) -> None:
        def switch(loop: Loop) -> None:
            for _ in Mode:
                if loop.pipeline.mode is not body.mode:
                    loop.act(Action.MODE)

        await self._in_loop(switch)

    async def _choose(self, body: _Text) -> None:
        await self._in_loop(lambda loop: loop.speak(loop.conversation.choose(body.text)))

    async def _say(self, body: _Text) -> None:
        text = tidy(body.text)
        await self._in_loop(lambda loop: loop.speak(loop.conversation.typed(text)))

    async def _reply(self, body: _Text) -> None:
        text = tidy(body.text)
        await self._in_loop(lambda loop: loop.rig.microphone.add(text, typed=True))

    async def _show_code(self, _: dict) -> None:
        if self._page.on_network:
            self._pairing.begin()
            self.refresh()

    async def _pair(self, body: _Text) -> dict[str, str]:
        return {"token": self._pairing.redeem(body.text)}

    async def _unpair(self, _: dict) -> None:
        self._pairing.unpair_all()

    async def _in_loop(self, work: Callable[[Loop], T]) -> T:
        """Has the loop do it between two frames. What it cannot do soon, it never does."""
        outcome: concurrent.futures.Future[T] = concurrent.futures.Future()

        def request(loop: Loop) -> None:
            if outcome.set_running_or_notify_cancel():
                try:
                    outcome.set_result(work(loop))
                except Exception as error:  # a request must not end the run
                    outcome.set_exception(error)

        if len(self._page.inbox) < MOST_REQUESTS:
            self._page.inbox.append(request)
            with suppress(TimeoutError):
                return await asyncio.wait_for(asyncio.wrap_future(outcome), LOOP_S)
        raise PageError("The device is busy. Try again.", 503)


def _command(name: str, kind: type[T], do: Callable[[T], Awaitable[object]]) -> web.RouteDef:
    async def handle(request: web.Request) -> web.Response:
        return _json(await do(await _body(request, kind)))

    return web.post(f"/api/{name}", handle)


async def _body(request: web.Request, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(await request.read(), type=kind)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise PageError(f"The request cannot be read: {error}") from error
    except web.HTTPRequestEntityTooLarge as error:
        raise PageError("That is too long to send.", 413) from error


def _json(content: object) -> web.Response:
    return web.Response(body=msgspec.json.encode(content), content_type="application/json")
