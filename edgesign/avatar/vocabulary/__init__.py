"""The avatar's word signs. No fluent signer has checked them.

Each is listed under the English that calls for it, its own name first. Directions and places are
those of ``figure``: for either hand, ``ACROSS`` is toward the other one.
"""

from edgesign.avatar.notation import Sign
from edgesign.avatar.vocabulary import (
    classroom,
    clinic,
    counter,
    food,
    manners,
    people,
    places,
    questions,
    times,
)

TOPICS = manners, questions, people, clinic, counter, food, classroom, times, places
SIGNS: dict[str, Sign] = {words: sign for topic in TOPICS for words, sign in topic.SIGNS.items()}
VOCABULARY: dict[str, Sign] = {
    word: sign for words, sign in SIGNS.items() for word in words.split(", ")
}
