"""A party's news, on a socket of its own or on that of a room. Commands go by the routes."""

import re
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import partial

from app.live import metrics
from app.live.node import Node
from app.live.party.audience import Follower, Outbox
from app.live.viewer import Close, Viewer
from app.room.people.tokens import key_of
from app.store.contract import StoreUnavailable
from app.web.limits.rates import Limits
from app.web.routes.parties import opened_party
from app.web.socket import frames
from app.web.socket.connection import Connection
from app.web.socket.schema import Pong, Unfollowed
from engine import Refused

SayHere = Callable[[], Awaitable[object]]


@asynccontextmanager
async def _following(
    node: Node, limits: Limits, outbox: Outbox, typed_code: str, wish: frames.Hello | frames.Follow
) -> AsyncIterator[SayHere]:
    key, organiser = (key_of(token) if token else "" for token in (wish.token, wish.organiser))
    async with opened_party(node, limits, outbox.address, typed_code, key or organiser) as live:
        try:
            await live.admit(outbox, Follower(key, organiser, is_screen=bool(wish.screen)))
            with live.socket_of(key):
                node.watch(live.copy.code)
                yield partial(live.hear_from, key)
        finally:
            live.dismiss(outbox)


class PartyConnection(Connection):
    PATH = re.compile("/ws/(?P<code>[^/]+)/party")

    async def _sit_and_play(self, typed_code: str) -> None:
        viewer, limits = self._viewer, self._limits
        await limits.space_for_socket(viewer.address)
        async with AsyncExitStack() as held:
            held.enter_context(limits.socket(viewer.address))
            hello = await self._hello()
            say_here = await held.enter_async_context(
                _following(self._node, limits, viewer, typed_code, hello)
            )
            held.enter_context(metrics.SOCKETS.track_inprogress())
            while True:
                if isinstance(await self._next_frame(), frames.Ping):
                    viewer.tell(Pong(type="pong", now=self._node.heartbeat.now()))
                    await say_here()
                else:
                    self._refuse(Refused("bad_frame", "A party's socket takes only pings."))


class PartyOnRoomSocket:
    """So that a phone at a table holds one socket. What would close the party's own leaves this one open."""

    def __init__(self, node: Node, limits: Limits, viewer: Viewer) -> None:
        self._node, self._limits = node, limits
        self.address, self.tell = viewer.address, viewer.tell
        self._held = AsyncExitStack()
        self._say_here: SayHere | None = None

    def close(self, code: Close, reason: str) -> None:
        self._end(reason)

    def _end(self, reason: str) -> None:
        self._say_here = None
        self.tell(Unfollowed(type="unfollowed", reason=reason))

    async def stop(self) -> None:
        self._say_here = None
        await self._held.aclose()

    async def follow(self, wish: frames.Follow) -> None:
        await self.stop()
        if not wish.party:
            return
        following = _following(self._node, self._limits, self, wish.party, wish)
        try:
            self._say_here = await self._held.enter_async_context(following)
        except Refused as refusal:
            self._end(refusal.code)
        except StoreUnavailable:
            self._end("store_unavailable")

    async def hear_ping(self) -> None:
        with suppress(Refused, StoreUnavailable):  # the party tells its followers what they must know
            await (self._say_here or self.stop)()
