import re
import shutil

from app.web.assets import STATIC, site
from tests.client import http


def test_the_page_forbids_inline_code_and_other_origins(server):
    policy = http.get(server.url).headers["content-security-policy"]
    assert "default-src 'none'" in policy
    assert not re.search(r"unsafe|\*|http", policy)


def test_a_rooms_link_has_a_preview(server):
    page = http.get(f"{server.url}/r/k7m-q4x").text
    preview = dict(re.findall(r'property="og:(\w+)" content="([^"]*)"', page))
    assert (preview["title"], preview["url"]) == ("Play Lastcard with me: K7MQ4X", f"{server.url}/r/K7MQ4X")
    assert http.get(preview["image"]).content.startswith(b"\x89PNG")


def test_a_changed_file_moves_all_files_to_a_new_address(server, tmp_path):
    shutil.copytree(STATIC, tmp_path / "static")
    with (tmp_path / "static/languages/fi.json").open("a") as file:
        file.write("\n")
    assert http.get(server.url).headers["cache-control"] == "no-cache"
    assert "immutable" in http.get(f"{server.url}/static/{site().build}/main.js").headers["cache-control"]
    assert http.get(f"{server.url}/static/{site(tmp_path / 'static').build}/main.js").status_code == 404
