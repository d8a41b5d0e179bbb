"""The command, the real networks and the page, in headless Chromium."""

import time

import pytest

from edgesign.avatar.spelling import Hold, spell, track
from edgesign.captions import store
from edgesign.recognition.reading import Word
from tests.captions.room import Room, spoken
from tests.devices.doubles import until
from tests.web.booth import FPS, booth, chromium, film, has_chromium, resize, texts, tracked
from tests.web.test_page_server import start  # noqa: F401 (a fixture)

pytestmark = pytest.mark.skipif(not has_chromium(), reason="needs chromium and chromium-driver")

PATIENCE_S = 90
FAULTS = """
const light = (colour) => {
  const [r, g, b] = colour.match(/[\\d.]+/g).map((n) => ((n / 255 + 0.055) / 1.055) ** 2.4);
  return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
};
const behind = (e) => {
  const colour = getComputedStyle(e).backgroundColor;
  return colour === "rgba(0, 0, 0, 0)" ? behind(e.parentElement) : colour;
};
const faults = [];
for (const e of document.body.querySelectorAll("*")) {
  if (!e.checkVisibility() || e.disabled) continue;
  const ratio = light(getComputedStyle(e).color) / light(behind(e));
  const written = [...e.childNodes].some((node) => node.data?.trim());
  if (written && Math.max(ratio, 1 / ratio) < 4.5) faults.push(`faint: ${e.outerHTML}`);
  const named = e.ariaLabel || e.labels?.length || (e.matches("button") && e.textContent);
  if (e.matches("button, input, select, canvas") && !named) faults.push(`unnamed: ${e.outerHTML}`);
  if (e.onclick && e.tabIndex < 0) faults.push(`no key: ${e.outerHTML}`);
}
if (document.documentElement.scrollWidth > arguments[0]) faults.push("too wide");
return faults;
"""


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("EDGESIGN_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


class Visit:
    def __init__(self, browser, device):
        self.browser = browser
        resize(browser, 1366, 800)
        browser.get(device.url)
        self.sees("#health-summary", "All well")

    def __call__(self, selector):
        return self.browser.find_element("css selector", selector)

    def texts(self, selector):
        return texts(self.browser, selector)

    def sees(self, selector, *expected):
        deadline = time.monotonic() + PATIENCE_S
        while self.texts(selector) != list(expected) and time.monotonic() < deadline:
            time.sleep(0.02)
        assert self.texts(selector) == list(expected)

    def picture(self, canvas):
        return self.browser.execute_script("return arguments[0].toDataURL()", self(canvas))


def test_a_whole_exchange(browser, home, tmp_path, monkeypatch):
    store.set_up()
    room = Room(monkeypatch, tmp_path / "room")
    with booth(
        tmp_path / "camera", "--microphone", "default", "--mode", "letters", pace=2
    ) as device:
        page = Visit(browser, device)
        no_avatar, no_view = page.picture("#figure"), page.picture("#view")
        device.show(film(spell("LILY", fps=FPS), tmp_path / "name.avi"))
        correction = until(lambda: page.texts("#choices button"), PATIENCE_S)[-1]
        said = page.texts(".signer p")
        assert (said, page.texts("#draft")) in ((["LILY"], [""]), ([], ["LILY?"]))
        assert page.picture("#view") != no_view

        page("#choices button:last-child").click()
        page.sees(".signer p", *said, correction)
        page.sees("#listening", "Listening")
        page("#speed").send_keys("2")
        page("#say").send_keys("Where is the doctor?\n")
        page.sees(".signer small", *["Said"] * (len(said) + 2))

        time.sleep(0.5)  # its own voice dies away
        room.play(spoken("The doctor will see you now.", tmp_path / "reply.wav"))
        (caption,) = until(lambda: page.texts(".other p"), PATIENCE_S)
        assert "doctor will see you" in caption
        assert "Where" not in caption
        page.sees("#words [aria-current]", "doctor")
        page("#pause").click()
        paused = page.picture("#figure")
        time.sleep(0.3)
        assert no_avatar != paused == page.picture("#figure")
        page("#replay").click()
        page.sees("#words [aria-current]", page.texts("#words span")[0])
        assert page.picture("#figure") != paused

        page("#erase").click()
        page.sees("#turns li, #choices button, #words span")
        assert page.picture("#figure") == no_avatar
        assert not {"LILY", "doctor"} & set(browser.page_source.replace(">", " ").split())
        errors = [entry for entry in browser.get_log("browser") if entry["source"] != "network"]
        assert errors == []
    assert not home.exists()


def test_phrases_stay_text_and_the_page_suits_a_phone_and_a_keyboard(browser, home, tmp_path):
    markup = "<img src=x onerror=alert(1)> &amp; " + "W" * 60
    with booth(tmp_path / "camera", "--microphone", "off", "--speech", "off") as device:
        page = Visit(browser, device)
        page("#say").send_keys(markup, "\t\t\n")  # past Speak to Save
        page.sees("#phrases button:last-child", markup)
        page = Visit(browser, device)
        page.sees("#phrases button:last-child", markup)
        page("#phrases button:last-child").send_keys("\n")
        page("#reply").send_keys(markup, "\n")
        page.sees("#turns p", markup, markup)
        assert page.texts("main img") == []
        for part in ("#teach summary", "#parts summary"):
            page(part).send_keys("\n")
        for size in ((1366, 800, "light"), (900, 700, "dark"), (320, 640, "dark")):
            resize(browser, *size)
            assert browser.execute_script(FAULTS, size[0]) == []
        page("#edit-phrases").send_keys("\n")
        page("#phrases button:last-child").send_keys("\n")
        page.sees("#phrases button:last-child", "Remove: Thank you.")
    page.sees("#alerts", "The device is not answering.")
    assert page.texts("#turns li") == []


def test_a_browser_pairs_with_the_code_on_the_display(browser, start):  # noqa: F811
    device = start(on_network=True)
    browser.get(device.page.url)
    until(browser.find_element("id", "show-code").is_displayed)
    browser.find_element("id", "show-code").click()
    code = until(lambda: device.page.screen.pairing).removeprefix("Pair ")
    assert code not in browser.page_source
    browser.find_element("id", "code").send_keys(code, "\n")
    until(browser.find_element("id", "talk").is_displayed)
    browser.refresh()
    until(browser.find_element("id", "talk").is_displayed)


def test_a_phone_keeps_in_sight_what_was_and_was_not_said(browser, start):  # noqa: F811
    def in_sight(selector):
        script = """const box = arguments[0].getBoundingClientRect();
            return document.elementFromPoint(box.right - 9, box.bottom - 15) == arguments[0]"""
        return browser.execute_script(script, page(selector))

    device = start()
    page = Visit(browser, device.page)
    resize(browser, 390, 700)
    device.source.frames.put(Word("MET", 0.2))
    for text in ("ONE", "TWO", "SIX", "DOCTOR"):
        device.source.frames.put(Word(text, 0.9, ("DOCTORS", "DOCTRINE", "DECKTOR")))
    page.sees(".signer p", "ONE", "TWO", "SIX", "DOCTOR")
    page.sees("#unspoken button", "MET")
    until(lambda: in_sight("#unspoken button"))
    page("#unspoken button").click()
    page.sees(".signer:last-child p", "MET")

    phrase = page("#phrases button")
    browser.execute_script("arguments[0].scrollIntoView(); arguments[0].click()", phrase)
    page.sees(".signer:last-child p", phrase.text)
    until(lambda: in_sight(".signer:last-child p"))


def test_a_sign_taught_on_the_page_is_read_at_once(browser, home, tmp_path):
    clip = tracked(track([Hold("Y", 0.6), Hold("L", 0.6)], fps=FPS), tmp_path / "sign.npz")
    flags = ("--microphone", "off", "--speech", "off", "--mode", "words")
    with booth(tmp_path / "camera", *flags, pace=4) as device:
        device.show(tracked(list(track("A", fps=FPS))[:2], tmp_path / "empty.npz"))
        page = Visit(browser, device)
        page("#teach summary").click()
        page("#sign-name").send_keys("tea\tTea, please\n")
        prompt, deadline = "", time.monotonic() + PATIENCE_S
        while not page.texts("#keep-sign:not([hidden])"):
            assert time.monotonic() < deadline, page.texts("#teach-status")
            if prompt != (prompt := page.texts("#prompt")[0]) and prompt.startswith("Sign now"):
                device.show(clip)
            time.sleep(0.05)
        assert page.texts("#turns li") + page.texts("#draft") == [""]
        page("#keep-sign").click()
        page.sees("#signs button", "Forget: tea")
        time.sleep(0.5)  # the pipeline looks for new signs while the hands rest
        device.show(clip)
        page.sees(".signer p", "Tea, please")
