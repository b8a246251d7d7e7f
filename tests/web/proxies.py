"""A real nginx and a real Caddy, set up as the docs and the Caddyfile have them, on our own ports."""

import re
import socket
import subprocess

from bench.processes import Process, free_port, program
from scripts.environment import ROOT

LOGIN = ("family", "sesame")

# A server on loopback that acts as if it listened on two adapters. Nothing connects to them.
WITH_TWO_ADAPTERS = """
from ipaddress import ip_address
from app.cli import main
from app.web.addresses import adapters
from app.web.addresses import links
from app.web.routes import reach
from app.web import settings
named = {"Wi-Fi": "192.168.1.20", "Ethernet": "10.0.0.23"}
found = [adapters.Adapter(name, ip_address(one), "") for name, one in named.items()]
links.adapters = reach.adapters = lambda: found
settings.Settings.finds_its_address = True
main()
"""


class Proxy(Process):
    def _answers(self):
        socket.create_connection(("127.0.0.1", self.port), timeout=1).close()
        return True


def certificate(folder):
    """Self-signed, for 127.0.0.1. Returns its path and that of its key."""
    paths = folder / "certificate.pem", folder / "key.pem"
    request = "req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(
        [program("openssl"), *request.split(), "-out", paths[0], "-keyout", paths[1]],
        check=True,
        capture_output=True,
    )
    return paths


def nginx(folder, nodes, edit=lambda site: site, tls=False):
    folder.mkdir(exist_ok=True)
    port = free_port()
    site = edit(re.search(r"```nginx\n(.*?)```", (ROOT / "docs/self-hosting.md").read_text(), re.DOTALL)[1])
    secure = " ssl; ssl_certificate {}; ssl_certificate_key {}".format(*certificate(folder)) if tls else ""
    site = site.replace("listen 80;", f"listen 127.0.0.1:{port}{secure};")
    site = site.replace(":8000;", f":{nodes[0].port};").replace(":8001;", f":{nodes[-1].port};")
    temporary = "".join(
        f"{kind}_temp_path tmp;" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid pid; events {{}} http {{ access_log off; {temporary} {site} }}"
    )
    return Proxy([program("nginx"), "-p", str(folder), "-c", "nginx.conf", "-e", "stderr"], port, folder)


def with_password(folder):
    """An edit for `nginx`: it asks for `LOGIN`."""
    (folder / "users").write_text("{}:{{PLAIN}}{}\n".format(*LOGIN))
    return lambda site: site.replace("listen 80;", "listen 80; auth_basic home; auth_basic_user_file users;")


def caddy(folder, nodes):
    """One node is found by name, as in Compose. Several are listed, since they cannot share a port here."""
    port, site = free_port(), (ROOT / "Caddyfile").read_text().replace("name app", "name 127.0.0.1")
    if len(nodes) > 1:
        site = re.sub(
            r"dynamic a \{.*?\n\t\t\}",
            "to " + " ".join(f"127.0.0.1:{node.port}" for node in nodes),
            site,
            flags=re.DOTALL,
        )
    env = {"LASTCARD_DOMAIN": f"http://127.0.0.1:{port}", "LASTCARD_PORT": str(nodes[0].port)}
    return caddy_with(folder, site, port, **env)


def caddy_with(folder, site, port, **env):
    (folder / "Caddyfile").write_text("{\nadmin off\ndefault_bind 127.0.0.1\n}\n" + site)
    env["HOME"] = str(folder)
    return Proxy([program("caddy"), "run", "--config", "Caddyfile"], port, folder, env)
