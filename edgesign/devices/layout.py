"""The one layout of every LCD and OLED: the draft and the mode on top, messages below.

The tutor puts its heading and its count on top instead.
"""

import itertools
import re
import textwrap
import unicodedata

from anyascii import anyascii

from edgesign.devices.card import Card, card_of
from edgesign.devices.screen import Outcome, Screen, Utterance
from edgesign.recognition.reading import Mode

PAGE_S = 2.0
RECENT = 4
"""A failure to speak stays on show until this many more utterances have come."""
BADGES = {Mode.LETTERS: "ABC", Mode.DIGITS: "123", Mode.WORDS: "WRD", Mode.AUTO: "MIX"}
PROMPTS = {
    Mode.LETTERS: "Spell a word",
    Mode.DIGITS: "Sign digits",
    Mode.WORDS: "Sign a word",
    Mode.AUTO: "Sign or spell",
}
# Phones type these by themselves.
_PLAIN = str.maketrans("\u2018\u2019\u201c\u201d\u2013\u2014", "''\"\"--")


def printable(text: str) -> str:
    """Only characters that every display draws alike, and that none takes for a command.

    The pipe starts a SparkFun command; Japanese character sets draw the backslash and the tilde
    as other signs.
    """
    letters = (c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return re.sub(r"[^ -}]|[|\\]", "?", "".join(letters).translate(_PLAIN))


class Layout:
    """Messages that do not fit take turns, starting with the newest."""

    def __init__(self, columns: int, rows: int) -> None:
        self._columns = columns
        self._room = rows - 1
        self._messages: list[str] = []
        self._lines: list[str] = []
        self._first = 0
        self._since = 0.0
        self._caption = -1
        self._caption_until = 0.0

    def rows(self, screen: Screen, now: float) -> list[str]:
        """Each row, padded to the full width."""
        if screen.tutor:
            top, own = self._tutoring(screen, card_of(screen.tutor))
        else:
            top, own = self._top_row(screen), self._conversing(screen, now)
        news = [*map(str, screen.faults), screen.notice, *own]
        if not (any(news) or screen.tutor or screen.draft.text or screen.utterances):
            news = [PROMPTS[screen.mode]]
        messages = [screen.pairing] if screen.pairing else [printable(m) for m in news if m]
        if messages != self._messages:
            self._lay_out(messages, now)
        lines = self._lines
        if len(lines) > self._room:
            lines = lines[self._first :] + lines[: self._first]
            pages = -(-len(lines) // self._room)
            start = int((now - self._since) / PAGE_S) % pages * self._room
            lines = lines[start : start + self._room]
        rows = [top, *lines, *[""] * (self._room - len(lines))]
        return [row.ljust(self._columns) for row in rows]

    def _lay_out(self, messages: list[str], now: float) -> None:
        wrapped = [textwrap.wrap(message, self._columns) for message in messages]
        new = next((i for i, message in enumerate(messages) if message not in self._messages), 0)
        self._messages = messages
        self._lines = list(itertools.chain(*wrapped))
        self._first = sum(map(len, wrapped[:new]))
        self._since = now

    def _top_row(self, screen: Screen) -> str:
        badge = _marks(screen) + BADGES[screen.mode]
        width = self._columns - len(badge)
        draft = screen.draft
        text = printable(draft.text) + ("?" if draft.unsure else "" if draft.waiting else "_")
        return (text if len(text) <= width else "<" + text[1 - width :]).ljust(width) + badge

    def _tutoring(self, screen: Screen, card: Card) -> tuple[str, list[str]]:
        badge = _marks(screen) + card.count
        width = self._columns - len(badge)
        fitting = (each for each in card.headings if len(anyascii(each)) <= width)
        heading = next(fitting, card.headings[-1][:width])
        subject = card.subject * (card.subject not in heading)
        # As question marks, two names in another script could not be told apart.
        top, *messages = map(anyascii, (heading, subject, *card.messages))
        return printable(top).ljust(width) + badge, [*messages, card.keys * (self._room > 1)]

    def _conversing(self, screen: Screen, now: float) -> list[str]:
        draft = screen.draft
        messages = []
        if draft.alternatives:
            between = ", " if any(" " in text for text in draft.alternatives) else " "
            messages.append("or " + between.join(draft.alternatives))
        elif draft.waiting:
            messages.append("Confirm to say")
        if draft.waiting and len(draft.text) + draft.unsure > self._columns - 4:
            messages.append(draft.text)
        if unspoken := [*draft.unspoken, *_failed(screen.utterances[-RECENT:])]:
            messages.append(f"{Outcome.FAILED} {' '.join(unspoken)}")
        if heard := self._heard(screen, now):
            messages.append(heard)
        elif self._room > 1 or not draft.waiting:
            messages.append(self._spoken(screen.utterances))
        return messages

    def _heard(self, screen: Screen, now: float) -> str:
        """One caption since the last utterance. Each is shown to its end before the next."""
        said = screen.utterances[-1].number if screen.utterances else -1
        fresh = {c.number: f"{c.label} {c.text}" for c in screen.captions if c.number > said}
        later = [number for number in fresh if number > self._caption]
        if later and (now >= self._caption_until or self._caption not in fresh):
            self._caption = later[-RECENT:][0]
            lines = textwrap.wrap(fresh[self._caption], self._columns)
            self._caption_until = now + -(-len(lines) // self._room) * PAGE_S
        return fresh.get(self._caption, "")

    def _spoken(self, utterances: tuple[Utterance, ...]) -> str:
        """The last utterance in full, after as many earlier ones as fit in its row."""
        if not utterances or utterances[-1].outcome is Outcome.FAILED:
            return ""
        label, text = utterances[-1].outcome, utterances[-1].text
        for earlier in reversed(utterances[:-1]):
            longer = f"{earlier.text} {text}"
            if earlier.outcome is Outcome.FAILED or len(f"{label} {longer}") > self._columns:
                break
            text = longer
        return f"{label} {text}"


def _marks(screen: Screen) -> str:
    return "!" * bool(screen.faults) + "*" * screen.listening or " "


def _failed(utterances: tuple[Utterance, ...]) -> list[str]:
    """Those that failed and were not said on a later try."""
    latest = {utterance.text: utterance.outcome for utterance in utterances}
    return [text for text, outcome in latest.items() if outcome is Outcome.FAILED]
