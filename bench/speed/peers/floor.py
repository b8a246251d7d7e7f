"""The least that any such server must do: one Redis script for each message, and four fixed frames."""

import os
import sys
from collections import defaultdict
from contextlib import suppress

import uvicorn
from fastapi import FastAPI, WebSocket, WebSocketDisconnect
from redis.asyncio import BlockingConnectionPool, Redis

from app.cli.serve import UVICORN_OPTIONS, allow_many_sockets
from app.live.collector import rare_pauses


def create_app(redis_url: str, frame: str) -> FastAPI:
    tables: dict[str, list[WebSocket]] = defaultdict(list)
    app = FastAPI(lifespan=lambda app: rare_pauses(lambda: 4 * len(tables)))
    redis = Redis(connection_pool=BlockingConnectionPool.from_url(redis_url, max_connections=64, protocol=2))
    script = redis.register_script("return redis.call('INCR', KEYS[1])")

    @app.websocket("/ws/{table}")
    async def play(socket: WebSocket, table: str) -> None:
        await socket.accept()
        tables[table].append(socket)
        with suppress(WebSocketDisconnect):
            while True:
                await socket.receive_text()
                await script([table])
                for other in tables[table]:
                    await other.send_text(frame)
        tables[table].remove(socket)

    return app


if __name__ == "__main__":
    port, frame_bytes = map(int, sys.argv[1:])
    allow_many_sockets()
    application = create_app(os.environ["REDIS_URL"], "x" * frame_bytes)
    uvicorn.run(application, port=port, log_level="warning", **UVICORN_OPTIONS)
