import hashlib

import pytest
from playwright.sync_api import expect

from app.web.assets.files import site
from scripts.environment import ROOT
from tests.client import Client, create, join
from tests.project.test_languages import LANGUAGES
from tests.rigging import rig


def test_a_whole_game_by_keyboard_alone_with_every_event_announced(person, server, redis):
    amra = person("desktop")
    keys = amra.page.keyboard

    def focused():
        return amra.page.evaluate("document.activeElement.ariaLabel ?? document.activeElement.textContent")

    def tab_to(name):
        amra.page.wait_for_timeout(400)  # as long as it takes to hear what is new
        for _ in range(40):
            if focused() == name:
                return keys.press("Enter")
            keys.press("Tab")
        raise AssertionError(f"Tab never reaches {name}")

    amra.page.goto(server.url)
    amra.sees("Make a room")
    keys.press("Tab")
    keys.type("Amra\n")
    code = amra.page.locator(".code b").inner_text()
    eero = Client(server, join(server, code))
    amra.sees("Eero")
    tab_to("Start")
    amra.holds(7)
    rig(redis, code, ["red-skip blue-2 wild", "blue-3 blue-4"], draw="red-reverse yellow-1 yellow-2")
    amra.holds(3)
    amra.page.wait_for_timeout(400)
    keys.press("d")
    amra.holds(4)
    tab_to("Red Reverse, new, playable")
    amra.holds(3)
    expect(amra.card("red-skip")).to_be_focused()
    keys.press("ArrowRight")
    eero.do("chat", text="your go")
    amra.has_heard("Eero: your go")
    assert focused() == "Blue 2"
    keys.press("ArrowLeft")
    amra.page.wait_for_timeout(400)
    keys.press("Enter")
    expect(amra.card("wild")).to_have_attribute("data-fits", "yes")
    keys.press("u")
    tab_to("Wild, playable")
    tab_to("Blue")
    eero.until(lambda state: state["game"]["turn"] == 1)
    eero.do("play", card="blue-3")
    amra.has_heard("Eero plays Blue 3. Your turn. On the pile: Blue 3.")
    keys.press("c")
    amra.has_heard("Amra catches Eero")
    tab_to("Blue 2, playable")
    amra.sees("Play again")
    assert focused() == "Amra wins the round"
    tab_to("Play again")
    amra.holds(7)


def test_the_language_comes_from_the_browser_and_can_be_switched(dealt, person):
    amra, *_ = dealt(["red-1 blue-2", "red-2", "red-2 red-3", "red-1 " * 5], browser=person(locale="bs-BA"))
    labels = amra.page.locator(".seat .unseen").all_text_contents()
    assert labels == ["Guest 1: 1 karta.", "Guest 2: 2 karte.", "Guest 3: 5 karata."]
    amra.card("blue-2").click()
    amra.sees("Ta ne odgovara")
    amra.tap("Meni")
    amra.page.get_by_label("Jezik").select_option("fi")
    amra.sees("Valikko")
    amra.page.reload()
    amra.tap("Säännöt")
    amra.sees("Pääse ensimmäisenä eroon")
    assert "book." not in amra.page.get_by_role("dialog").inner_text()


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_language_has_the_plural_forms_that_the_browser_asks_for(person, language):
    forms = person().page.evaluate(
        "(code) => Array.from({ length: 1000 }, (_, count) => new Intl.PluralRules(code).select(count))",
        language,
    )
    counted = [message for message in LANGUAGES[language].values() if isinstance(message, dict)]
    assert {frozenset(message) for message in counted} == {frozenset([*forms, "other"])}


def weight(language):
    return len(site().files[f"languages/{language}.json"].gzipped)


@pytest.mark.parametrize("way", ["against bots", "as the host", "by a link"])
def test_a_first_visit_loads_at_most_80_kb_and_all_from_its_own_origin(person, server, record_property, way):
    language = max(LANGUAGES, key=weight)
    guest, requests = person(locale=language), []
    guest.page.on("requestfinished", lambda request: requests.append(request))
    words, host = LANGUAGES[language], create(server)
    eero = Client(server, host)
    guest.page.goto(host["url"] if way == "by a link" else server.url)
    if way == "against bots":
        guest.tap(words["home.bots"])
    else:
        guest.page.locator("[name=name]").fill("Amra")
        guest.page.keyboard.press("Enter")
        guest.page.locator(".lobby .qr").wait_for()
        if way == "by a link":
            eero.do("start")
        else:
            Client(server, join(server, guest.page.locator(".code b").inner_text()))
            guest.page.locator(".start .main").click()
    guest.holds(7)
    total = sum(max(0, request.sizes()["responseBodySize"]) for request in requests)  # below 0 if cached
    record_property("bytes", total)
    assert {request.url.split("/")[2] for request in requests} == {f"127.0.0.1:{server.port}"}
    assert 20_000 < total <= 80_000


def test_the_pages_own_sha256_is_right(person):
    guest, texts = person(), ["", "é" * 28, "a" * 55, "a" * 64, "0123456789abcdef" * 2]
    source = (ROOT / "static/base/sha256.js").read_text().replace("export ", "")
    hashes = guest.page.evaluate(f"(texts) => {{ {source}; return texts.map(sha256) }}", texts)
    assert hashes == [hashlib.sha256(text.encode()).hexdigest() for text in texts]
