"""What each big moment shows and sounds like."""

import pytest
from playwright.sync_api import expect

from tests.browser.scenes.situations import SITUATIONS
from tests.engine.positions import move

pytestmark = pytest.mark.animated

# Notes what comes on the stage and when, what is heard, and how each seat's animal feels.
WATCH = """() => {
    window.seen = {props: [], tones: [], moods: []};
    const [animate, setValue] = [Element.prototype.animate, AudioParam.prototype.setValueAtTime];
    let gone = 0;  // of the scene's own time, while one of its timers acts
    Object.defineProperty(Animation.prototype, 'onfinish', {set(act) {
        const {duration} = this.effect.getTiming();
        this.addEventListener('finish', () => { gone = duration; act(); gone = 0 }) }});
    Element.prototype.animate = function (frames, timing) {
        const [node, from] = [this.firstChild, gone + timing.delay];
        if (this.matches('#effects > *'))
            seen.props.push({kind: node.getAttribute('class'), scene: node.dataset.scene, from,
                until: from + timing.duration, art: node.querySelector('.art')?.dataset.art,
                size: node.querySelector('.art')?.offsetWidth});
        return animate.call(this, frames, timing) };
    AudioParam.prototype.setValueAtTime = function (value, when) {
        if (value > 20) seen.tones.push(Math.round(value));
        return setValue.call(this, value, when) };
    new MutationObserver(() => {
        for (const animal of document.querySelectorAll('.table [data-mood]'))
            seen.moods.push(`${animal.parentNode.dataset.actor} ${animal.dataset.mood}`);
    }).observe(document.body, {subtree: true, childList: true, attributeFilter: ['data-mood']});
}"""
IS_OVER = """(isPlainCard) => seen.props.some(({scene}) => scene || isPlainCard)
    && !document.querySelector('#effects > *')"""
LINGER = "window.lastcardDurations = {seen: 0, echo: 0, linger: 1e6, beforeWorker: 1e6}"
YOUR_TURN = {523, 784}
FEELINGS = {
    "hit": ("gloat", "wince"),
    "stack": ("gloat", "sweat"),
    "skip": ("cheer", "cross"),
    "bluff": ("gloat", "wince"),
    "no_bluff": ("wince", "cheer"),
    "catch": ("gloat", "wince"),
    "knockout": ("gloat", "dazed"),
}


def stage_is_ready(person):
    """The scenes load late, and sound needs a tap."""
    person.page.locator(".status .me").click()
    expect(person.page.locator(".tray")).to_be_visible()
    person.page.keyboard.press("Escape")


def make(amra, others, words):
    fields = move(words)
    if seat := fields.pop("seat"):
        others[seat - 1].do(fields.pop("type"), **fields)
    else:
        amra.play(fields["card"])


def watch(dealt, amra, situation):
    hands, position = situation.position()
    _, *others = dealt(hands, situation.rules, browser=amra, **position)
    stage_is_ready(amra)
    amra.context.new_cdp_session(amra.page).send("Animation.setPlaybackRate", {"playbackRate": 5})
    amra.page.evaluate(WATCH)
    for words in situation.moves:
        amra.page.evaluate("seen = {props: [], tones: [], moods: []}")
        make(amra, others, words)
        amra.page.wait_for_function(IS_OVER, arg=words == "1: red-1")
    return amra.page.evaluate("seen")


def test_each_scene_has_a_look_and_a_sound_of_its_own_and_is_over_in_about_a_second(dealt, person):
    amra = person()
    amra.page.add_init_script(LINGER)
    looks, sounds, sizes = {}, {}, {}
    for name, situation in SITUATIONS.items():
        seen, scene = watch(dealt, amra, situation), situation.scene
        [sign] = [prop for prop in seen["props"] if prop.get("scene")]
        assert (sign["scene"], max(prop["until"] for prop in seen["props"]) <= 1150) == (scene, True), name
        if None not in (situation.by, situation.on):
            assert "trail" in [prop["kind"] for prop in seen["props"]], name
        for seat, mood in zip((situation.by, situation.on), FEELINGS.get(scene, ()), strict=False):
            assert f"p{seat + 1} {mood}" in seen["moods"], name
        looks[scene] = frozenset(prop.get("art") for prop in seen["props"])
        sounds[scene] = frozenset(seen["tones"]) - YOUR_TURN
        sizes[name] = sign.get("size")
        if name == "a +4 on me":
            card, *drawn = [prop for prop in seen["props"] if prop["kind"] == "flying"]
            starts = [card["until"], sign["from"], *(one["from"] for one in drawn[1:])]
            assert (len(drawn), drawn[0]["from"], starts) == (4, sign["from"], sorted({*starts}))
            amra.sees("You take 4 cards.")
    del sounds["no_bluff"]  # both are a challenge
    assert (len({*looks.values()}), len({*sounds.values()})) == (len(looks), len(sounds))
    assert sizes["a +2"] < sizes["a +4 on me"] < sizes["a +10"]


def test_a_backlog_collapses_and_no_tap_waits_for_it(dealt, person):
    hands = ["red-skip red-draw2 red-reverse red-skip red-1 red-2", "red-3 red-4 red-5"]
    amra, guest = dealt(hands, browser=person(reduced_motion="reduce"))
    expect(amra.page).to_have_title(f"Your turn · {amra.code} · Lastcard")
    stage_is_ready(amra)
    amra.context.new_cdp_session(amra.page).send("Animation.setPlaybackRate", {"playbackRate": 0})
    for left, card in zip((5, 4, 3, 2), ("red-skip", "red-draw2", "red-reverse", "red-skip"), strict=True):
        amra.card(card).dispatch_event("click")
        amra.holds(left)
        guest.until(lambda state, left=left: state["game"]["counts"][0] == left)
        expect(amra.page.locator(".held[data-fits=yes]")).to_have_count(left)
    scenes = "[...document.querySelectorAll('[data-scene]')].map(({dataset}) => dataset.scene)"
    assert amra.page.evaluate(scenes) == ["reverse", "skip"]
    expect(amra.page.locator(".seat .count")).to_have_text("5")


def test_with_reduced_motion_a_scene_is_a_still(dealt, person):
    amra, _ = dealt(["red-draw2 red-1 red-2", "red-3 red-4"], browser=person(reduced_motion="reduce"))
    stage_is_ready(amra)
    amra.context.new_cdp_session(amra.page).send("Animation.setPlaybackRate", {"playbackRate": 0})
    amra.card("red-draw2").dispatch_event("click")
    expect(amra.page.locator("#effects > * > *")).to_have_class(["trail", "sign"])
    expect(amra.page.locator(".seat .animal")).to_have_attribute("data-mood", "wince")
    assert amra.page.evaluate("document.getAnimations().length") == 0


def test_the_tv_adds_a_close_up_and_the_winner_keeps_their_colour(dealt, person):
    amra, guest = dealt(["red-1 red-2", "red-draw2"], turn=1, draw="red-3 red-4")
    tv = person("desktop", reduced_motion="reduce")
    tv.page.add_init_script(LINGER)
    with tv.page.expect_response("**/*.scenes.json"):
        tv.page.goto(f"{amra.link}/tv")
    expect(tv.page.locator(".seat [data-mood=sweat]")).to_have_count(1)
    tv.page.wait_for_load_state("networkidle")
    tv.context.new_cdp_session(tv.page).send("Animation.setPlaybackRate", {"playbackRate": 0})
    guest.do("play", card="red-draw2")
    expect(tv.page.locator(".close-up")).to_have_text("Guest 1Winner!")
    expect(tv.page.locator(".seat [data-mood=cheer]")).to_have_css("filter", "none")


def test_sounds_play_until_they_are_switched_off(dealt):
    amra, _ = dealt(["red-skip red-1 red-2", "red-3"])
    stage_is_ready(amra)
    amra.page.evaluate(WATCH)
    amra.play("red-skip")
    amra.page.wait_for_function("() => seen.tones.length")
    amra.tap("Menu", "Settings")
    amra.page.get_by_label("Sound and vibration").uncheck()
    amra.page.evaluate("seen.tones = []")
    amra.tap("Close")
    amra.play("red-1")
    amra.sees("Guest 1 is playing")
    assert amra.page.evaluate("seen.tones") == []
