"""Seasons, the history as a file, and the next evening."""

import csv
import io
import json
from itertools import product

from app.store.redis.store import room_key
from tests.client import describe, http, make_moves, sit, start

DAY = 86_400_000


def get(server, client, path):
    return http.get(f"{server.url}/api/rooms/{client.code}/{path}")


def test_each_season_counts_its_own_rounds(server, redis):
    host, _ = clients = sit(server, server, hand_size=3)
    for _ in range(3):
        host.do("start")
        make_moves(clients, 5000)
    for number, days_ago in ((1, 400), (2, 0.3)):
        result = json.loads(redis.client.hget(room_key(host.code), f"note:round:{number}"))
        result["at"] -= round(days_ago * DAY)
        redis.client.hset(room_key(host.code), f"note:round:{number}", json.dumps(result))
    # In one of these time zones, the last seven hours were all in the same year.
    years = [f"year&utc_offset={offset}" for offset in (-720, 720)]
    counted = []
    for season in ("tonight", "all", *years):
        people = get(server, host, f"fame?season={season}").json()["people"]
        assert {sum(person["wins"] for person in people)} == {person["feats"]["rounds"] for person in people}
        counted.append(people[0]["feats"]["rounds"])
    assert (*counted[:2], max(counted[2:])) == (1, 3, 2)


def test_the_history_is_a_spreadsheet_in_which_no_name_is_a_formula(server):
    host, guest = clients = start(server, server, hand_size=3)
    host.do("rename", name='=HYPERLINK("x"), Šejla')
    guest.do("rename", name="-2+3")
    make_moves(clients, 5000)
    answer = get(server, host, "history.csv")
    rows = [*csv.DictReader(io.StringIO(answer.content.decode("utf-8-sig")))]
    assert {row["name"] for row in rows} == {'\'=HYPERLINK("x"), Šejla', "'-2+3"}
    shown = host.state["room"]["match"]["standings"]
    assert [(row["player"], int(row["game_place"]), int(row["total"])) for row in rows] == [
        tuple(one.values()) for one in shown
    ]
    assert answer.content.startswith(b"\xef\xbb\xbf")


def cells(answer, separator):
    return [*csv.reader(io.StringIO(answer.content.decode("utf-8-sig")), delimiter=separator)]


def test_the_history_comes_with_either_separator_and_no_spreadsheet_finds_a_formula(server):
    host, guest = clients = start(server, server, hand_size=3)
    host.do("rename", name='a,=1+1,"@x')
    guest.do("rename", name="=b;=2+2")
    make_moves(clients, 5000)
    commas, semicolons = (get(server, host, f"history.csv?separator={one}") for one in ("comma", "semicolon"))
    assert commas.content == get(server, host, "history.csv").content
    without_marks = [
        [[cell.replace("'", "") for cell in row] for row in rows]
        for rows in (cells(commas, ","), cells(semicolons, ";"))
    ]
    assert without_marks[0] == without_marks[1]
    for answer, separator in product((commas, semicolons), ",;"):
        found = [cell for row in cells(answer, separator) for cell in row]
        assert [cell for cell in found if cell.lstrip('"').startswith(("=", "@"))] == []
    assert get(server, host, "history.csv?separator=tab").json()["code"] == "bad_request"


def test_the_next_evening_is_shown_by_the_link_and_as_a_calendar_entry(server):
    host, _ = clients = start(server, server, hand_size=3)
    make_moves(clients, 5000)
    assert host.send("set_room", next_evening=1924970400000) == "not_kept"
    host.do("set_room", keep=True, title="Cards, tea; more", next_evening=1924970400000)
    assert describe(server, host.code)["next_evening"] == 1924970400000
    lines = get(server, host, "evening.ics").text.split("\r\n")
    assert {"DTSTART:20301231T180000Z", r"SUMMARY:Lastcard: Cards\, tea\; more"} <= {*lines}
    host.do("set_room", next_evening=1924970400000 + DAY)
    moved = get(server, host, "evening.ics").text.split("\r\n")
    [uid] = (line for line in lines if line.startswith("UID:"))
    assert "SEQUENCE:0" in lines
    assert {uid, "SEQUENCE:1", "DTSTART:20310101T180000Z"} <= {*moved}
    host.do("set_room", next_evening=0)
    assert get(server, host, "evening.ics").status_code == 404
