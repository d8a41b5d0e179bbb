import numpy as np
import pytest

from edgesign.recognition.decoder import Decoder
from edgesign.recognition.prior import English, Prior, spelled
from edgesign.recognition.reading import SURE, Mode
from edgesign.recognition.shapes import SHAPES
from edgesign.recognition.timing import Phase

LETTERS = SHAPES[Mode.LETTERS]


def ticks(count, phase, **chances):
    phases = np.full(len(Phase), 0.004)
    phases[phase] = 0.98
    scores = np.array([chances.get(letter, 0.001) for letter in f"{LETTERS}-"])
    return [(phases, scores / scores.sum())] * count


def signed(*letters, hold=6):
    """A letter is clear if it is a string, and a close call if it is a dict of chances."""
    stream = []
    for letter in letters:
        chances = letter if isinstance(letter, dict) else {letter: 1}
        stream += ticks(3, Phase.CHANGING) + ticks(hold, Phase.HOLDING, **chances)
    return stream


def decoded(stream, prior=None):
    decoder = Decoder(LETTERS, prior or English())
    for tick in stream:
        decoder.step(*tick)
    return decoder.end_word()


@pytest.mark.parametrize("seed", range(30))
def test_clear_signing_is_read_as_signed_however_unlike_english(seed):
    rng = np.random.default_rng(seed)
    text = "".join(rng.choice([*LETTERS], rng.integers(1, 9), replace=False))
    word = decoded(signed(*text, hold=rng.integers(4, 30)))
    assert word.text == text
    assert word.confidence >= SURE
    assert text not in word.alternatives
    assert len(set(word.alternatives)) == len(word.alternatives)


@pytest.mark.parametrize("text", ["NAMS", "WATEU", "HOUSF", "QICK"])
def test_a_clear_slip_is_not_corrected_even_to_the_users_own_word(text):
    assert decoded(signed(*text), English(["names", "water", "house", "quick"])).text == text


def test_english_settles_a_close_call():
    stream = signed(*"HO", {"R": 0.55, "U": 0.45}, *"SE", {"D": 0.45, "X": 0.55})
    assert decoded(stream, Prior()).text == "HORSEX"
    assert decoded(stream).text in ("HORSED", "HOUSED")


def test_the_users_own_names_settle_a_close_call():
    stream = signed(*"A", {"M": 0.6, "N": 0.4}, *"IKO")
    assert decoded(stream).text == "AMIKO"
    assert decoded(stream, English(["Anikó Szabó"])).text == "ANIKO"


def test_a_toss_up_is_unsure_and_offers_the_other():
    word = decoded(signed(*"XQ", {"M": 0.5, "N": 0.5}), Prior())
    assert word.confidence < SURE
    assert {word.text, word.alternatives[0]} == {"XQM", "XQN"}


def test_scores_that_flicker_in_one_hold_make_one_letter():
    flicker = ticks(8, Phase.HOLDING, M=0.8, N=0.2) + ticks(6, Phase.HOLDING, M=0.2, N=0.8)
    assert decoded(flicker * 5).text == "M"


def test_a_letter_doubles_only_by_a_movement():
    assert decoded(signed("L", "L")).text == "L"
    assert decoded(signed("L") + ticks(4, Phase.DOUBLING, L=1) + signed("O")).text == "LLO"


def test_a_trace_replaces_the_shape_that_it_starts_from_and_ends_in():
    trace = ticks(6, Phase.TRACING_J, I=1) + ticks(20, Phase.HOLDING, I=1)
    assert decoded(signed("I") + trace).text == "J"
    assert decoded(signed("I") + trace + signed(*"IM")).text == "JIM"


def test_a_hesitation_among_slow_letters_is_dropped():
    stream = signed(*"KB", hold=20) + signed("A", hold=3) + signed(*"WV", hold=20)
    assert decoded(stream).text == "KBWV"


def test_a_letter_still_held_does_not_open_the_next_word():
    decoder = Decoder(LETTERS, English())
    for tick in signed(*"HI"):
        decoder.step(*tick)
    assert decoder.end_word().text == "HI"
    for tick in ticks(60, Phase.HOLDING, I=1) + signed("A"):
        decoder.step(*tick)
    assert decoder.end_word().text == "A"
    assert decoder.end_word() is None


def test_names_are_taken_as_they_are_fingerspelled():
    assert spelled("Zoë O'Neil Jean-Luc") == ["ZOE", "ONEIL", "JEANLUC"]
