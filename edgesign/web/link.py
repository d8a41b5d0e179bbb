"""From the server's thread to the loop, and back."""

import asyncio
import concurrent.futures
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeVar

from edgesign.devices.display import Display
from edgesign.devices.screen import Screen
from edgesign.loop import Loop, Request
from edgesign.web.errors import PageError

T = TypeVar("T")
LOOP_S = 10.0
MOST_REQUESTS = 64


@dataclass(frozen=True)
class Link:
    """The loop shows its screens on the ``display``, and empties the ``inbox`` between frames."""

    display: Display
    inbox: deque[Request]

    @property
    def screen(self) -> Screen:
        return self.display.screen

    async def in_conversation(self, work: Callable[[Loop], T]) -> T:
        """As ``in_loop``, for work that the tutor rules out."""

        def unless_tutoring(loop: Loop) -> T:
            if loop.tutor:
                raise PageError("Leave the tutor first.", 409)
            return work(loop)

        return await self.in_loop(unless_tutoring)

    async def in_loop(self, work: Callable[[Loop], T]) -> T:
        """Has the loop do it. What it cannot do soon, it never does."""
        outcome: concurrent.futures.Future[T] = concurrent.futures.Future()

        def request(loop: Loop) -> None:
            if outcome.set_running_or_notify_cancel():
                try:
                    outcome.set_result(work(loop))
                except Exception as error:  # a request must not end the run
                    outcome.set_exception(error)

        if len(self.inbox) < MOST_REQUESTS:
            self.inbox.append(request)
            with suppress(TimeoutError):
                return await asyncio.wait_for(asyncio.wrap_future(outcome), LOOP_S)
        raise PageError("The device is busy. Try again.", 503)
