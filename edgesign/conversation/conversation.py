"""Decides what is spoken, and what waits."""

from collections import deque
from dataclasses import dataclass, replace
from difflib import SequenceMatcher

from edgesign.conversation.draft import Draft
from edgesign.conversation.letters import LetterEcho
from edgesign.conversation.timing import Timing
from edgesign.recognition.reading import SURE, Action, Origin, Reading, Word

RESPELLING = 0.65
"""The likeness from which a word is a second try. One letter in three may differ."""
MAX_WORD = 100
MAX_SENTENCE = 50
MAX_PASSED_OVER = 8
PASSED_OVER_S = 30.0


@dataclass(frozen=True)
class _Entry:
    """A word of the draft. ``choices[0]`` is shown; letters join an ``open`` one."""

    choices: tuple[str, ...]
    sure: bool
    open: bool = False
    spelled: bool = True

    @property
    def text(self) -> str:
        return self.choices[0]

    def is_respelled_by(self, new: "_Entry") -> bool:
        alike = SequenceMatcher(None, self.text, new.text).ratio() >= RESPELLING
        alike = alike and self.spelled and new.spelled
        return alike or new.text in self.choices or self.text in new.choices


class Conversation:
    """Give it each reading, speak what it returns, and show its ``draft``.

    It never speaks a doubtful word that the signer has not confirmed, and such a word never
    holds up the next one: it is passed over, listed as unspoken, and can be brought back.
    """

    def __init__(self, timing: Timing = Timing.WORD) -> None:
        self._timing = timing
        self._t = 0.0
        self._spelling = ""
        self._echo = LetterEcho()
        self._words: list[_Entry] = []  # more than one only while a sentence awaits its confirm
        self._passed_over: deque[tuple[float, _Entry]] = deque(maxlen=MAX_PASSED_OVER)
        self._said = ""
        self._correctable: _Entry | None = None

    @property
    def draft(self) -> Draft:
        last = self._words[-1] if self._words else None
        text = " ".join(entry.text for entry in self._words)
        unspoken = tuple(entry.text for _, entry in self._passed_over)
        if last is None or last.open:
            return Draft(text + self._spelling, unspoken=unspoken)
        if self._spelling:
            return Draft(f"{text}{'' if last.sure else '?'} {self._spelling}", unspoken=unspoken)
        return Draft(text, True, not last.sure, () if last.sure else last.choices[1:], unspoken)

    @property
    def choices(self) -> tuple[str, ...]:
        """What ``choose`` takes: the last word as read, then its alternatives."""
        last = self._words[-1] if self._words else self._correctable
        return last.choices if last and not self._spelling else ()

    def choose(self, text: str) -> list[str]:
        """Settle the last word, spoken or not, or one that was passed over. Gives what to speak."""
        if text in self.choices and (last := self._take_back()):
            others = (choice for choice in last.choices if choice != text)
            self._words.append(_Entry((text, *others), sure=True, spelled=last.spelled))
            return [] if self._timing is Timing.CONFIRM else self._say()
        for item in reversed(self._passed_over):
            if item[1].text == text:
                self._passed_over.remove(item)
                return self.typed(text)
        return []  # it was offered for a word that has gone since

    def typed(self, text: str) -> list[str]:
        """The signer wrote this. The draft stays as it is."""
        self._said, self._correctable = text, None
        return [text]

    def take(self, reading: Reading) -> list[str]:
        """The texts to speak now, in order."""
        self._t = reading.t
        # A source that starts again may start its clock again.
        while self._passed_over and abs(self._t - self._passed_over[0][0]) > PASSED_OVER_S:
            self._passed_over.popleft()
        speech: list[str] = []
        for word in reading.earlier:
            speech += self._end_word(word, None)
            self._echo = LetterEcho()
        if reading.word or reading.action:
            speech += self._end_word(reading.word, reading.action)
            self._echo = LetterEcho()
        if reading.action:
            speech += self._act(reading.action)
        self._spelling = "" if reading.action else reading.spelling
        if reading.word and reading.spelling == reading.word.text:
            self._spelling = ""
        if self._timing is Timing.LETTER:
            speech += self._echo.steady(self._spelling, reading.t)
        return speech

    def interrupt(self, half_spelled: Word | None = None) -> None:
        """The camera broke off. The word so far stays, to be continued or confirmed."""
        word = half_spelled or Word(self._spelling, 0.0)
        if word.text:
            self._add(word, leave_open=True)
        self._spelling = ""
        self._echo = LetterEcho()

    def close(self) -> None:
        """No confirm can come any more, so whatever waits is listed as unspoken."""
        self.interrupt()
        if self._words:
            self._pass_over(_Entry((self.draft.text,), sure=False))
            self._words.clear()

    def _end_word(self, word: Word | None, action: Action | None) -> list[str]:
        if word is None or not word.text:
            return []
        spelled = word.origin is Origin.SPELLED
        self._add(word, leave_open=spelled and action is Action.REPEAT)
        if action not in (None, Action.MODE) or self._timing is Timing.CONFIRM:
            return []
        letters = self._echo.rest(word.text) if self._timing is Timing.LETTER and spelled else []
        if not self._words[-1].sure:
            return letters
        whole = self._say()
        if whole == [*self._echo.given, *letters]:
            return letters  # a word of one letter is said once
        return letters + whole

    def _add(self, word: Word, leave_open: bool) -> None:
        spelled, negated = word.origin is Origin.SPELLED, word.origin is Origin.NEGATED
        if self._words and self._words[-1].open and not spelled:
            self._words[-1] = replace(self._words[-1], open=False, sure=False)
        stem = self._words.pop() if self._words and self._words[-1].open else _Entry(("",), True)
        texts = ((stem.text + text)[:MAX_WORD] for text in (word.text, *word.alternatives))
        sure = stem.sure and word.confidence >= SURE and not negated
        entry = _Entry(tuple(dict.fromkeys(texts)), sure, spelled=spelled)
        if self._words and not self._words[-1].sure:
            doubtful = self._words.pop()
            if doubtful.text == entry.text:
                # Whatever passed for a shake once may do so twice.
                entry = replace(entry, sure=not negated)
            elif leave_open or not doubtful.is_respelled_by(entry):
                self._move_past(doubtful)
        if len(self._words) >= MAX_SENTENCE:
            self._pass_over(self._words.pop(0))
        self._words.append(replace(entry, open=leave_open))
        self._correctable = None

    def _move_past(self, doubtful: _Entry) -> None:
        if self._timing is Timing.CONFIRM:
            self._words.append(replace(doubtful, sure=True))
        else:
            self._pass_over(doubtful)

    def _pass_over(self, entry: _Entry) -> None:
        self._passed_over.append((self._t, entry))

    def _act(self, action: Action) -> list[str]:
        match action:
            case Action.DELETE if last := self._take_back():
                if last.spelled and (rest := last.text[:-1]):
                    self._words.append(_Entry((rest,), sure=True, open=True))
            case Action.NEXT if self._has_alternatives() and (last := self._take_back()):
                self._words.append(
                    replace(
                        last, choices=last.choices[1:] + last.choices[:1], sure=False, open=False
                    )
                )
            case Action.CONFIRM if self._words:
                return self._say()
            case Action.CONFIRM if self._passed_over:
                # Shown before it is spoken: a confirm out of habit must not say an old guess.
                self._words.append(replace(self._passed_over.pop()[1], sure=False))
            case Action.REPEAT if self._said:
                return [self._said]
            case Action.CLEAR:
                self._words.clear()
                self._passed_over.clear()
                self._said, self._correctable = "", None
        return []

    def _has_alternatives(self) -> bool:
        last = self._words[-1] if self._words else self._correctable
        return last is not None and len(last.choices) > 1

    def _take_back(self) -> _Entry | None:
        """The draft's last word or, straight after speaking, the word that was spoken."""
        last = self._words.pop() if self._words else self._correctable
        self._correctable = None
        return last

    def _say(self) -> list[str]:
        self._said = " ".join(entry.text for entry in self._words)
        self._correctable = self._words[-1]
        self._words.clear()
        return [self._said]
