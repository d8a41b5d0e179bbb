"""What the page can ask of the device."""

import asyncio
import hashlib
import secrets
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Annotated, Any

import msgspec
from aiohttp import web

from edgesign.capture.frame import Frame, Joints
from edgesign.devices.peripheral import Peripheral
from edgesign.recognition.reading import Action, Mode, Reading
from edgesign.web import guard
from edgesign.web.avatar import Avatar
from edgesign.web.errors import PageError
from edgesign.web.pairing import Pairing
from edgesign.web.phrases import Phrases, tidy
from edgesign.web.plumbing import Text, as_json, body_of, command, in_loop, switch_to
from edgesign.web.state import state_of
from edgesign.web.teacher import Teacher
from edgesign.web.view import View

if TYPE_CHECKING:
    from edgesign.web.page import Page

POLL_S = 10.0


class _Act(msgspec.Struct):
    action: Action


class _Switch(msgspec.Struct):
    mode: Mode


class _Moment(msgspec.Struct):
    turn: int
    t: Annotated[float, msgspec.Meta(ge=0)] | None = None


class Api:
    """Lives in the server's thread, and touches the loop only through requests."""

    def __init__(self, page: "Page") -> None:
        self._page = page
        self._run = secrets.token_hex(4)
        self._view, self._avatar = View(), Avatar()
        self._pairing, self._phrases = Pairing(), Phrases()
        self._teacher = Teacher(page)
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
            command("act", _Act, self._act),
            command("mode", _Switch, self._switch),
            command("choose", Text, self._choose),
            command("say", Text, self._say),
            command("reply", Text, self._reply),
            command("save-phrase", Text, lambda body: self._edit(self._phrases.add, body)),
            command("remove-phrase", Text, lambda body: self._edit(self._phrases.remove, body)),
            command("code", dict, self._show_code),
            command("pair", Text, self._pair),
            command("unpair", dict, self._unpair),
            *self._teacher.routes(),
        ]

    def see(self, frame: Frame | Joints, reading: Reading) -> bool:
        """From the loop's thread."""
        self._view.see(frame, reading)
        return self._teacher.see(frame)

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
        self._teacher.close()
        await self._avatar.close()

    async def _state(self, request: web.Request) -> web.Response:
        """Answers once the state differs from the one that the browser has ``seen``."""
        with suppress(TimeoutError):
            async with asyncio.timeout(POLL_S):
                while self._snapshot()["stamp"] == request.query.get("seen"):
                    await self._changed.wait()
        self.check_token(request)  # it may have been unpaired while it waited
        return as_json(self._snapshot())

    def _snapshot(self) -> dict[str, Any]:
        state = state_of(self._page.screen, self._parts) | self._teacher.state()
        state |= {"run": self._run, "saves": self._saves, "paired": self._page.on_network}
        return state | {"stamp": hashlib.sha256(msgspec.json.encode(state)).hexdigest()[:16]}

    async def _picture(self, _: web.Request) -> web.Response:
        jpeg = await self._view.jpeg()
        return web.Response(body=jpeg, status=200 if jpeg else 204, content_type="image/jpeg")

    async def _perform(self, request: web.Request) -> web.Response:
        moment = await body_of(request, _Moment)
        texts = {caption.number: caption.text for caption in self._page.screen.captions}
        if moment.turn not in texts:
            raise PageError("That reply has been erased.", 410)
        kind, content = await self._avatar.ask(texts[moment.turn], moment.t)
        return web.Response(body=content, content_type=kind)

    async def _list_phrases(self, _: web.Request) -> web.Response:
        return as_json(await asyncio.to_thread(self._phrases.load))

    async def _edit(self, edit: Callable[[str], None], body: Text) -> None:
        await asyncio.to_thread(edit, body.text)
        self._saves += 1
        self.refresh()

    async def _act(self, body: _Act) -> None:
        await in_loop(self._page, lambda loop: loop.act(body.action))

    async def _switch(self, body: _Switch) -> None:
        await in_loop(self._page, lambda loop: switch_to(body.mode, loop))

    async def _choose(self, body: Text) -> None:
        await in_loop(self._page, lambda loop: loop.speak(loop.conversation.choose(body.text)))

    async def _say(self, body: Text) -> None:
        text = tidy(body.text)
        await in_loop(self._page, lambda loop: loop.speak(loop.conversation.typed(text)))

    async def _reply(self, body: Text) -> None:
        text = tidy(body.text)
        await in_loop(self._page, lambda loop: loop.rig.microphone.add(text, typed=True))

    async def _show_code(self, _: dict) -> None:
        if self._page.on_network:
            self._pairing.begin()
            self.refresh()

    async def _pair(self, body: Text) -> dict[str, str]:
        return {"token": self._pairing.redeem(body.text)}

    async def _unpair(self, _: dict) -> None:
        self._pairing.unpair_all()
