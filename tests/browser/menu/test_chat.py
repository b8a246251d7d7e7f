"""The chat and the log."""

from playwright.sync_api import expect

from bench.rigging import stored_room


def test_the_log_and_the_chat_survive_a_reload_and_a_deal_leaves_a_message_half_typed(dealt, person):
    amra, guest = dealt(["red-1", "red-2"])
    guest.do("chat", text="hello")
    amra.page.reload()
    amra.tap("What happened")
    amra.sees("The cards are dealt")
    amra.tap("Close")
    amra.play("red-1")
    amra.sees("Play again")
    amra.tap("Chat")
    amra.sees("hello")
    amra.page.get_by_label("Message", exact=True).fill("wait for")
    guest.do("ready", ready=True)
    amra.holds(7)
    expect(amra.page.get_by_label("Message", exact=True)).to_have_value("wait for")


def test_chat_and_reactions_stay_text_and_can_be_muted(dealt):
    amra, guest = dealt(["red-1", "red-3 red-4 red-5"], turn=1)
    guest.do("chat", text="<img src=x onerror=alert(1)>")
    amra.tap("Chat")
    amra.sees("<img src=x onerror=alert(1)>")
    amra.page.get_by_label("Message", exact=True).fill("hei")
    amra.tap("Send", "Love")
    guest.until(lambda state: any(event.get("text") == "love" for event in state["events"]))
    assert "hei" in [event.get("text") for event in guest.events()]
    amra.tap("Chat")
    amra.page.get_by_label("Mute chat").check()
    guest.do("chat", text="unheard")
    guest.do("play", card="red-3")
    amra.sees("Your turn")
    expect(amra.page.get_by_text("unheard")).to_have_count(0)


def test_typing_just_after_opening_the_chat_fires_no_shortcut_and_a_reaction_keeps_it(dealt, redis):
    amra, _ = dealt(["red-1 red-2", "red-3"])
    amra.tap("Chat")
    amra.page.keyboard.type("good luck dude")
    amra.tap("Love", "Close", "Chat")
    expect(amra.page.get_by_label("Message", exact=True)).to_have_value("good luck dude")
    assert stored_room(redis, amra.code).moves == 0


def test_a_muted_player_sees_their_own_lines_and_that_they_are_muted(dealt):
    amra, _ = dealt(["red-1", "red-2"])
    amra.tap("Chat")
    amra.page.get_by_label("Mute chat").check()
    amra.page.get_by_label("Message", exact=True).fill("🩷")
    amra.tap("Send")
    expect(amra.page.locator(".lines li")).to_have_text("Amra 🩷")
    amra.tap("Close")
    expect(amra.button("Chat (muted)")).to_be_visible()


def test_what_is_typed_while_the_chat_loads_is_kept_and_makes_no_move(dealt, person):
    amra, waiting = person(service_workers="block"), []
    amra.page.route("**/chat.js", lambda route: waiting.append(route))
    dealt(["blue-1 blue-2", "red-2"], browser=amra)
    with amra.page.expect_request("**/chat.js"):
        amra.tap("Chat")
    amra.page.keyboard.type("add")
    waiting[0].continue_()
    expect(amra.page.get_by_label("Message", exact=True)).to_have_value("add")
    amra.page.keyboard.type("ed")
    expect(amra.page.get_by_label("Message", exact=True)).to_have_value("added")
    amra.holds(2)
