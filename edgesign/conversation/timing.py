"""When the conversation speaks."""

from enum import StrEnum


class Timing(StrEnum):
    WORD = "word"  # each sure word as it ends
    LETTER = "letter"  # each letter as well
    CONFIRM = "confirm"  # nothing until it is confirmed
