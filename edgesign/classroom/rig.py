"""A desk's parts, with the link to the teacher among them."""

from dataclasses import replace

from edgesign.classroom.link import DeskLink
from edgesign.devices.display import Display
from edgesign.devices.rig import Rig
from edgesign.devices.screen import Screen
from edgesign.settings import Settings


class DeskRig(Rig):
    def __init__(self, settings: Settings, listens: bool, page: Display | None) -> None:
        super().__init__(settings, listens=listens, page=page)
        self._link = DeskLink(settings.classroom)
        self.hardware.append(self._link)
        self._parts.append(self._link)

    def show(self, screen: Screen) -> None:
        notice = self._link.notice
        super().show(replace(screen, notice=notice) if notice else screen)
