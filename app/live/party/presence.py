"""Which guests have a socket open, to the party or to one of its tables, on any node.

A node knows its own sockets. It stores them in the party only while there are other nodes to tell, and then
for all who came or went in `REPORT_SECONDS` at once.
"""

from collections import Counter

from msgspec.structs import replace

from app.live.heartbeat import Heartbeat
from app.party.state import Connected, Party

REPORT_SECONDS = 0.5


class Presence:
    def __init__(self, heartbeat: Heartbeat) -> None:
        self._heartbeat = heartbeat
        self.sockets = Counter[str]()  # by key

    @property
    def has_other_nodes(self) -> bool:
        return bool(self._heartbeat.nodes - {self._heartbeat.node})

    def _of_other_nodes(self, party: Party) -> list[Connected]:
        heartbeat = self._heartbeat
        return [one for one in party.connected if one.node != heartbeat.node and not heartbeat.is_dead(one)]

    def keys(self, party: Party) -> set[str]:
        """Of the guests who are connected."""
        elsewhere = {player for report in self._of_other_nodes(party) for player in report.guests}
        return {guest.key for guest in party.guests if self.sockets[guest.key] or guest.id in elsewhere}

    def reported(self, party: Party, now: int) -> Party:
        """The same party, if it has this node's sockets as they are."""
        node = self._heartbeat.node
        here = tuple(one.id for one in party.guests if self.sockets[one.key]) if self.has_other_nodes else ()
        if here == next((one.guests for one in party.connected if one.node == node), ()):
            return party
        own = [Connected(node, now, here)] if here else []
        return replace(party, connected=(*self._of_other_nodes(party), *own))
