"""Each person has their own language, in its own direction, or else the browser's translator."""

import pytest
from playwright.sync_api import expect

from tests.browser.drivers.thumbs import FAULTS
from tests.browser.drivers.wording import stray_words
from tests.client import create, join
from tests.project.test_languages import LANGUAGES
from tests.rigging import rig

# As Chrome's does: each text goes into <font> elements, and the page's language changes.
TRANSLATE = """() => {
    document.documentElement.lang = 'sv';
    const walker = document.createTreeWalker(document.querySelector('#app'), NodeFilter.SHOW_TEXT);
    const texts = [];
    while (walker.nextNode()) texts.push(walker.currentNode);
    for (const text of texts.filter(({parentElement}) => parentElement.translate)) {
        if (text.parentElement.closest('font, option')) continue;
        const font = document.createElement('font');
        font.append(text.data.toUpperCase());
        text.replaceWith(font);
    } }"""
# The characters of an element, as they stand from left to right.
AS_DRAWN = """(element) => {
    const [walker, drawn] = [document.createTreeWalker(element, NodeFilter.SHOW_TEXT), []];
    while (walker.nextNode())
        for (const [index, character] of walker.currentNode.data.split('').entries()) {
            const range = new Range();
            range.setStart(walker.currentNode, index);
            range.setEnd(walker.currentNode, index + 1);
            const {left, width} = range.getBoundingClientRect();
            if (width && !/\\p{Cf}/u.test(character)) drawn.push([left, character]);
        }
    return drawn.sort(([a], [b]) => a - b).map(([, character]) => character).join('') }"""


def languages_fetched(who):
    fetched = set()
    who.page.on("request", lambda one: "/languages/" in one.url and fetched.add(one.url.split("/")[-1][:2]))
    return fetched


@pytest.mark.parametrize(
    ("asked", "found"),
    [
        ("pt-BR", "pt"),
        ("es-419", "es"),
        ("zh-Hant-TW", "zh"),
        ("hr", "bs"),
        ("sr-Latn-RS", "bs"),
        ("sv", "en"),
    ],
)
def test_a_browser_gets_the_nearest_language_and_fetches_no_other(person, server, asked, found):
    guest = person(locale=asked)
    fetched = languages_fetched(guest)
    guest.page.goto(server.url)
    expect(guest.page.locator("[name=language]")).to_have_value(found)
    assert (fetched, guest.page.locator("html").get_attribute("lang")) == ({found}, found)


def test_the_join_screen_has_the_picker_and_the_choice_is_the_only_language_fetched(person, server):
    guest = person()
    guest.page.goto(create(server)["url"])
    guest.page.get_by_label("Your name").fill("Eero")
    expect(guest.page.locator("option[lang=fi]")).to_have_text("Suomi")
    guest.page.get_by_label("Language").select_option("fi")
    guest.sees("Huone")
    expect(guest.page.locator("[name=name]")).to_have_value("Eero")
    fetched = languages_fetched(guest)
    guest.page.reload()
    guest.sees("Huone")
    assert fetched == {"fi"}


@pytest.mark.parametrize(
    ("language", "listed", "points"),
    [
        ("en", "Eero and Iris", "1,250"),
        ("bs", "Eero i Iris", "1.250"),
        ("fi", "Eero ja Iris", "1 250"),
    ],
)
def test_lists_and_numbers_are_the_languages_own(person, server, redis, language, listed, points):
    seat = create(server, seats=6, teams=2)
    for name in ("B", "Eero", "D", "Iris", "F"):
        join(server, seat["code"], name)
    amra = person(locale=language)
    amra.resume(server, seat)
    amra.page.locator(".start .main").click()
    amra.holds(7)
    rig(redis, seat["code"], ["red-1", "wild " * 23, "red-2", "wild", "red-2", "wild"])
    amra.holds(1)
    amra.play("red-1")
    expect(amra.page.locator(".verdict h1")).to_contain_text(listed)
    expect(amra.page.locator(".verdict p")).to_contain_text(points)


def test_bosnian_months_are_not_croatian(person, server):
    guest = person(locale="bs")
    guest.page.goto(f"{server.url}/#day=2026-12-02")
    guest.sees("decembar")


def test_a_round_at_one_table_in_arabic_japanese_and_hindi_has_no_english(person, server, redis):
    languages = ["ar", "ja", "hi"]
    people, host = [person("old", locale=language) for language in languages], create(server)
    code, names = host["code"], ["Amra", "Eero", "Iris"]

    def check(name):
        for who, language in zip(people, languages, strict=True):
            who.screenshot(f"{name}-{language}")
            assert stray_words(who, LANGUAGES[language], [*names, code]) == [], (name, language)
            assert [fault for fault in who.page.evaluate(FAULTS) if "cut off" in fault] == [], (
                name,
                language,
            )

    people[0].resume(server, host)
    for who, language, name in zip(people[1:], languages[1:], names[1:], strict=False):
        who.page.goto(host["url"])
        who.page.locator("[name=name]").fill(name)
        who.tap(LANGUAGES[language]["join.join"])
        who.page.locator(".lobby").wait_for()
    check("mixed-lobby")
    people[0].page.locator(".start .main").click()
    people[0].holds(7)
    rig(redis, code, ["red-1 red-2", *["red-3 blue-4 wild"] * len(people[1:])])
    people[0].holds(2)
    people[0].play("red-1")
    for who in people[1:]:
        who.play("red-3")
    check("mixed-table")
    people[0].play("red-2")
    for who in people:
        who.page.locator(".verdict").wait_for()
    check("mixed-scores")


def test_a_translators_work_stays_until_the_text_changes_and_names_are_left_alone(dealt):
    amra, eero = dealt(["red-1 red-2", "red-3 red-4 red-5"], names=["Eero"], turn=1)
    amra.page.evaluate(TRANSLATE)
    eero.do("chat", text="hello")
    expect(amra.page.locator(".speech, .said")).to_contain_text("hello")
    expect(amra.page.locator(".status h1")).to_have_text("Eero IS PLAYING")
    expect(amra.page.locator(".actions button")).to_have_text(["CATCH", "DRAW", "UNO!"])
    eero.do("play", card="red-3")
    expect(amra.page.locator(".status h1")).to_have_text("Your turn")
    expect(amra.page.locator(".catch")).to_have_text("CATCH")
    amra.page.evaluate(TRANSLATE)
    expect(amra.page.locator(".status p")).to_have_text("Eero PLAYS RED 3.")
    amra.tap("Rules")
    amra.sees("Be the first")  # its words load only now


def test_from_right_to_left_the_direction_of_play_and_the_signs_stay(dealt):
    hands = ["red-draw2 red-1 blue-2", "red-3", "red-draw2 red-4 red-5"]
    amra, _, last = dealt(hands, {"stacking": "any"}, ["Eero", "محمد"], turn=2)

    def from_the_left(selector, name):
        script = (
            "(all, name) => all.sort((a, b) => a.getBoundingClientRect().x - b.getBoundingClientRect().x)"
        )
        return amra.page.locator(selector).evaluate_all(
            f"{script}.map((one) => one.getAttribute(name))", name
        )

    assert amra.page.locator(".status h1").evaluate(AS_DRAWN) == "دمحم is playing"
    amra.page.evaluate("document.dir = 'rtl'")
    last.do("play", card="red-draw2")
    assert amra.page.locator(".penalty").evaluate(AS_DRAWN) == "+2"
    assert from_the_left(".seat", "data-seat") == ["1", "2"]
    assert from_the_left(".held", "data-card") == ["red-1", "red-draw2", "blue-2"]
    assert from_the_left(".action", "class") == ["action uno", "action rest", "action catch"]
    amra.screenshot("right-to-left")
    amra.tap("Menu", "Manage the room", "End this round", "End this round", "Room")
    assert amra.page.locator(".lobby h2 small").evaluate(AS_DRAWN) == "3 / 10"


def test_from_right_to_left_a_sums_equals_sign_stands_beside_its_cards(dealt):
    amra, _ = dealt(["red-1", "red-3 blue-9"])
    amra.page.evaluate("document.dir = 'rtl'")
    amra.play("red-1")
    amra.open_details()
    assert amra.page.locator(".left > b").evaluate(AS_DRAWN).replace(" ", "") == "12="


def test_japanese_breaks_between_words(person, server):
    guest = person("old", locale="ja")
    guest.page.goto(server.url)
    guest.sees("ふつうのボット")
    most_lines = """(element, word) => {
        const range = new Range();
        const text = [...element.childNodes].find((node) => node.data?.includes(word));
        range.setStart(text, text.data.indexOf(word));
        range.setEnd(text, text.data.indexOf(word) + word.length);
        return Math.max(...[4, 5, 6, 7, 8, 9, 10].map((ems) => {
            Object.assign(element.style, {display: 'block', flex: 'none', width: `${ems}em`});
            return range.getClientRects().length })) }"""
    assert guest.page.get_by_text("ふつうのボット").first.evaluate(most_lines, "ボット") == 1


def test_the_language_comes_from_the_browser_and_can_be_switched(dealt, person):
    amra, *_ = dealt(["red-1 blue-2", "red-2", "red-2 red-3", "red-1 " * 5], browser=person(locale="bs-BA"))
    labels = amra.page.locator(".seat .unseen").all_text_contents()
    assert labels == ["Guest 1: 1 karta.", "Guest 2: 2 karte.", "Guest 3: 5 karata."]
    amra.card("blue-2").click()
    amra.sees("Ta ne odgovara")
    amra.tap("Meni", LANGUAGES["bs"]["menu.settings"])
    amra.page.get_by_label("Jezik").select_option("fi")
    amra.sees(LANGUAGES["fi"]["menu.settings"])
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


@pytest.fixture
def awaiting_finnish(person, server):
    """A home page on which Finnish has been chosen, and its request, which is held back."""
    amra, held = person(), []
    amra.page.goto(server.url)
    amra.page.route("**/languages/fi.json", lambda route: held.append(route))
    with amra.page.expect_request("**/fi.json"):
        amra.page.get_by_label("Language").select_option("fi")
    return amra, held


def test_a_part_that_is_opened_while_the_language_changes_has_its_words(awaiting_finnish):
    amra, held = awaiting_finnish
    with amra.page.expect_response("**/partySetup.css"):
        amra.tap("Throw a party")
    held[0].continue_()
    amra.sees(LANGUAGES["fi"]["party.create"])


def test_the_later_of_two_quick_choices_of_a_language_holds(awaiting_finnish):
    amra, held = awaiting_finnish
    amra.page.get_by_label("Language").select_option("de")
    amra.page.wait_for_timeout(300)  # in which the second would overtake the first
    with amra.page.expect_request_finished(lambda request: request.url.endswith("fi.json")):
        held[0].continue_()
    amra.page.wait_for_timeout(300)
    expect(amra.page.locator("html")).to_have_attribute("lang", "de")


def test_changing_language_offline_keeps_the_page(person, server):
    amra = person()
    amra.page.goto(server.url)
    amra.sees("Make a room")
    amra.context.set_offline(True)
    amra.page.get_by_label("Language").select_option("fi")
    amra.sees("cannot be reached")
    expect(amra.page.get_by_label("Language")).to_have_value("en")
    amra.expects_failed_requests()
