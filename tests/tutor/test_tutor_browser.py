"""The tutor on the page, in headless Chromium, and the clips that it shows."""

import numpy as np
import pytest

from edgesign.avatar.spelling import Hold, spell
from edgesign.recognition.words.track import Track, two_slots
from edgesign.tutor.grading import Grader
from edgesign.tutor.library import Library
from edgesign.tutor.progress import Progress
from edgesign.vision.hands import TIPS, WRIST
from edgesign.web import clips
from tests.devices.doubles import until
from tests.tutor.test_tutor_session import held, lesson_of
from tests.web.booth import FPS, booth, chromium, film, has_chromium, resize
from tests.web.test_page_browser import FAULTS, PATIENCE_S, Visit

MARKUP = "<img src=x> & " + "W" * 40
SIZES = ((320, 640, "dark"), (1366, 800, "light"))


@pytest.mark.skipif(not has_chromium(), reason="needs chromium and chromium-driver")
def test_a_lesson_by_keyboard_on_a_phone_and_a_desktop(tmp_path):
    def is_usable():
        for size in SIZES:
            resize(browser, *size)
            assert browser.execute_script(FAULTS, size[0]) == []
        assert page.texts("#tutor img") == []

    flags = ("--microphone", "off", "--speech", "off")
    with booth(tmp_path / "camera", *flags, pace=2) as device, chromium() as browser:
        page = Visit(browser, device)
        page("#tutor-switch").send_keys("\n")
        page.sees("#tutor-heading", "Who is practising?")
        is_usable()
        browser.switch_to.active_element.send_keys("\t")
        browser.switch_to.active_element.send_keys(MARKUP, "\n")
        page.sees("#tutor-where", MARKUP)
        Library().add(lesson_of(f"L: {MARKUP}", "helo", title="Week 3"))
        page.sees("#options .primary strong", "Week 3")
        is_usable()
        page("#options .primary").send_keys("\n")
        page.sees("#tutor-heading", "Some signs are left out")
        page("#tutor-steps [data-move=go_on]").send_keys("\n")
        page.sees("#target", "L")

        empty = page.picture("#attempt")
        device.show(film(spell([Hold("Y", 1.5)], fps=FPS), tmp_path / "y.avi"))
        page.sees("#grade h3", "\u2717 Not yet")
        assert page.texts("#grade li")
        until(lambda: empty not in (page.picture("#model"), page.picture("#attempt")), PATIENCE_S)
        is_usable()
        page("[data-move=skip]").send_keys("\n")
        page.sees("#outcomes li", "L\u2717 to practise")
        is_usable()

        page("#tutor-switch").send_keys("\n")
        until(page("#talk").is_displayed)
        assert page.texts("#turns li") + page.texts("#draft") == [""]
        assert [entry for entry in browser.get_log("browser") if entry["source"] != "network"] == []
    assert [(a.name, a.lesson, a.verdict) for a in Progress().attempts()] == [
        (MARKUP, "Week 3", "wrong")
    ]


def test_the_mark_is_on_the_named_finger_and_the_replay_has_the_learners_shape():
    def marked(fingers):
        clip = clips.of_attempt(Grader().target("L"), attempt, fingers)
        return clip.picture(clip.seconds).astype(int)

    frames = held("Y")
    hands = np.array([two_slots(frame.hands) for frame in frames])
    attempt = Track.faceless(np.array([frame.t for frame in frames]), hands)
    plain = marked(())
    little, thumb = (np.nonzero((marked([f]) != plain).any(axis=2)) for f in ("little", "thumb"))
    assert little[1].max() < thumb[1].min()  # a right hand's thumb is toward the face
    clip = clips.of_attempt(Grader().target("L"), attempt, ())
    hand = clip.arms(clip.seconds).strong.hand.points
    reach = np.linalg.norm(hand[TIPS] - hand[WRIST], axis=1)
    assert reach[4] > 1.2 * reach[1:4].max()
