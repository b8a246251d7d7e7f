"""The link that a host sends round, at home and through a tunnel."""

from playwright.sync_api import expect

from bench.processes import lastcard, wait_until
from tests.browser.drivers.chromium import INSECURE_HOST, keep_picture
from tests.cli.sharing import far_end, sharing, tunnel_process
from tests.client import create, http
from tests.project.test_languages import ENGLISH
from tests.rigging import rig
from tests.web.proxies import WITH_TWO_ADAPTERS


def link_of(person):
    return person.page.get_by_label("Link", exact=True)


def pictures(person, name):
    for size in ("desktop", "phone"):
        person.resize(size)
        person.screenshot(f"{name}-{size}")


def test_the_host_picks_the_network_that_links_use(person, launch, tmp_path):
    server, amra = launch(lastcard(tmp_path, entry=("-c", WITH_TWO_ADAPTERS))), person()
    code = amra.create(server.url)
    expect(link_of(amra)).to_have_value(f"http://192.168.1.20:{server.port}/r/{code}")
    amra.sees("works on this Wi-Fi only")
    amra.page.get_by_label("Network").select_option(label="Ethernet · 10.0.0.23")
    expect(link_of(amra)).to_have_value(f"http://10.0.0.23:{server.port}/r/{code}")
    amra.page.reload()
    expect(link_of(amra)).to_have_value(f"http://10.0.0.23:{server.port}/r/{code}")
    amra.sees("works on this Wi-Fi only")
    pictures(amra, "adapters")
    assert amra.violations() == []


def type_address(person, address):
    person.page.get_by_label("IP address").fill(address)
    person.tap("Save")


def test_in_a_container_the_host_types_the_address_once_and_only_for_their_browser(person, launch, tmp_path):
    server, amra = launch(lastcard(tmp_path, LASTCARD_LAN_LINKS="off")), person()
    code = amra.create(server.url)
    amra.sees("first type this computer's IP address")
    pictures(amra, "address-asked")
    tv = amra.context.new_page()
    tv.set_viewport_size({"width": 1280, "height": 720})
    tv.goto(f"{server.url}/r/{code}/tv")
    expect(tv.get_by_text("This link works on this computer only")).to_be_visible()
    keep_picture("address-asked-tv", tv.screenshot)
    amra.page.bring_to_front()
    for wrong in (
        "localhost",
        "127.0.0.1:80",
        "192.168.1",
        "192.168.1.256",
        "192.168.1.2o",
        "255.255.255.0",
        "a@b.c",
    ):
        type_address(amra, wrong)
        amra.sees("Other devices cannot open that")
        expect(link_of(amra)).to_have_value(f"{server.url}/r/{code}")
    pictures(amra, "address-mistyped")
    for typed, origin in [
        ("HTTPS://Cards.example/r/K7MQ4X", "https://cards.example"),
        ("den.local:81", "http://den.local:81"),
        ("١٠٫٠٫٠٫٩", f"http://10.0.0.9:{server.port}"),
        ("１０。０。０。８", f"http://10.0.0.8:{server.port}"),
        ("10.0.0.7(Preferred)", f"http://10.0.0.7:{server.port}"),
        ("", server.url),
        (" 192,168,1,20/24 ", f"http://192.168.1.20:{server.port}"),
    ]:
        type_address(amra, typed)
        expect(link_of(amra)).to_have_value(f"{origin}/r/{code}")
        assert "Anyone" not in amra.page.locator(".invitation").inner_text()
    expect(amra.page.get_by_label("IP address")).to_have_value("192.168.1.20")
    expect(tv.get_by_text(f"192.168.1.20:{server.port}/r/{code}")).to_be_visible()
    amra.sees("see the hosting guide")
    assert "share" not in amra.page.locator(".reach").inner_text()
    pictures(amra, "address-typed")
    assert amra.violations() == []
    assert create(server)["url"].startswith(server.url)
    code = amra.create(server.url)
    expect(link_of(amra)).to_have_value(f"{origin}/r/{code}")


def tunnel_address(home):
    told = http.get(f"{home.url}/api/address").json()
    return told["origin"] if told["tunnel"] == "up" else None


def test_a_round_with_a_friend_far_away_outlives_the_tunnel(person, launch, tmp_path, redis):
    home = launch(sharing(tmp_path, redis_url=redis.url))
    far, amra, eero, stranger = far_end(home), person(), person(), person()
    code = amra.create(home.url)
    expect(link_of(amra)).to_have_value(f"{far.url}/r/{code}")
    amra.sees("Anyone with this link can open it")
    eero.join(link_of(amra).input_value(), "Eero")

    stranger.page.goto(far.url)
    stranger.page.get_by_label("Your name").fill("Iris")
    expect(stranger.page.get_by_label("password")).to_be_visible()
    stranger.tap("Make a room")
    stranger.sees(ENGLISH["refused.bad_password"])

    amra.tap("Start")
    eero.holds(7)
    rig(redis, code, ["red-1 red-2 blue-3", "red-4 red-5"])
    amra.holds(3)
    amra.play("red-1")
    eero.sees("Your turn")
    (tmp_path / "tunnel.port").write_text(str(far.port))
    tunnel_process(home).kill()
    eero.play("red-4")  # it waits for the tunnel
    amra.sees("Your turn")
    amra.play("red-2")
    eero.play("red-5")
    eero.sees("You win the round")
    amra.sees("Eero wins the round")

    amra.open_details()
    amra.page.get_by_role("switch", name="Keep this room").click()
    amra.page.get_by_label("The room's name").fill("Fridays")
    amra.tap("Keep it")
    amra.sees("This address will not last until next week")

    (tmp_path / "tunnel.port").unlink()
    tunnel_process(home).kill()
    wait_until(lambda: tunnel_address(home) not in (None, far.url), "another address")
    amra.sees("The link has changed")
    pictures(amra, "link-changed")
    amra.tap("Show link")
    expect(link_of(amra)).to_have_value(f"{tunnel_address(home)}/r/{code}")
    expect(amra.page.locator(".knock")).to_have_count(0)
    eero.sees("The link may have changed")
    for one in (eero, stranger):
        one.expects_failed_requests()


def test_on_plain_http_a_link_is_copied_and_a_round_is_checked(person, server, redis):
    amra = person()
    code = amra.create(f"http://{INSECURE_HOST}:{server.port}")
    assert (
        amra.page.evaluate("[isSecureContext, 'clipboard' in navigator, 'subtle' in crypto]") == [False] * 3
    )
    expect(amra.page.get_by_role("img", name="QR code")).to_be_visible()
    amra.tap("Copy link", "Chat")
    amra.page.get_by_label("Message", exact=True).press("Control+v")
    expect(amra.page.get_by_label("Message", exact=True)).to_have_value(
        f"http://{INSECURE_HOST}:{server.port}/r/{code}"
    )
    amra.tap("Close", "Add a bot", "Start")
    amra.holds(7)
    rig(redis, code, ["red-1", "red-2"])
    amra.holds(1)
    amra.play("red-1")
    amra.open_details()
    amra.tap("Replay")
    amra.sees("The shuffle matches its commitment")


def test_the_system_share_sheet_gets_the_link(person, server):
    amra = person()
    amra.page.add_init_script("navigator.share = async ({url}) => { window.shared = url }")
    code = amra.create(server.url)
    amra.tap("Share")
    assert amra.page.evaluate("window.shared") == f"{server.url}/r/{code}"
