"""Starts and stops the loop. As a service, it shows why it cannot start instead of exiting."""

import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec

from edgesign import paths, settings
from edgesign.capture.sources import Source, open_source
from edgesign.conversation.conversation import Conversation
from edgesign.devices import keys, watchdog
from edgesign.devices.rig import Rig
from edgesign.devices.screen import Fault, Screen
from edgesign.errors import EdgesignError
from edgesign.loop import POLL_S, Loop
from edgesign.pipeline import Pipeline
from edgesign.recognition.taught.knowledge import Knowledge
from edgesign.recognition.taught.store import Store
from edgesign.settings import Settings, SettingsError
from edgesign.tutor.library import Library
from edgesign.tutor.progress import Progress
from edgesign.web.page import Page

if TYPE_CHECKING:
    from edgesign.tutor.session import Session

RETRY_S = 60.0
CLOSING_S = 2.0
LAST_GOOD = "last-good-displays.json"


class _Terminated(BaseException):
    """Like KeyboardInterrupt, it ends whatever the main thread is waiting for."""


def serve(
    config: Path | None, flags: dict[str, Any], opener: Callable[[str], Source] = open_source
) -> None:
    """Run until the source ends, the user quits or a signal comes."""
    with _ended_by_signals():
        while True:
            stamp = _stamp(config)
            try:
                return _translate(settings.override(settings.load(config), flags), opener)
            except EdgesignError as error:
                if not watchdog.is_service():
                    raise
                part = "Settings" if isinstance(error, SettingsError) else "Cannot start"
                _hold(Fault(part, str(error)), config, flags, stamp)


def _translate(chosen: Settings, opener: Callable[[str], Source]) -> None:
    if watchdog.is_service():
        _remember_displays(chosen)
    knowledge = Knowledge(Store())
    new_tutor = _tutor_maker(chosen.tutor, knowledge)
    with closing(opener(str(chosen.source))) as source:
        pipeline = Pipeline(mode=chosen.mode, words=chosen.words, knowledge=knowledge)
        if (language := knowledge.language) and chosen.speech.voice == settings.Speech().voice:
            chosen = settings.override(chosen, {"speech": {"voice": language.voice}})
        # A run on a file ends with it, so it opens no microphone or port unless it is asked to.
        listens = source.live or chosen.captions.microphone != "auto"
        serves = chosen.page.address != "off" and (source.live or chosen.page.address != "auto")
        page = Page(chosen) if serves else None
        rig = _rig(chosen, listens, page)
        if rig.keys.present:
            print(keys.HELP, file=sys.stderr)
        loop = Loop(source, pipeline, Conversation(chosen.speech.when), rig, page, new_tutor)
        loop.set_tutoring(chosen.tutor.start)
        with rig:
            loop.run()


def _rig(chosen: Settings, listens: bool, page: Page | None) -> Rig:
    if not chosen.classroom.broker:
        return Rig(chosen, listens=listens, page=page)
    from edgesign.classroom.rig import DeskRig

    return DeskRig(chosen, listens, page)


def _tutor_maker(chosen: settings.Tutor, knowledge: Knowledge) -> "Callable[[], Session]":
    """A lesson that cannot be found is refused now. The tutor itself loads on first use."""
    library = Library()
    lesson = library.named(chosen.lesson) if chosen.lesson else None

    def new_tutor() -> "Session":
        from edgesign.tutor.grading import Grader
        from edgesign.tutor.session import Session

        return Session(Grader(knowledge), Progress(), library, chosen.learner, lesson)

    return new_tutor


def _hold(fault: Fault, config: Path | None, flags: dict[str, Any], stamp: object) -> None:
    """Show the fault until the file is edited, or it is time to try again anyway."""
    chosen = settings.salvage(config)
    if set(chosen.displays) <= {"terminal"}:  # the fault may be in that very line
        with suppress(OSError, msgspec.DecodeError, SettingsError):
            remembered = msgspec.json.decode((paths.home() / LAST_GOOD).read_bytes(), type=dict)
            chosen = settings.override(chosen, remembered)
    with suppress(SettingsError):
        chosen = settings.override(chosen, {"displays": flags.get("displays")})
    silent = msgspec.structs.replace(chosen, speech=settings.Speech(output="off"))
    deadline = time.monotonic() + RETRY_S
    with Rig(silent) as rig:
        while _stamp(config) == stamp and time.monotonic() < deadline:
            rig.show(Screen(chosen.mode, faults=(fault,)))
            time.sleep(4 * POLL_S)


def _remember_displays(chosen: Settings) -> None:
    """Written only when it changes. Losing it costs nothing but that fallback."""
    content = msgspec.json.encode({"displays": chosen.displays, "lcd": chosen.lcd})
    file = paths.home() / LAST_GOOD
    with suppress(OSError):
        if not file.exists() or file.read_bytes() != content:
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content)


def _stamp(config: Path | None) -> int | None:
    """Changes when the file's content or permissions do."""
    with suppress(OSError):
        if path := config or paths.configuration():
            return path.stat().st_ctime_ns
    return None


@contextmanager
def _ended_by_signals() -> Iterator[None]:
    # Under nohup a hang-up is ignored, and stays so.
    numbers = [n for n in (signal.SIGTERM, signal.SIGHUP) if signal.getsignal(n) != signal.SIG_IGN]

    closing_until = 0.0

    def terminate(*_: object) -> None:
        nonlocal closing_until
        if time.monotonic() > closing_until:  # a second signal must not cut the closing short
            closing_until = time.monotonic() + CLOSING_S
            raise _Terminated

    before = {number: signal.signal(number, terminate) for number in numbers}
    try:
        yield
    except _Terminated:
        pass
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
