"""A party's socket. It only brings news: commands go by the routes."""

import re
from contextlib import AsyncExitStack

from app.live import metrics
from app.room.people.tokens import key_of
from app.web.routes.parties import opened_party
from app.web.socket import frames
from app.web.socket.connection import Connection
from app.web.socket.schema import Pong
from engine import Refused


class PartyConnection(Connection):
    PATH = re.compile("/ws/(?P<code>[^/]+)/party")

    async def _sit_and_play(self, typed_code: str) -> None:
        viewer, limits = self._viewer, self._limits
        await limits.space_for_socket(viewer.address)
        async with AsyncExitStack() as held:
            held.enter_context(limits.socket(viewer.address))
            key = key_of(token) if (token := (await self._hello()).token) else ""
            live = await held.enter_async_context(
                opened_party(self._node, limits, viewer.address, typed_code, key)
            )
            held.callback(live.dismiss, viewer)
            await live.admit(viewer, key, is_screen=bool(viewer.screen_pass))
            held.enter_context(live.socket_of(key))
            self._node.watch(live.copy.code)
            held.enter_context(metrics.SOCKETS.track_inprogress())
            while True:
                if isinstance(await self._next_frame(), frames.Ping):
                    viewer.tell(Pong(type="pong", now=self._node.heartbeat.now()))
                    await live.hear_from(key)
                else:
                    self._refuse(Refused("bad_frame", "A party's socket takes only pings."))
