"""Plays a tunnel program on loopback: `python stand_in_tunnel.py KIND ARGUMENT ...`.

It takes the arguments of cloudflared or Tailscale, or a port and other addresses to print first.
In its working folder it writes `tunnel.pid`, and adds its arguments to `tunnel.runs`. These files steer it:

    tunnel.port      it listens on this port, as a tunnel with a lasting address would
    tunnel.name      its address has this name, which gets into DNS (`tunnel.dns`) a moment after it registers
    tunnel.blocked   the network drops these: "quic", "http2"
    tunnel.taken     these ports of Tailscale's are in use
    tunnel.refuses   each new request gets this status, as 429 from a tunnel that is full
"""

import asyncio
import os
import re
import sys
from contextlib import closing, suppress
from pathlib import Path

OUTPUT = {
    "cloudflared": """\
2026-01-01T18:00:00Z INF Read the terms (https://www.cloudflare.com/website-terms/) before you go on.
2026-01-01T18:00:00Z INF Settings: map[url:http://127.0.0.1:{port}] {others}
2026-01-01T18:00:01Z INF +------------------------------+
2026-01-01T18:00:01Z INF |  \x1b[32m{address}\x1b[0m      |
2026-01-01T18:00:01Z INF +------------------------------+""",
    "tailscale": """\
To enable, visit: https://login.tailscale.com/f/funnel?node=n1 {others}
Available on the internet:
{address}/
|-- proxy http://127.0.0.1:{port}""",
}
REGISTERED = "2026-01-01T18:00:02Z INF Registered tunnel connection connIndex=0 protocol={}"
NO_QUIC = '2026-01-01T18:00:06Z ERR error="failed to dial to edge with quic: timeout" connIndex=0'
NOT_REGISTERED = "530"
REGISTER_SECONDS, DNS_SECONDS = 0.3, 1


def told(name):
    file = Path(f"tunnel.{name}")
    return file.read_text() if file.exists() else ""


async def _copy(reader, writer, edit=lambda data: data):
    with closing(writer), suppress(OSError):
        while data := await reader.read(2**16):
            writer.write(edit(data))
            await writer.drain()


def _name_the_guest(data):
    """A test says who it plays in `Guest-Address`. Like Cloudflare, this adds to what the guest claims."""
    guest = re.search(rb"(?i)\r\nguest-address: (\S+)", data)
    named = b"\r\nX-Forwarded-For: " + (guest[1] if guest else b"203.0.113.1")
    is_request = re.match(rb"[A-Z]+ \S+ HTTP/1\.1\r\n", data)
    return data.replace(b"\r\n\r\n", named + b"\r\n\r\n", 1) if is_request else data


async def _register(protocol):
    if protocol in told("blocked"):
        print(NO_QUIC if protocol == "quic" else "", file=sys.stderr, flush=True)
        await asyncio.Event().wait()
    print(REGISTERED.format(protocol), file=sys.stderr, flush=True)


async def main(kind, *arguments):
    line = " ".join(arguments)
    port = re.search(r"(?:^| |--url \S+:)(\d+)(?: |$)", line)[1]
    is_registered = kind == "tailscale"

    async def forward(from_guest, to_guest):
        if status := told("refuses") if is_registered else NOT_REGISTERED:
            with closing(to_guest):
                await from_guest.read(2**16)
                to_guest.write(f"HTTP/1.1 {status} No\r\nContent-Length: 0\r\n\r\n".encode())
            with open("tunnel.refused", "a") as refused:
                print(status, file=refused)
            return
        from_server, to_server = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(_copy(from_guest, to_server, _name_the_guest), _copy(from_server, to_guest))

    Path("tunnel.pid").write_text(str(os.getpid()))
    with open("tunnel.runs", "a") as runs:
        print(kind, line.replace(port, "PORT"), file=runs)
    outside = re.search(r"--https=(\d+)|$", line)[1] or "443"
    if kind == "tailscale" and outside in told("taken").split():
        sys.exit(f"background configuration already exists, use `tailscale funnel --https={outside} off`")
    server = await asyncio.start_server(forward, "127.0.0.1", told("port") or 0)
    address = f"http://{told('name') or '127.0.0.1'}:{server.sockets[0].getsockname()[1]}"
    others = " ".join(arguments[1:]) if arguments[0] == port else ""
    for text in OUTPUT[kind].format(port=port, address=address, others=others).splitlines():
        print(text, file=sys.stderr if kind == "cloudflared" else sys.stdout, flush=True)
    if kind == "cloudflared":
        await asyncio.sleep(REGISTER_SECONDS)
        await _register("http2" if "--protocol http2" in line else "quic")
        is_registered = True
        await asyncio.sleep(DNS_SECONDS)
        Path("tunnel.dns").write_text(told("name"))
    await server.serve_forever()


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
