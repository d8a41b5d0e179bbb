import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from edgesign.conversation.draft import Draft
from edgesign.devices import transcript
from edgesign.devices.layout import PAGE_S, Layout
from edgesign.devices.screen import Fault, Outcome, Screen, Utterance
from edgesign.recognition.reading import Mode

NO_CARD = Fault("Speaker", "no sound card")
MET = Draft("MET", waiting=True, unsure=True, alternatives=("NET", "SET"))


def said(*texts, last=Outcome.SAID):
    outcomes = [*[Outcome.SAID] * (len(texts) - 1), last]
    return tuple(Utterance(i, *pair) for i, pair in enumerate(zip(texts, outcomes, strict=True)))


@pytest.mark.parametrize(
    ("screen", "top", "bottom"),
    [
        (Screen(), "_            ABC", "Spell a word"),
        (Screen(Mode.AUTO), "_            MIX", "Sign or spell"),
        (Screen(Mode.DIGITS, Draft("007")), "007_         123", ""),
        (Screen(draft=Draft("INTERNATIONALLY")), "<NATIONALLY_ ABC", ""),
        (Screen(draft=MET, utterances=said("I")), "MET?         ABC", "or NET SET"),
        (Screen(draft=Draft("HI", waiting=True)), "HI           ABC", "Confirm to say"),
        (Screen(utterances=said("OH", "HELLO", "WORLD")), "_            ABC", "Said HELLO WORLD"),
        (Screen(utterances=said("HI", last=Outcome.SAYING)), "_            ABC", "Saying HI"),
        (
            Screen(utterances=said("A", "HI", last=Outcome.FAILED)),
            "_            ABC",
            "Not said HI",
        ),
        (Screen(draft=Draft(unspoken=("MET",))), "_            ABC", "Not said MET"),
        (Screen(draft=Draft("JOSÉ"), notice="Too dark"), "JOSE_        ABC", "Too dark"),
        (Screen(faults=(Fault("Camera", "No camera"),)), "_           !ABC", "No camera"),
    ],
)
def test_two_rows(screen, top, bottom):
    assert Layout(16, 2).rows(screen, 0) == [top, bottom.ljust(16)]


def test_four_rows_show_everything_at_once():
    screen = Screen(draft=MET, utterances=said("I"), notice="Too dark")
    rows = [row.rstrip() for row in Layout(20, 4).rows(screen, 0)]
    assert rows == ["MET?             ABC", "Too dark", "or NET SET", "Said I"]


def test_messages_take_turns_and_the_newest_comes_first():
    layout = Layout(16, 2)
    layout.rows(Screen(faults=(NO_CARD,)), 0)
    screen = Screen(faults=(NO_CARD,), utterances=said("HI", last=Outcome.FAILED))
    pages = [layout.rows(screen, 0.5 + i * PAGE_S)[1].rstrip() for i in range(4)]
    assert pages == ["Not said HI", "Speaker: no", "sound card", "Not said HI"]


def test_a_long_sentence_can_be_read_in_full_before_it_is_confirmed():
    layout, text = Layout(16, 2), "PLEASE CALL MY SISTER AT HOME"
    screen = Screen(draft=Draft(text, waiting=True))
    assert text in " ".join(layout.rows(screen, i * PAGE_S)[1].rstrip() for i in range(3))


@settings(max_examples=100, derandomize=True, database=None, deadline=None)
@given(st.text(), st.text(), st.floats(0, 100), st.sampled_from([(16, 2), (20, 4), (21, 4)]))
def test_any_text_fills_the_panel_exactly_with_harmless_characters(draft, other, now, size):
    layout = Layout(*size)
    screen = Screen(draft=Draft(draft, True), utterances=said(other), faults=(Fault("A", other),))
    layout.rows(screen, 0)
    rows = layout.rows(screen, now)
    assert [len(row) for row in rows] == [size[0]] * size[1]
    assert all(" " <= c <= "}" and c not in "|\\" for c in "".join(rows))


def test_a_transcript_has_one_line_for_each_change():
    screens = [
        Screen(),
        Screen(draft=Draft("ME")),
        Screen(draft=MET),
        Screen(draft=Draft(unspoken=("MET",)), utterances=said("HI", last=Outcome.SAYING)),
        Screen(draft=Draft(unspoken=("MET",)), utterances=said("HI"), faults=(NO_CARD,)),
        Screen(Mode.DIGITS, utterances=said("HI"), notice="Too dark"),
        Screen(Mode.DIGITS, utterances=said("HI"), notice="Too dark"),
    ]
    assert list(map(transcript.changes, [None, *screens[:-1]], screens)) == [
        ["Letters:"],
        ["Letters: ME"],
        ["Letters: MET? or NET, SET (confirm to say)"],
        ["Not said: MET", "Saying: HI"],
        ["Speaker: no sound card", "Said: HI"],
        ["Speaker: working again", "Digits:", "Too dark"],
        [],
    ]
