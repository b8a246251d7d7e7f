"""Whatever comes in, the answer is a refusal: never a 500, a traceback or a dropped socket."""

import json
from contextlib import suppress
from urllib.parse import quote

from hypothesis import given, settings
from hypothesis import strategies as st

from app.cli.narration import narrate
from engine import BadRecord, Rules, outcome, read_records, replay
from tests.client import Client, create, http, start
from tests.engine.test_cases import CASES

COMMANDS = """play draw pass color uno catch challenge back ping hello
    start rules add_bot kick lock hand_over chat react rename pause resume step_away ready sit_out end_round
    new_match seat_order make_host stand_in set_player set_room stop_countdown vouch hold skip_round"""
FIELDS = [
    "card",
    "color",
    "target",
    "uno",
    "rules",
    "level",
    "player",
    "to",
    "locked",
    "text",
    "reaction",
    "token",
    *("more", "name", "avatar", "ready", "sitting_out", "players", "head_start", "relaxed"),
    *("title", "keep", "pace", "knock", "allow", "held"),
]

words = st.sampled_from(
    ["red", "wild", "red-7", "p1", "p3", "flip", "all", "easy", "love", "dark", "\ud800", "a/b"]
)
scalars = (
    st.none()
    | st.booleans()
    | st.integers(-2, 12)
    | st.integers()
    | st.floats()
    | st.text(max_size=40)
    | words
)
keys = st.sampled_from([*Rules.__dataclass_fields__, "name"]) | st.text(max_size=5)
values = st.recursive(
    scalars,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(keys, inner, max_size=3),
    max_leaves=5,
)


def test_frames(server):
    clients = start(server, server, turn_seconds=0)
    clients.append(Client(server, create(server)))

    @settings(max_examples=1500)
    @given(
        st.sampled_from(range(3)),
        st.sampled_from(COMMANDS.split()),
        st.dictionaries(st.sampled_from([*FIELDS, "type"]), values, max_size=4) | st.binary() | st.text(),
    )
    def any_frame_is_answered(index, kind, fields):
        client = clients[index]
        if isinstance(fields, dict):
            client.write(**{"id": client.until()["ack"] + 1, "type": kind, **fields})
        else:
            client.socket.send(fields)
        client.write(id=-1, type="mark")
        while client.refusal()["id"] != -1:
            pass

    any_frame_is_answered()
    assert "Traceback" not in server.log()


def test_requests(server):
    seat = create(server)

    @settings(max_examples=600)
    @given(
        st.sampled_from(["GET", "POST", "POST", "HEAD", "PUT"]),
        st.sampled_from(
            ["/api/rooms", "/r/{}", "/static/{1}/{1}"]
            + [
                f"/api/rooms/{{0}}{end}"
                for end in (
                    "",
                    "/players",
                    "/transfers",
                    "/claims",
                    "/invitation",
                    *("/knocks", "/history?before={1}", "/journal", "/hint", "/rounds/{1}/advice"),
                    "/rounds/{1}",
                    "/rounds/{1}/steps",
                )
            ]
        ),
        st.just(seat["code"]) | st.text(max_size=8),
        st.text(max_size=8) | st.integers().map(str),
        st.dictionaries(st.sampled_from(["name", "rules", "player", "key"]), values).map(json.dumps)
        | st.binary(),
        st.text(st.characters(min_codepoint=33, max_codepoint=255, exclude_characters="\x7f"), min_size=1),
    )
    def any_request_is_answered(method, route, code, word, body, header):
        path = route.format(quote(code, safe=""), quote(word, safe=""))
        headers = dict.fromkeys(("host", "authorization", "accept-encoding"), header.encode("latin-1"))
        answer = http.request(method, server.url + path, content=body, headers=headers)
        assert answer.status_code < 500
        if answer.status_code >= 400 and method != "HEAD":
            assert set(answer.json()) == {"code", "message"}

    any_request_is_answered()
    assert "Traceback" not in server.log()


def test_text_that_is_not_utf_8_closes_the_socket_quietly(server):
    client = Client(server, create(server))
    client.socket.send(b"\xff\xfe", text=True)
    assert (client.close_code(), "Traceback" in server.log()) == (1007, False)


SHORT_CASES = [case for case in CASES.values() if len(case["moves"]) < 40]


@st.composite
def damaged_records(draw):
    record = json.loads(json.dumps(draw(st.sampled_from(SHORT_CASES))))
    del record["expect"]
    parent, key = record, draw(st.sampled_from(sorted(record)))
    while isinstance(inner := parent[key], dict | list) and inner and draw(st.integers(0, 3)):
        parent, key = (
            inner,
            draw(st.sampled_from(sorted(inner) if isinstance(inner, dict) else range(len(inner)))),
        )
    parent[key] = draw(values)
    return json.dumps(record)


@settings(max_examples=1500)
@given(damaged_records() | st.text())
def test_records(text):
    with suppress(BadRecord):
        for record in read_records(text):
            assert outcome(record)["phase"] in ("play", "drawn", "more", "color", "over")
            assert "".join(narrate(record, list(replay(record)))).encode()
