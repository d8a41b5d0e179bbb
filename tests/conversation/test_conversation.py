import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from edgesign.conversation import conversation as limits
from edgesign.conversation.conversation import Conversation
from edgesign.conversation.draft import Draft
from edgesign.conversation.timing import Timing
from edgesign.recognition.reading import SURE, Action, Mode, Reading, Word


def sure(text, *alternatives):
    return Word(text, 0.95, alternatives)


def unsure(text, *alternatives):
    return Word(text, 0.3, alternatives)


class Signer:
    def __init__(self, timing=Timing.WORD):
        self.conversation = Conversation(timing)
        self.heard = []
        self.t = 0.0

    @property
    def draft(self):
        return self.conversation.draft

    def does(self, *steps, dt=0.1):
        """A step is a spelling so far, a word, an action, or a word and the action that cut it."""
        for step in steps:
            self.t += dt
            parts = {type(part): part for part in (step if isinstance(step, tuple) else [step])}
            reading = Reading(
                self.t, Mode.LETTERS, parts.get(str, ""), parts.get(Word), parts.get(Action)
            )
            self.heard += self.conversation.take(reading)
        return self


def test_letters_show_as_they_come_and_can_be_revised():
    signer = Signer()
    assert [signer.does(s).draft.text for s in ("H", "HI", "HJ", "")] == ["H", "HI", "HJ", ""]
    assert signer.heard == []


def test_an_unsure_word_waits_with_its_alternatives():
    signer = Signer().does(unsure("MET", "NET", "SET"), "", "", dt=100)
    assert signer.draft == Draft("MET", waiting=True, unsure=True, alternatives=("NET", "SET"))
    assert signer.heard == []


D, N, OK, R, C, M = Action
MET = unsure("MET", "NAT", "SET")


@pytest.mark.parametrize(
    ("steps", "heard", "draft", "unspoken"),
    [
        ([Word("HI", SURE)], ["HI"], "", ()),
        ([sure("NO"), sure("NO")], ["NO", "NO"], "", ()),
        ([sure("007")], ["007"], "", ()),
        ([MET, OK], ["MET"], "", ()),
        ([MET, N, OK], ["NAT"], "", ()),
        ([MET, N, N, N], [], "MET", ()),
        ([MET, unsure("MET")], ["MET"], "", ()),
        ([MET, N, unsure("NAT")], ["NAT"], "", ()),
        ([MET, sure("NAT")], ["NAT"], "", ()),
        ([MET, sure("MEAT")], ["MEAT"], "", ()),
        ([MET, unsure("MEAT")], [], "MEAT", ()),
        ([MET, sure("YOU")], ["YOU"], "", ("MET",)),
        ([MET, unsure("YOU")], [], "YOU", ("MET",)),
        ([MET, "YO"], [], "MET? YO", ()),
        ([MET, sure("YOU"), OK], ["YOU"], "MET", ()),
        ([MET, sure("YOU"), OK, N, OK], ["YOU", "NAT"], "", ()),
        (["HELP", (sure("HELP"), D), "L"], [], "HELL", ()),
        ([(sure("HELP"), D), sure("LO")], ["HELLO"], "", ()),
        ([(sure("HELP"), D), unsure("LS", "LO"), N, OK], ["HELLO"], "", ()),
        ([(sure("HIS"), D), OK], ["HI"], "", ()),
        ([MET, D, D, D, D, sure("A")], ["A"], "", ()),
        ([sure("HELLS"), D, sure("O")], ["HELLS", "HELLO"], "", ()),
        ([sure("HI"), (sure("A"), D), D], ["HI"], "", ()),
        ([sure("MET", "NET"), N, OK], ["MET", "NET"], "", ()),
        ([sure("MET"), N], ["MET"], "", ()),
        ([(sure("MET", "NET"), N)], [], "NET", ()),
        ([(unsure("HI"), OK)], ["HI"], "", ()),
        ([sure("HI"), R, R], ["HI", "HI", "HI"], "", ()),
        ([sure("HI"), (sure("AN"), R), sure("NA")], ["HI", "HI", "ANNA"], "", ()),
        ([(unsure("AN"), R), sure("NA")], [], "ANNA", ()),
        ([MET, sure("HI"), (sure("AN"), C), R, D, N, OK], ["HI"], "", ()),
        ([(sure("ROOM"), M), sure("12")], ["ROOM", "12"], "", ()),
        ([MET, M], [], "MET", ()),
        ([D, N, OK, R, C, M], [], "", ()),
    ],
)
def test_what_is_spoken(steps, heard, draft, unspoken):
    signer = Signer().does(*steps)
    assert (signer.heard, signer.draft.text, signer.draft.unspoken) == (heard, draft, unspoken)


def test_a_passed_over_word_leaves_the_display_by_frame_time():
    signer = Signer().does(MET, sure("YOU"))
    assert signer.does("", dt=limits.PASSED_OVER_S - 1).draft.unspoken == ("MET",)
    assert signer.does("", dt=2).draft.unspoken == ()


def test_on_confirmation_a_sentence_gathers_and_is_spoken_whole():
    signer = Signer(Timing.CONFIRM).does(sure("I"), MET, MET, unsure("ANNA"), sure("TODAX"))
    assert (signer.heard, signer.draft.waiting) == ([], True)
    assert signer.does(D, sure("Y"), OK).heard == ["I MET ANNA TODAY"]


@pytest.mark.parametrize("fps", [8, 30])
def test_each_letter_is_spoken_once_it_is_steady(fps):
    spellings = ["I"] + ["J"] * (fps // 2) + ["JO"] * (fps // 2) + ["JOE"]
    signer = Signer(Timing.LETTER).does(*spellings, sure("JOE"), dt=1 / fps)
    assert signer.heard == ["J", "O", "E", "JOE"]


@pytest.mark.parametrize("frames", [1, 9])
def test_a_word_of_one_letter_is_spoken_once(frames):
    assert Signer(Timing.LETTER).does(*["I"] * frames, sure("I")).heard == ["I"]


@pytest.mark.parametrize("rescued", [sure("HEL"), None])
def test_a_word_survives_a_camera_fault(rescued):
    signer = Signer().does("HEL")
    signer.conversation.interrupt(rescued)
    assert (signer.heard, signer.draft.text) == ([], "HEL")
    assert signer.does(sure("LO"), OK).heard == ["HELLO"]


def test_a_word_that_waits_at_the_end_is_listed_as_unspoken():
    signer = Signer().does(MET)
    signer.conversation.close()
    assert signer.draft == Draft(unspoken=("MET",))


texts = st.text("ABC", min_size=1, max_size=4)
words = st.builds(Word, texts, st.floats(0, 1), st.lists(texts, max_size=3).map(tuple))
actions = st.sampled_from(Action)
steps = st.lists(st.one_of(texts, words, actions, st.tuples(words, actions)), max_size=30)
seeded = settings(max_examples=100, derandomize=True, database=None, deadline=None)


@seeded
@given(steps)
def test_on_confirmation_nothing_else_speaks(steps):
    quiet = [s for s in steps if OK not in (s if isinstance(s, tuple) else [s])]
    assert Signer(Timing.CONFIRM).does(*quiet).heard == []


@seeded
@given(steps, st.sampled_from(Timing))
def test_confirm_speaks_exactly_what_is_shown_and_clear_leaves_nothing(steps, timing):
    signer = Signer(timing).does(*steps, "")
    shown, before = signer.draft.text, len(signer.heard)
    assert signer.does(OK).heard[before:] == ([shown] if shown else [])
    assert signer.does(C).draft == Draft()


@seeded
@given(st.lists(words, max_size=8))
def test_sure_words_are_always_spoken_and_no_word_goes_unseen(words):
    signer = Signer()
    for word in words:
        waiting, before = signer.draft, len(signer.heard)
        signer.does(word)
        spoken = word.confidence >= SURE or word.text == waiting.text
        assert signer.heard[before:] == ([word.text] if spoken else [])
        assert signer.draft.text == ("" if spoken else word.text)
        if waiting.text and not set(waiting.text) & set("".join([word.text, *word.alternatives])):
            assert word.text in waiting.alternatives or signer.draft.unspoken[-1] == waiting.text


@seeded
@given(steps, words)
def test_next_comes_round_again(steps, word):
    signer = Signer().does(*steps, C, Word(word.text, 0.0, word.alternatives))
    before = signer.draft
    assert signer.does(*[N] * (1 + len(before.alternatives))).draft == before


@pytest.mark.parametrize("timing", Timing)
def test_the_draft_stays_bounded(timing):
    signer = Signer(timing)
    signer.does(*[unsure("AB"[i % 2] * 9) for i in range(500)], dt=0)
    signer.does(*[(sure("ABC"), R)] * 500, dt=0)
    assert len(signer.draft.text) <= limits.MAX_SENTENCE * 10 + limits.MAX_WORD
    assert len(signer.draft.unspoken) == limits.MAX_PASSED_OVER
