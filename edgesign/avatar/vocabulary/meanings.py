"""When an English word calls for its sign, and when it is spelled."""

from edgesign.avatar.english import set_of

TITLES = set_of(
    "deaf doctor nurse hospital school police mother mom mum father dad aunt uncle grandmother "
    "grandma grandfather grandpa monday tuesday wednesday thursday friday saturday sunday"
)
"""Words that keep their sign when a capital marks them as a name."""

_START = {""}
_POINTERS = set_of("a the this that my your his her our their which")
_DOERS = _START | set_of("i you he she it we they who how where what when")
_DOING = _DOERS | set_of("please to not can cannot must will should")
_BEING = _START | set_of("am is are was were s be feel feels feeling not very too so")
_PEOPLE = set_of("i we they he she not")
ONLY_AFTER = {
    word: after
    for words, after in (
        ("book dog store stores key keys table tables chair chairs train trains", _POINTERS),
        ("room rooms", _POINTERS | set_of("waiting")),
        ("accident accidents", set_of("an the car")),
        ("glasses", set_of("my your his her wear")),
        ("light lights", set_of("the")),
        ("can", _DOERS),
        ("stop study studies close closes show shows play plays practice", _DOING),
        ("like likes", _PEOPLE | set_of("you")),
        ("live", _PEOPLE | set_of("you to")),
        ("fine ill", _START | set_of("am is are s be feel feeling not very")),
        ("cold hard correct full better hearing", _BEING),
        ("closed", _BEING - _START),
        ("far", set_of("how is not very too")),
        ("last", set_of("is was")),
        ("up down", set_of("go goes come look")),
        ("sign check change order take takes leave before", set()),
    )
    for word in words.split()
}
"""Words with a second meaning, as in "book a visit", "sign here" and "pay a fine", and the words
after which they have the sign's. Elsewhere they are spelled. "" is the start of a sentence."""
