"""The screen as the page is told it. Each field is named here, so the pairing code never is."""

from collections.abc import Iterable
from typing import Any

from edgesign.devices.peripheral import Peripheral
from edgesign.devices.screen import CAMERA, LIGHT_ADVICE, TOO_DARK, Screen
from edgesign.recognition.reading import Mode


def state_of(screen: Screen, parts: Iterable[Peripheral]) -> dict[str, Any]:
    turns: list[dict[str, Any]] = [
        {"number": u.number, "side": "signer", "text": u.text, "label": u.outcome}
        for u in screen.utterances
    ]
    turns += [
        {"number": c.number, "side": "other", "text": c.text, "label": c.label}
        for c in screen.captions
    ]
    dark = screen.notice == TOO_DARK
    health = {
        CAMERA: {"ok": not dark, "detail": f"{TOO_DARK}. {LIGHT_ADVICE}" if dark else "ready"}
    }
    health |= {part.name: {"ok": True, "detail": part.state} for part in parts}
    for fault in screen.faults:
        detail = f"{fault.problem.rstrip('.')}. {fault.advice}".strip()
        health[fault.part] = {"ok": False, "detail": detail}
    return {
        "turns": sorted(turns, key=lambda turn: turn["number"]),
        "draft": screen.draft,
        "choices": screen.choices,
        "mode": screen.mode,
        "modes": list(Mode),
        "listening": screen.listening,
        "hearing": screen.hearing,
        "alerts": [*map(str, screen.faults), *filter(None, [screen.notice])],
        "health": [{"part": name, **finding} for name, finding in health.items()],
    }
