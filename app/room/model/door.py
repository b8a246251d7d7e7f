"""Who can come in, and who is asking to. A party has the same door as a room."""

from app.room.model.value import Value


class Knock(Value, frozen=True):
    """Someone asks to come in, or for their own seat. After a yes, the token with this hash opens it."""

    number: int
    player: str  # whom they say that they are; empty if they gave a name
    key: str
    until: int
    name: str = ""
    origin: str = ""  # see `origin_of`


class TurnedDown(Value, frozen=True):
    key: str
    origin: str
    at: int
    by_themselves: bool = False  # they took it back, after it had rung


class Door(Value, frozen=True):
    locked: bool = False
    private: bool = False
    knocks: tuple[Knock, ...] = ()
    joins: int = 0  # members of a room so far, so that an id is never used twice
    listed: bool = False
    turned_down: tuple[TurnedDown, ...] = ()

    @property
    def is_listed(self) -> bool:
        return self.listed and not (self.locked or self.private)
