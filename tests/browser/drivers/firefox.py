"""A profile for Firefox."""

import json

from bench.processes import free_port


def write_profile(folder, settings):
    # A proxy that is not there keeps Firefox's own requests on this machine. Loopback goes past it.
    offline = {"network.proxy.type": 1, "network.proxy.failover_direct": False}
    for kind in ("http", "ssl"):
        offline |= {f"network.proxy.{kind}": "127.0.0.1", f"network.proxy.{kind}_port": free_port()}
    lines = (f'user_pref("{name}", {json.dumps(value)});\n' for name, value in (offline | settings).items())
    (folder / "user.js").write_text("".join(lines))
