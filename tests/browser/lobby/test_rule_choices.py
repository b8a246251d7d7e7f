"""Choosing the rules, and reading them."""

from playwright.sync_api import expect

from tests.client import Client, create, describe, join


def test_presets_stay_as_many_and_keep_or_name_what_was_chosen(thumb):
    seat = create(thumb.server, hand_size=10)
    thumb.enter(seat, presets={"Partners": {"deck": "flip"}})
    thumb.tap(".ready-made summary")
    thumb.press("Mayhem")
    thumb.sees("Stack any draw cards", ".choice[aria-pressed=true]")
    thumb.press("Partners")
    thumb.sees("Two teams", ".choice[aria-pressed=true]")
    thumb.press("Quick")
    thumb.sees("The preset changed what you had chosen", ".notice")
    assert thumb.texts(".choice")[6:] == ["Partners (mine)Flip"]
    host = Client(thumb.server, {"code": seat["code"]})
    host.until(lambda state: state["room"]["rules"]["hand_size"] == 4)


def chips(who):
    return who.page.locator("main .chips li")


def test_presets_a_clash_and_a_change_of_deck_keep_what_the_host_chose(person, server):
    amra, eero = person(), person()
    code = amra.create(server.url)
    eero.join(f"{server.url}/r/{code}", "Eero")
    amra.open_presets()
    amra.tap("Partners")
    amra.sees("Teams must be equal")
    amra.tap("Standard")
    amra.unfold()
    amra.page.locator("[name=challenge]").check()
    amra.page.locator("[name=target_score]").select_option("300")
    amra.page.get_by_role("radio", name="Flip").check()
    expect(chips(eero)).to_have_text(["Challenge", "Play to: 300 points"])
    amra.page.get_by_role("radio", name="Knockout").click()
    amra.sees("The Knockout deck has no challenge")
    amra.screenshot("clash")
    amra.tap("Set Challenge to Off")
    expect(eero.page.get_by_role("radio", name="Knockout")).to_be_checked()
    expect(chips(eero)).to_have_text(["Play to: 300 points"])
    amra.page.get_by_label("Save these rules as").fill("Grandma's")
    amra.tap("Save", "Standard")
    expect(chips(eero)).to_have_count(0)
    amra.tap("Grandma's")
    expect(eero.page.get_by_role("radio", name="Knockout")).to_be_checked()
    expect(chips(eero)).to_have_text(["Play to: 300 points"])


def test_the_rules_sheet_explains_this_game_and_no_other(person, server):
    amra = person()
    code = amra.create(server.url)
    amra.open_presets()
    amra.tap("Little ones", "Rules")
    amra.sees("Nobody has to call")
    text = amra.page.get_by_role("dialog").inner_text()
    assert ("dealt 5 cards" in text, "caught" in text, "book." in text, "stand-in" in text) == (
        True,
        False,
        False,
        False,
    )
    join(server, code)
    amra.tap("Close", "Start")
    amra.holds(5)
    assert (amra.button("UNO!").count(), describe(server, code)["rules"]["catch_cards"]) == (0, 0)
