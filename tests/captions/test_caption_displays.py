from dataclasses import replace

from edgesign.devices import transcript
from edgesign.devices.layout import PAGE_S, Layout
from edgesign.devices.screen import Caption, Outcome, Screen, Utterance
from edgesign.devices.terminal import FaultLog, Terminal

HELLO = Utterance(0, "HELLO", Outcome.SAID)
FIRST = Caption(1, "Good morning, how can I help?")


def test_an_lcd_shows_each_caption_to_its_end_and_that_it_listens():
    layout = Layout(16, 2)
    screen = Screen(utterances=(HELLO,), captions=(FIRST,), listening=True)
    assert layout.rows(screen, 0) == ["_           *ABC", "Heard Good      "]
    screen = replace(screen, captions=(FIRST, Caption(2, "I\u2019m Sam", typed=True)))
    shown = [layout.rows(screen, (n + 0.1) * PAGE_S)[1].strip() for n in range(1, 5)]
    assert shown == ["morning, how can", "I help?", "Reply I'm Sam", "Reply I'm Sam"]
    screen = replace(screen, utterances=(Utterance(3, "BYE", Outcome.FAILED),))
    assert layout.rows(screen, 20)[1].strip() == "Not said BYE"


def test_a_scrolling_display_gets_both_sides_once_and_in_order():
    thanks = Utterance(2, "THANKS", Outcome.SAID)
    screen = Screen(utterances=(HELLO, thanks), captions=(FIRST,), listening=True)
    lines = ["Said: HELLO", f"Heard: {FIRST.text}", "Said: THANKS", "Listening"]
    assert transcript.changes(Screen(), screen) == lines
    assert transcript.changes(screen, replace(screen, hearing=True)) == []
    assert transcript.changes(screen, replace(screen, listening=False)) == ["Not listening"]


def test_the_pairing_code_reaches_a_panel_and_no_log(capfd):
    screen = Screen(captions=(FIRST,), pairing="Pair 1234 5678")
    assert Layout(16, 2).rows(screen, 0)[1].strip() == screen.pairing
    for writer in (Terminal(on_closed=lambda: None), FaultLog()):
        writer.show(screen)
        with writer.connect() as step:
            step()
    out, err = capfd.readouterr()
    assert FIRST.text in out
    assert ("1234" in out + repr(screen), err) == (False, "")
