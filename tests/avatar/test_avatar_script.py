"""What the avatar does with a text. Signs are in lower case, and what is only shown in <>."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from edgesign.avatar.performance import LONGEST_TEXT, Performance
from edgesign.avatar.script import Brows, Head, Kind
from edgesign.errors import InputError


def gloss(text):
    parts = (part for cue in Performance(text).cues for part in cue.parts)
    return " ".join(f"<{p.text}>" if p.kind is Kind.SHOWN else p.text for p in parts)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Hello, my name is Ana.", "hello my name IS ANA"),
        ("help HELP", "help HELP"),
        ("THANK YOU, thank you!", "THANK YOU thank you"),
        ("I am Deaf", "i AM deaf"),
        ("K I M", "K I M"),
        ("ask Mr. Good", "ask MR GOOD"),
        ("book a visit, read a book", "BOOK A visit read A book"),
        ("Sign here, then take the change", "SIGN here THEN TAKE THE CHANGE"),
        ("I like it, it looks like rain", "i like IT IT LOOKS LIKE rain"),
        ("I am cold. I have a cold.", "i AM cold i have A COLD"),
        ("closed on Monday, close to Mr Brown", "CLOSED ON monday CLOSE TO MR BROWN"),
        ("I'm fine. Pay a fine.", "i AM fine pay A FINE"),
        ("I can't", "i cannot"),
        ("I can\u2019t", "i cannot"),
        ("we won't go", "we WILL not go"),
        ("it doesnt hurt", "IT DOES not hurt"),
        ("you must not", "you MUST not"),
        ("I don't know", "i don't know"),
        ("DON'T", "DONT"),
        ("we'll WE'LL well", "we WILL WE LL WELL"),
        ("O'Brien's", "OBRIEN S"),
        ("Jos\u00e9 Jose\u0301 Stra\u00dfe \u0141\u00f3d\u017a", "JOSE JOSE STRASSE LODZ"),
        ("hos\u00adpi\u200etal\r\nnow\x00", "hospital now"),
        ("1,000 2.5 .5 -3", "1000 2 POINT 5 POINT 5 MINUS 3"),
        ("$5.50 10% 3:30 1/2", "5 POINT 50 DOLLAR 10 PERCENT 3 30 1 SLASH 2"),
        ("1-2 1,5", "1 DASH 2 1 COMMA 5"),
        ("1\u00bd 10\u00b2 <5", "1 <\u00bd> 10 <\u00b2> <<> 5"),
        ("\u0664\u0662", "42"),
        ("i.e. help@home.org", "I E HELP AT HOME DOT ORG"),
        ("\u4f60\u597d \U0001f44e :(", "<\u4f60\u597d> <\U0001f44e> <:(>"),
        ("No. 5", "NO 5"),
    ],
)
def test_a_text_keeps_its_meaning(text, expected):
    assert gloss(text) == expected


@pytest.mark.parametrize(
    ("text", "shaken"),
    [
        ("if it doesn't hurt go home", ["doesn't"]),
        ("Never eat. Drink.", ["Never"]),
        ("no I want it", ["no"]),
        ("CAN'T", ["CAN'T"]),
        ("room no. 5", []),
        ("note the knot", []),
    ],
)
def test_the_head_shakes_on_each_word_that_denies(text, shaken):
    assert [cue.text for cue in Performance(text).cues if cue.head is Head.SHAKE] == shaken


@pytest.mark.parametrize(
    ("text", "brows"),
    [
        ("Where is it?", Brows.LOWERED),
        ("what's your name", Brows.LOWERED),
        ("Pain?", Brows.RAISED),
        ("do you know where it is", Brows.RAISED),
        ("don't you want it", Brows.RAISED),
        ("do not go", Brows.LEVEL),
        ("have your card ready", Brows.LEVEL),
        ("When it hurts, stop.", Brows.LEVEL),
    ],
)
def test_the_brows_mark_a_question(text, brows):
    assert {cue.brows for cue in Performance(text).cues} == {brows}


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(
    st.text(st.characters(exclude_categories=["C", "M"]) | st.sampled_from("ai1 .'-"), max_size=16)
)
def test_every_word_gets_its_own_time_in_the_caption(text):
    performance = Performance(f"{text} ok")
    words = performance.words
    assert len(" ".join(word.text for word in words).split()) == len(text.split()) + 1
    assert all(word.end - word.start > 0.4 for word in words)
    assert [word.start for word in words[1:]] == [word.end for word in words[:-1]]
    assert words[-1].end < performance.seconds


@pytest.mark.parametrize(
    ("text", "speed", "cause"),
    [
        (" \n\u200b", 1, "nothing to sign"),
        ("a" * (LONGEST_TEXT + 1), 1, "up to 2000 characters"),
        ("a", 0, "speed"),
        ("a", float("nan"), "speed"),
    ],
    ids=["empty", "long", "still", "nan"],
)
def test_what_cannot_be_signed_is_refused(text, speed, cause):
    with pytest.raises(InputError, match=cause):
        Performance(text, speed)
