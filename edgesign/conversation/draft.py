"""What the conversation has not said yet."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Draft:
    """``text`` is the line being written, and ``waiting`` says that it wants a confirm.

    ``alternatives`` are for its last word. ``unspoken`` holds the words that were passed over.
    """

    text: str = ""
    waiting: bool = False
    unsure: bool = False
    alternatives: tuple[str, ...] = ()
    unspoken: tuple[str, ...] = ()
