"""What the avatar can do with its hands for one text: our signs, the user's, and letters."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache

from edgesign.avatar.english import Kind, Part, key, plain_words
from edgesign.avatar.figure import AT_REST, RESTING, Arm, Arms
from edgesign.avatar.movement import CHANGE_SHARE, holds, spelled
from edgesign.avatar.poses import POSES
from edgesign.avatar.replay import replayed
from edgesign.avatar.script import Lexicon
from edgesign.avatar.timeline import Move
from edgesign.avatar.vocabulary import VOCABULARY
from edgesign.avatar.vocabulary.meanings import ONLY_AFTER, TITLES
from edgesign.recognition.taught.signs import Sign

LETTER_SECONDS = 0.5
_CHANGE_SECONDS = CHANGE_SHARE * LETTER_SECONDS
_LINGERING_SECONDS = 0.12
"""Added to a word's first and last letters, which a reader leans on most."""
_READING_SECONDS, _READING_A_CHARACTER = 0.9, 0.1

Moves = Sequence[Move[Arms]]


class Repertoire:
    """Unless ``asl``, the taught signs are another language's, and no ASL is mixed into it."""

    def __init__(self, text: str, taught: Iterable[Sign], asl: bool) -> None:
        self._asl = asl
        ours = VOCABULARY if asl else {}
        self._replayed = cache(lambda sign: replayed(sign.examples))
        self._letters: dict[str, Sign] = {}
        self._taught: dict[str, Sign] = {}
        # Only the signs that the text may call for are held, and only those that it does replayed.
        whole = f"{key(text) or text} {plain_words(text)}"
        for sign in taught:
            if sign.letter:
                self._letters[sign.letter] = sign
                continue
            phrase, name = key(sign.phrase), key(sign.name) or sign.name
            calls = [phrase, phrase.replace(",", "")]  # captions may lack a phrase's commas
            if name not in ours and name not in self._taught:
                calls.append(name)
            self._taught |= {call: sign for call in calls if call and call in whole}
        self.lexicon = Lexicon(
            signs={*ours, *self._taught},
            names={*TITLES, *self._taught},
            only_after={w: after for w, after in ONLY_AFTER.items() if w not in self._taught},
        )

    def moves(self, part: Part) -> Moves:
        """The first holds the opening stance."""
        if part.kind is Kind.SIGNED:
            sign = self._taught.get(part.text)
            return self._replayed(sign) if sign else VOCABULARY[part.text].moves
        if part.kind is Kind.SPELLED and self._asl:
            return _fingerspelled(part.text)
        if part.kind is Kind.SPELLED and self._letters.keys() >= set(part.text):
            moves: list[Move[Arms]] = []
            for letter in (self._replayed(self._letters[each]) for each in part.text):
                moves += [Move(_CHANGE_SECONDS, letter[0].to), *letter]
            return moves
        return [Move(_READING_SECONDS + _READING_A_CHARACTER * len(part.text), AT_REST)]


@lru_cache(128)
def _fingerspelled(letters: str) -> Moves:
    moves, last = [], None
    word = holds(letters, LETTER_SECONDS - _CHANGE_SECONDS)
    for move in spelled(word, _CHANGE_SECONDS, POSES):
        if move.to is not last:
            last, arms = move.to, Arms(Arm.spelling(move.to), RESTING)
        moves.append(Move(move.seconds, arms, move.eased))
    return [Move(_LINGERING_SECONDS, moves[0].to), *moves, Move(_LINGERING_SECONDS, arms)]
