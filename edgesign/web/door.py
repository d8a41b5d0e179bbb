"""Who may use a page: anyone on loopback, and on a network only paired browsers."""

from collections.abc import Callable

from aiohttp import web

from edgesign.web import guard
from edgesign.web.errors import PageError
from edgesign.web.pairing import Pairing
from edgesign.web.plumbing import Text, command

_OPEN_TO_ALL = ("/api/code", "/api/pair")


class Door:
    """``on_code`` is called when ``pairing.notice`` has a code to show."""

    def __init__(self, on_network: bool, pairing: Pairing, on_code: Callable[[], None]) -> None:
        self.on_network, self.pairing, self._on_code = on_network, pairing, on_code

    def routes(self) -> list[web.RouteDef]:
        return [
            command("code", dict, self._show_code),
            command("pair", Text, self._pair),
            command("unpair", dict, self._unpair),
        ]

    def check(self, request: web.Request) -> None:
        guard.check_origin(request.headers)
        needs_token = self.on_network and request.path not in _OPEN_TO_ALL
        if needs_token and not self.pairing.admits(request.headers[guard.TOKEN]):
            raise PageError("Pair this browser with the device first.", 401)

    async def _show_code(self, _: dict) -> None:
        if self.on_network:
            self.pairing.begin()
            self._on_code()

    async def _pair(self, body: Text) -> dict[str, str]:
        return {"token": self.pairing.redeem(body.text)}

    async def _unpair(self, _: dict) -> None:
        self.pairing.unpair_all()
