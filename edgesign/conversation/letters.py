"""Picks the moment to speak each letter."""

from os.path import commonprefix

STEADY_S = 0.25
"""A letter is revised soonest after it appears, and speech cannot be taken back."""


class LetterEcho:
    """Follows one word's spelling, and gives out each letter once it has stood for a moment."""

    def __init__(self) -> None:
        self._spelling = ""
        self._since: list[float] = []
        self._given = 0

    @property
    def given(self) -> str:
        return self._spelling[: self._given]

    def steady(self, spelling: str, t: float) -> list[str]:
        """The letters that have just become steady."""
        kept = len(commonprefix([self._spelling, spelling]))  # noqa: RUF071 (not paths)
        self._spelling = spelling
        self._since[kept:] = [t] * (len(spelling) - kept)
        first = min(self._given, kept)
        self._given = max(first, sum(t - since >= STEADY_S for since in self._since))
        return list(spelling[first : self._given])

    def rest(self, word: str) -> list[str]:
        """The letters that end a word too soon to have been given."""
        return list(word[self._given :]) if word.startswith(self.given) else []
