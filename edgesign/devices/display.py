"""What all displays share, and what those with a grid of characters share."""

import time
from abc import abstractmethod
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Protocol

from edgesign.devices.layout import Layout
from edgesign.devices.peripheral import Peripheral, Step
from edgesign.devices.screen import Screen


class Display(Peripheral):
    """Keeps only the newest screen, so a slow display skips screens and never falls behind."""

    screen = Screen()

    def show(self, screen: Screen) -> None:
        if screen != self.screen:
            self.screen = screen
            self.wake()


class Grid(Protocol):
    """An open, blank panel."""

    def write(self, row: int, column: int, text: str) -> None: ...

    def probe(self) -> None:
        """Raise if the panel has gone. An idle one must be noticed too, or it returns blank."""


class GridDisplay(Display):
    """Draws the layout, sending only the characters that changed."""

    def __init__(self, name: str, columns: int, rows: int) -> None:
        super().__init__()
        self.name = name
        self._size = columns, rows
        self._layout = Layout(columns, rows)

    @abstractmethod
    def open(self) -> AbstractContextManager[Grid]: ...

    @contextmanager
    def connect(self) -> Iterator[Step]:
        columns, rows = self._size
        shown = [" " * columns] * rows

        def step() -> None:
            grid.probe()
            for row, text in enumerate(self._layout.rows(self.screen, time.monotonic())):
                if changed := [i for i in range(columns) if text[i] != shown[row][i]]:
                    grid.write(row, changed[0], text[changed[0] : changed[-1] + 1])
                    shown[row] = text

        with self.open() as grid:
            yield step
