"""Who can look in, and what is left of someone who wants to be gone."""

from playwright.sync_api import expect

from tests.client import Client, create, describe


def test_a_private_room_keeps_its_tv_and_shuts_out_whoever_was_removed(person, server):
    host, pest, tv, other_tv = person(), person(), person("desktop"), person("desktop")
    code = host.create(server.url)
    link = f"{server.url}/r/{code}"
    pest.join(link, "Eero")
    host.tap("Menu", "Other screens")
    invite = host.page.locator("a[href*='#screen=']")
    tv.page.goto(invite.get_attribute("href"))
    host.tap("Close")
    expect(host.page.get_by_role("img", name="1 is watching")).to_be_visible()

    host.remove("Eero", "Remove")
    pest.sees("The host has removed you")
    pest.tap("Open the room again")
    pest.sees("Ask to come in")
    expect(pest.button("Just watch")).to_have_count(0)
    pest.page.goto("about:blank")
    pest.page.goto(f"{link}#watch")
    pest.sees("This room is private")

    other_tv.page.goto(f"{link}/tv")
    host.tap("Menu", "Other screens")
    other_tv.page.get_by_label("Passcode for a TV").fill(host.page.locator(".pass").inner_text().lower())
    other_tv.tap("Show")
    host.tap("Close", "Add a bot", "Start")
    host.page.locator(".table").wait_for()  # a deal closes the menu
    host.tap("Menu", "Manage the room", "End this round", "End this round")
    tv.page.reload()
    for screen in (tv, other_tv):
        screen.sees("nobody wins it")
    host.open_details()
    host.tap("Replay")
    host.sees("The shuffle matches")
    with host.page.expect_download() as record:
        host.page.get_by_role("link", name="Download").click()
    assert '"seed"' in record.value.path().read_text()


def test_a_streamer_shows_the_code_nowhere(person, server):
    host = person("desktop", permissions=["clipboard-read", "clipboard-write"])
    code = host.create(server.url)
    expect(host.page.locator(".qr")).to_be_visible()
    host.tap("Menu", "Settings")
    host.page.get_by_label("Hide the code and the QR").check()
    host.tap("Close", "Copy link")
    assert host.page.evaluate("navigator.clipboard.readText()").endswith(code)
    assert host.page.locator(".link input").bounding_box()["width"] < 30
    host.page.reload()
    host.sees("Copy link")
    assert code not in host.page.locator("body").inner_text() + host.page.title()
    expect(host.page.locator(".qr")).to_have_count(0)
    host.screenshot("hidden-code")
    host.tap("Menu", "Leave", "Home")
    host.sees("Your rooms")
    assert code not in host.page.locator("body").inner_text()


def test_a_deleted_name_goes_from_every_page_at_once(dealt, person, server):
    host, guest = dealt(["blue-5", "red-1"], turn=1)
    guest.do("play", card="red-1")
    eero = person()
    eero.join(host.link, "Eerikki")
    eero.tap("Chat")
    eero.page.get_by_label("Message", exact=True).fill("a secret")
    eero.tap("Send", "Close")
    host.tap("Play again", "Chat")
    host.sees("a secret")
    eero.open_myself()
    eero.tap("Delete my name from the history", "Delete")
    eero.sees("Your name and your chat lines have been deleted.")
    expect(eero.page.get_by_label("Your name")).to_have_value("")
    host.sees("No messages yet.")
    host.tap("Close", "What happened")
    expect(host.page.locator("body")).not_to_contain_text("Eerikki")
    host.tap("Close")
    expect(host.page.get_by_role("button", name="Someone:")).to_be_visible()


def test_someone_who_was_removed_can_delete_their_name(person, server):
    seat, eero = create(server), person()
    host = Client(server, seat)
    eero.join(seat["url"], "Eerikki")
    host.do("start")
    host.do("kick", player="p2")
    eero.sees("The host has removed you")
    eero.page.reload()
    eero.unfold()
    eero.tap("Delete")
    eero.sees("Your name and your chat lines have been deleted.")
    assert "Eerikki" not in str(describe(server, seat["code"]))


def test_a_player_who_is_called_by_an_ellipsis_is_not_taken_for_a_forgotten_one(dealt):
    host, guest = dealt(["blue-5", "red-1"], names=["…"], turn=1)
    guest.do("play", card="red-1")
    host.sees("… wins the round")
    host.open_details()
    host.tap("Replay")
    expect(host.page.locator(".review .result > b")).to_have_text(["Amra", "…"])
    guest.write(id=guest.state["ack"] + 1, type="forget")
    expect(host.page.locator(".review .result > b")).to_have_text(["Amra", "Someone"])
    host.page.reload()
    host.sees("Someone wins the round")
    host.open_details()
    host.tap("Replay")
    expect(host.page.locator(".review .result > b")).to_have_text(["Amra", "Someone"])
