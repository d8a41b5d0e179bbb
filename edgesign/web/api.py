"""What the page can ask of the device."""

import asyncio
import secrets
from collections.abc import Callable, Sequence
from typing import Any

import msgspec
from aiohttp import web

from edgesign.capture.frame import Frame, Joints
from edgesign.devices.peripheral import Peripheral
from edgesign.recognition.reading import Action, Mode, Reading
from edgesign.web.avatar import Avatar, Moment
from edgesign.web.door import Door
from edgesign.web.errors import PageError
from edgesign.web.link import Link
from edgesign.web.pairing import Pairing
from edgesign.web.phrases import Phrases, tidy
from edgesign.web.plumbing import Feed, Text, as_json, body_of, command
from edgesign.web.state import state_of
from edgesign.web.teaching import Teaching
from edgesign.web.tutoring import Tutoring
from edgesign.web.view import View


class _Act(msgspec.Struct):
    action: Action


class _Switch(msgspec.Struct):
    mode: Mode


class _ReplyMoment(Moment, kw_only=True):
    turn: int


class Api:
    """Lives in the server's thread, and touches the loop only through requests."""

    def __init__(self, link: Link, on_network: bool) -> None:
        self.door = Door(on_network, Pairing(), self.refresh)
        self._link = link
        self._run = secrets.token_hex(4)
        self._view, self._avatar = View(), Avatar()
        self._phrases = Phrases()
        self._teaching = Teaching(link)
        self._tutoring = Tutoring(link, self._avatar)
        self._saves = 0
        self._notice = ""
        self._feed = Feed(self._state)
        self._parts: Sequence[Peripheral] = ()
        link.inbox.append(lambda loop: setattr(self, "_parts", loop.rig.hardware))

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/api/state", self._feed.answer),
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
            *self._teaching.routes(),
            *self._tutoring.routes(),
        ]

    def see(self, frame: Frame | Joints, reading: Reading) -> bool:
        """From the loop's thread."""
        if self._link.screen.tutor:  # a plain mirror: the drawing would hide a learner's fingers
            self._view.see(frame, None)
        elif reading.signer or not reading.hand_seen:  # not a frame in which the hand was skipped
            self._view.see(frame, reading.signer)
        return self._teaching.see(frame)

    def refresh(self) -> None:
        """Called at each change of the screen, and a few times a second."""
        if (notice := self.door.pairing.notice) != self._notice:
            self._notice = notice
            self._link.inbox.append(lambda loop: setattr(loop.rig, "pairing", notice))
        if not (self._link.screen.captions or self._link.screen.tutor):
            self._avatar.forget()
        self._feed.refresh()

    async def close(self) -> None:
        self._teaching.close()
        await self._avatar.close()

    def _state(self) -> dict[str, Any]:
        state = state_of(self._link.screen, self._parts)
        state |= self._teaching.state() | self._tutoring.state()
        return state | {"run": self._run, "saves": self._saves, "paired": self.door.on_network}

    async def _picture(self, _: web.Request) -> web.Response:
        jpeg = await self._view.jpeg()
        return web.Response(body=jpeg, status=200 if jpeg else 204, content_type="image/jpeg")

    async def _perform(self, request: web.Request) -> web.Response:
        moment = await body_of(request, _ReplyMoment)
        texts = {caption.number: caption.text for caption in self._link.screen.captions}
        if moment.turn not in texts:
            raise PageError("That reply has been erased.", 410)
        return await self._avatar.answer(("reply", texts[moment.turn]), moment)

    async def _list_phrases(self, _: web.Request) -> web.Response:
        return as_json(await asyncio.to_thread(self._phrases.load))

    async def _edit(self, edit: Callable[[str], None], body: Text) -> None:
        await asyncio.to_thread(edit, body.text)
        self._saves += 1
        self.refresh()

    async def _act(self, body: _Act) -> None:
        await self._link.in_conversation(lambda loop: loop.act(body.action))

    async def _switch(self, body: _Switch) -> None:
        await self._link.in_conversation(lambda loop: loop.switch_to(body.mode))

    async def _choose(self, body: Text) -> None:
        await self._link.in_conversation(
            lambda loop: loop.speak(loop.conversation.choose(body.text))
        )

    async def _say(self, body: Text) -> None:
        text = tidy(body.text)
        await self._link.in_conversation(lambda loop: loop.speak(loop.conversation.typed(text)))

    async def _reply(self, body: Text) -> None:
        text = tidy(body.text)
        await self._link.in_conversation(lambda loop: loop.rig.microphone.add(text, typed=True))
