"""What is kept beside a room, and how it reads: the history, the hall of fame and the chat."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any

import msgspec
from msgspec.structs import asdict, replace
from typing_extensions import TypedDict

from app.room import seating
from app.room.matches import HISTORY_ROUNDS
from app.room.state import Avatar, Feats, Player, Result, Room, RoomEvent, running_game, tell, update
from app.room.text import clean_chat

CHAT_LINES = 50
PAGE_ROUNDS = 100


class RoundEntry(TypedDict):
    number: int
    scores: dict[str, int]
    gains: dict[str, int]
    places: Sequence[str]
    winners: Sequence[str]
    points: int
    at: int
    round: int  # counted within its match
    has_replay: bool


class MatchEntry(TypedDict):
    number: int
    winners: Sequence[str]
    scoring: str
    target: int
    rounds: list[RoundEntry]


class Person(TypedDict):
    id: str
    name: str
    avatar: Avatar
    bot: bool
    wins: int
    feats: dict[str, int]


class History(TypedDict):
    matches: list[MatchEntry]
    people: list[Person]
    next: int | None  # the `before` of the next page


def page_of(room: Room, before: int | None) -> range:
    """The numbers of the rounds on a page, newest first."""
    finished = room.round - bool(running_game(room))
    newest = finished if before is None else min(finished, before - 1)
    return range(newest, max(_oldest(room), newest - PAGE_ROUNDS + 1) - 1, -1)


def _oldest(room: Room) -> int:
    return max(room.round - HISTORY_ROUNDS + 1, room.inherited.number if room.inherited else 1)


def history_of(room: Room, page: range, notes: Sequence[bytes | None]) -> History:
    results = [msgspec.json.decode(note, type=Result) for note in notes if note]
    if room.inherited and room.inherited.number in page:
        results.append(room.inherited)
    matches: list[MatchEntry] = []
    for number, group in groupby(results, lambda result: result.match.number):
        rounds = [*group][::-1]
        last = rounds[-1].match
        entries = [_round_entry(room, result) for result in rounds]
        matches.append(
            {
                "number": number,
                "winners": last.winners,
                "scoring": last.scoring,
                "target": last.target,
                "rounds": entries,
            }
        )
    more = page and page[-1] > _oldest(room)
    return {
        "matches": matches,
        "people": [*map(_person, _everyone(room))],
        "next": page[-1] if more else None,
    }


def _round_entry(room: Room, result: Result) -> RoundEntry:
    return {
        "number": result.number,
        "scores": result.scores,
        "gains": result.gains,
        "places": result.places,
        "winners": result.winners,
        "points": result.points,
        "at": result.at,
        "round": result.match.rounds,
        "has_replay": result.number >= room.oldest_replay,
    }


def _everyone(room: Room) -> list[Player]:
    return [player for player in (*room.players, *room.former) if player.name != seating.NO_NAME]


def _person(player: Player) -> Person:
    return {
        "id": player.id,
        "name": player.name,
        "avatar": seating.avatar_of(player),
        "bot": player.bot is not None,
        "wins": player.wins,
        "feats": asdict(player.feats),
    }


def _chat_note(number: int) -> str:
    return f"chat:{number % CHAT_LINES}"


def say(room: Room, player: Player, typed: str) -> Room:
    line: RoomEvent = {"type": "chat", "player": player.id, "text": clean_chat(typed), "count": room.said + 1}
    line["name"] = player.name
    return tell(
        replace(room, said=room.said + 1, notes=(*room.notes, (_chat_note(room.said + 1), line))), line
    )


def chat_notes(room: Room) -> list[str]:
    return [_chat_note(number) for number in range(max(0, room.said - CHAT_LINES) + 1, room.said + 1)]


def chat_of(notes: Sequence[bytes | None]) -> list[RoomEvent]:
    return sorted((msgspec.json.decode(note) for note in notes if note), key=lambda line: line["count"])


def forget(
    room: Room, player: Player, headings: Mapping[int, dict[str, Any]], chat: Sequence[RoomEvent]
) -> Room:
    """The player leaves, and their name and chat go from the store. Their results stay, nameless."""

    def erased(heading: dict[str, Any]) -> dict[str, Any]:
        ids = heading.get("ids") or [player.id if name == player.name else "" for name in heading["players"]]
        names = zip(ids, heading["players"], strict=True)
        return {**heading, "players": [seating.NO_NAME if one == player.id else name for one, name in names]}

    rewritten = tuple(
        (number, erased(heading)) for number, heading in headings.items() if erased(heading) != heading
    )
    unsaid = tuple((_chat_note(line["count"]), None) for line in chat if line["player"] == player.id)
    room = update(replace(room, headings=rewritten, notes=unsaid, events=()), player, name=seating.NO_NAME)
    return seating.remove(
        update(room, player, feats=Feats(), wins=0), replace(player, name=seating.NO_NAME), "left"
    )
