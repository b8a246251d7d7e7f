"""Whole evenings, and the same table weeks later."""

import csv
import io
from collections import Counter
from datetime import date, timedelta

from playwright.sync_api import expect

from bench.processes import lastcard, wait_until
from engine import outcome, parse_record
from tests.client import PATIENCE, Client, create, describe, http, make_moves
from tests.rigging import rig_sqlite

WEEK = 7 * 86_400
A_MONTH_LATER = """
import sys, time
now, now_ns, month = time.time, time.time_ns, 31 * 86_400
time.time, time.time_ns = lambda: now() + month, lambda: now_ns() + month * 10**9
from app.cli import main
sys.exit(main())
"""


def play_round_out(server, code, people):
    """Whoever is on turn makes a real move, so that the round's record replays."""
    seats = [
        {"code": code, "token": one.page.evaluate(f"JSON.parse(localStorage.lastcard).tokens['{code}']")}
        for one in people
    ]
    clients = [Client(server, seat) for seat in seats]
    make_moves(clients, 5000)
    for one, client in zip(people, clients, strict=True):
        client.socket.close()
        one.tap("Play here")
        expect(one.page.locator(".verdict")).to_be_visible()


def sees_hall_of_fame(who, season, wins):
    who.tap(season)

    def shown():
        rows = who.page.locator(".fame tbody tr").evaluate_all(
            "(rows) => rows.map((row) => [...row.children].map((cell) => cell.textContent))"
        )
        return {name: int(rounds_won) for name, _, rounds_won, *_ in rows}

    wait_until(lambda: shown() == wins, f"{season} to show {wins}", PATIENCE)


def recount(server, code, numbers):
    won = Counter()
    for number in numbers:
        record = http.get(f"{server.url}/api/rooms/{code}/rounds/{number}").json()
        if not record.get("abandoned"):
            won.update(dict.fromkeys(record["players"], 0))
            won[record["players"][outcome(parse_record(record))["winner"]]] += 1
    return dict(won)


def test_three_evenings_a_week_apart(person, launch, tmp_path):
    (tmp_path / "jump").write_text("0")
    server = launch(lastcard(tmp_path, entry=("-m", "tests.live.jumping_clock")))
    amra, eero, zoe, ivo, jon = (person() for _ in range(5))

    def a_week_passes(*people):
        for one in people:
            one.page.goto("about:blank")
        server.stop()
        (tmp_path / "jump").write_text(str(int((tmp_path / "jump").read_text()) + WEEK))
        server.start()

    seat = create(server, hand_size=5, seats=3, target_score=500, turn_seconds=0)
    code, link = seat["code"], seat["url"]
    amra.resume(server, seat)
    eero.join(link, "Eero")
    zoe.join(link, "Zoë")
    amra.tap("Start")
    amra.holds(5)
    play_round_out(server, code, [amra, eero, zoe])
    amra.open_details()
    amra.page.get_by_label("Keep this room").click()
    amra.page.get_by_label("The room's name").fill("Club")
    amra.tap("Keep it", "Menu", "Manage the room")
    amra.page.get_by_label("Next evening").fill(f"{date.today() + timedelta(7)}T19:30")
    amra.page.locator(".evening-form").get_by_role("button", name="Save").click()
    eero.sees("Next evening:")
    a_week_passes(amra, eero, zoe)  # in mid-game

    ivo.page.goto(link)
    ivo.sees("7:30 PM")
    expect(ivo.page.get_by_text("0 players")).to_have_count(0)
    with ivo.page.expect_download() as entry:
        ivo.page.get_by_role("link", name="Add to calendar").click()
    assert "SUMMARY:Lastcard: Club" in entry.value.path().read_text()
    ivo.join(link, "Ivo")
    ivo.sees("You did not finish last time")
    eero.page.goto(link)
    ivo.sees("Eero")
    ivo.screenshot("leftover")
    assert ivo.violations() == []
    expect(ivo.page.get_by_text("Amra")).to_have_count(0)
    eero.tap("Carry on")
    eero.sees("Game 1, round 2")
    play_round_out(server, code, [eero, ivo])
    host = next(one for one in (eero, ivo) if one.page.get_by_role("button", name="Next round").count())
    host.tap("Menu", "Manage the room")
    host.sees("Start again from 0")
    expect(host.button("Delete the room")).to_have_count(0)
    host.tap("Close", "Next round")
    ivo.holds(5)
    a_week_passes(eero, ivo)  # in mid-round

    jon.join(link, "Jon")
    zoe.page.goto(link)
    jon.sees("Zoë")
    jon.sees("stand-ins finish the round")
    assert describe(server, code)["round"] == 3
    host = jon if describe(server, code)["host"] == "p5" else zoe
    host.tap("Start again from 0")
    zoe.sees("Game 2, round 1")
    play_round_out(server, code, [zoe, jon])

    zoe.open_details()
    zoe.tap("Score sheet")
    sees_hall_of_fame(zoe, "Tonight", recount(server, code, [4]))
    sees_hall_of_fame(zoe, "All time", recount(server, code, [1, 2, 3, 4]))
    first_game = zoe.page.get_by_role("group", name="Game 1")
    expect(first_game.locator("thead th").nth(1)).to_have_text("Zoë")
    expect(first_game.locator("tbody tr").nth(1).get_by_role("img", name="did not play")).to_have_count(2)
    expect(zoe.page.locator(".score-sheet > p")).to_have_text(
        ["First to 500 wins the game.", "This game was not finished."]
    )
    zoe.screenshot("score-sheet-club")
    assert zoe.violations() == []
    with zoe.page.expect_download() as sheet:
        zoe.page.get_by_role("link", name="Download as a spreadsheet").click()
    rows = csv.DictReader(io.StringIO(sheet.value.path().read_text("utf-8-sig")))
    assert {row["name"] for row in rows} == {"Amra", "Eero", "Zoë", "Ivo", "Jon"}


def names_in_order(who):
    return who.page.locator(".players .who b")


def test_an_evening_of_two_games_and_the_table_a_month_later(person, launch, tmp_path):
    server = launch(lastcard(tmp_path))
    amra, eero, zoe = people = person("desktop"), person(), person("small")
    code = amra.create(server.url)
    link = f"{server.url}/r/{code}"
    eero.join(link, "Eeor")
    zoe.join(link, "Zoë")

    def wins(winner, others="wild"):
        """The seats are Amra, Zoë and Eero, less whoever sits out."""
        winner.page.locator(".held").first.wait_for()
        seats = [one["name"] for one in describe(server, code)["players"] if one["seat"] is not None]
        seat = seats.index({amra: "Amra", eero: "Eero", zoe: "Zoë"}[winner])
        rig_sqlite(
            tmp_path, code, ["red-1" if one == seat else others for one in range(len(seats))], turn=seat
        )
        winner.page.reload()
        winner.holds(1)
        winner.play("red-1")

    eero.open_player("Eeor")
    eero.tap("Whale")
    eero.page.get_by_label("Your name").fill("Eero")
    eero.tap("Save")
    amra.sees("Eero")
    amra.open_player("Zoë")
    amra.tap("One seat earlier")
    expect(names_in_order(eero)).to_have_text(["Amra", "Zoë", "Eero"])
    amra.tap("Help for a child")
    amra.page.get_by_label("Head start").select_option("2")
    amra.page.get_by_label("Relaxed").check()
    amra.tap("Close")
    eero.sees("relaxed · head start of 2")
    amra.unfold()
    amra.page.locator("[name=target_score]").select_option("200")
    amra.tap("Start")
    zoe.holds(5)

    eero.pause()
    amra.sees("Eero paused the round")
    zoe.tap("Resume", "Chat")
    zoe.page.get_by_label("Message", exact=True).fill("see you next month")
    zoe.tap("Send", "Close")
    amra.tap("Menu", "Take a break", "Back in a minute")
    eero.sees("Amra")
    amra.tap("I'm back")
    expect(amra.button("I'm back")).to_have_count(0)
    wins(amra)
    eero.sees("Amra wins the round")
    expect(eero.page.locator(".podium")).to_have_count(0)

    # The host has walked off. Two of three are ready, while one reads the replay.
    zoe.tap("Ready")
    zoe.open_details()
    zoe.tap("Replay")
    eero.tap("Ready")
    amra.sees("Dealing in")
    eero.sees("Game 1, round 2")
    zoe.sees("Seed")
    zoe.tap("Back to the round")
    wins(amra)
    zoe.sees("Amra wins the game")
    expect(zoe.page.locator(".podium [data-place='1']")).to_contain_text("Amra")

    amra.tap("Play again")
    amra.page.locator(".table").wait_for()  # a deal closes the menu
    amra.tap("Menu", "Manage the room", "End this round", "End this round")
    eero.sees("nobody wins it")
    zoe.tap("Menu", "Take a break")
    zoe.page.get_by_label("Sit out").check()
    zoe.tap("Close")
    amra.tap("Next round")
    eero.sees("Game 2, round 2")
    wins(eero, "wild wild wild wild")
    amra.sees("Eero wins the game")
    amra.open_details()
    amra.page.get_by_label("Keep this room").click()
    amra.page.get_by_label("The room's name").fill("Sunday cards")
    amra.tap("Keep it")
    for one in people:
        one.sees("Sunday cards")
        one.page.wait_for_timeout(200)
        one.page.goto("about:blank")

    server.stop()
    server.command = [server.command[0], "-c", A_MONTH_LATER, *server.command[3:]]
    server.start()

    amra.page.goto(server.url)
    amra.page.evaluate("localStorage.clear()")  # as Safari does after a week
    amra.page.reload()
    amra.page.get_by_role("button", name="Sunday cards").click()
    amra.open_details()
    amra.tap("Score sheet")
    for text in ("Won by Eero.", "Won by Amra.", "Hall of fame"):
        amra.sees(text)
    amra.page.get_by_role("group", name="Game 1").get_by_role("button", name="Replay round 1").click()
    amra.sees("The shuffle matches")
    amra.page.go_back()
    amra.tap("Chat")
    amra.sees("see you next month")
    amra.tap("Close")

    new_phone = person()
    new_phone.page.goto(link)
    new_phone.tap("That's me: Eero")
    amra.sees(f"It shows the number {new_phone.page.locator('.knock-number').inner_text()}")
    amra.tap("Yes, it is")
    new_phone.sees("You win the game")
    amra.tap("Play again")
    new_phone.holds(7)
    new_phone.sees("Game 3, round 1")
    players = {
        one["name"]: (one["wins"], one["seat"], one["avatar"]) for one in describe(server, code)["players"]
    }
    assert players == {"Amra": (1, 0, "fox"), "Zoë": (0, None, "cat"), "Eero": (1, 1, "whale")}

    amra.tap("Menu", "Manage the room", "Delete the room", "Delete the room")
    new_phone.sees("The host has deleted this room")
    assert describe(server, code)["code"] == "no_such_room"
