"""A fair game from the announcements and the accessibility tree alone."""

import re

import pytest
from playwright.sync_api import expect

from bench.processes import wait_until
from bench.rigging import rewrite, stored_room, with_clocks
from tests.browser.drivers.held_taps import wait_for_gate
from tests.client import PATIENCE, Client, create
from tests.rigging import rig

CALL_HERTZ, CATCH_HERTZ = 1175, 1760
# Keeps each remark, with a mark on those that interrupt.
LISTEN = """window.heard = [];
    new MutationObserver((changes) => {
        for (const {target, addedNodes: [remark]} of changes)
            if (remark && target.ariaLive && target.ariaLive !== 'off' && remark.textContent.trim())
                heard.push((target.ariaLive === 'assertive' ? '! ' : '') + remark.textContent.trim());
    }).observe(document, {childList: true, subtree: true})"""

NOTE_PITCHES = """window.pitches = [];
    const setValue = AudioParam.prototype.setValueAtTime;
    AudioParam.prototype.setValueAtTime = function (value, at) {
        pitches.push(value);
        return setValue.call(this, value, at) }"""
# Keeps each change of the focus, and each control that is marked as disabled.
NOTE_MARKS = """window.focused = []; window.grayed = [];
    addEventListener('focusin', ({target}) => focused.push(target.localName));
    new MutationObserver(() => grayed.push(...document.querySelectorAll('[aria-disabled]:not(.rest)')))
        .observe(document, {childList: true, attributes: true, subtree: true})"""


class Listener:
    def __init__(self, who):
        self.who, self.page = who, who.page
        who.context.add_init_script(LISTEN)

    def remarks(self):
        """Waits for some, and returns all since the last time."""
        wait_until(lambda: self.page.evaluate("heard.length"), "a remark", PATIENCE)
        return self.page.evaluate("heard.splice(0)")

    def hears(self, *remarks):
        heard = []
        while len(heard) < len(remarks):
            heard += self.remarks()
        assert heard == [*remarks]

    def catch_up(self):
        self.page.evaluate("heard.length = 0")

    def press(self, name):
        """As a screen reader does it: with no pointer, and no key that reaches the page."""
        button = self.page.get_by_role("button", name=name).first
        wait_for_gate(button)
        button.dispatch_event("click")


@pytest.fixture
def listener(person):
    return Listener(person())


@pytest.fixture
def seated(listener, dealt):
    def seated(hands, rules=None, **position):
        rules = {"turn_seconds": 0, **(rules or {})}
        _, *others = dealt(hands, rules, ["Eero", "Iris"], browser=listener.who, **position)
        listener.catch_up()
        return others

    return seated


def cards_in(text):
    return re.split(", | and ", text)


def test_a_round_is_played_by_announcements_alone(listener, seated):
    """The player keeps their hand in their head, through draws, a flip and a swap."""
    hands = [
        "red-skip/teal-1 blue-2/pink-3 green-7/orange-5 yellow-flip/pink-8",
        "blue-9/teal-4 green-2/pink-6 yellow-1/teal-6 yellow-5/orange-2 blue-4/purple-4",
    ]
    draw = "red-5/pink-5 " + "green-3/pink-4 " * 9 + "green-3/teal-7"
    rules = {"deck": "flip", "seven_zero": True, "catch_cards": 0}
    [eero] = seated(hands, rules, top="red-9/teal-9", draw=draw)
    listener.page.reload()
    hand, story = [], ""
    while "You win" not in story:
        for said in listener.remarks():
            story += f" {said}"
            for card in re.findall(r"You play (.+?)\.", said):
                hand.remove(card)
            if whole := re.search(r"You hold \d+ cards?: (.+?)\.", said):
                hand = cards_in(whole[1])
            if new := re.search(r"New in your hand: (.+?)\.", said):
                hand += cards_in(new[1])
        top = re.findall(r"(?:plays?|side:|pile:) (\w+ \w+)\.", story)[-1:]
        if re.search("^Your turn|Still your turn|Play it, or pass", said):
            fitting = [card for card in hand if {*card.split()} & {*top[0].split()}]
            listener.press(fitting[0] if fitting else re.compile("^Draw$"))
        elif said.endswith("Eero is playing"):
            eero.do("back")
            while eero.game["turn"] == 1:
                move = dict(eero.game["legal"][0])
                eero.do(move.pop("type"), **move)
    assert hand == []
    assert all(part in story for part in ("dark side", "swap", "Still your turn", "Eero: 2 cards."))
    expect(listener.page.get_by_role("heading", name="You win the round")).to_be_focused()


@pytest.mark.animated
def test_each_change_is_told_once_with_my_turn_first(listener, seated):
    [eero] = seated(["red-reverse blue-2 blue-3", "red-draw2 red-1 red-2"], draw="red-4 green-1 wild")
    listener.press("Red Reverse")
    [said] = listener.remarks()
    assert said.endswith(" Still your turn.")
    listener.press(re.compile("^Draw$"))
    listener.hears("You draw 1 card. New in your hand: Red 4. Play it, or pass")
    listener.press("Blue 2")
    [refusal] = listener.remarks()
    notice, remark = (listener.page.locator(one).last.text_content() for one in (".notice", "#announcer > p"))
    assert refusal == notice != remark  # Orca drops a remark that is just like the notice
    listener.press("Pass")
    listener.hears("You pass. Eero is playing")
    eero.do("play", card="red-draw2")
    assert "New in your hand: Green 1 and Wild." in listener.remarks()[0]
    eero.do("pause")
    listener.hears("Eero pauses the round.")
    eero.do("resume")
    listener.hears("Eero resumes the round.")
    eero.socket.close()
    listener.hears("Eero: away.")


@pytest.mark.real_durations
def test_nothing_usable_is_marked_as_disabled_and_a_new_hand_gets_the_focus_second(listener, seated):
    listener.page.add_init_script(NOTE_MARKS)
    seated(["wild blue-2 blue-3", "red-2"])
    expect(listener.who.card("wild")).to_be_focused()
    assert listener.page.evaluate("focused")[-2:] == ["h1", "button"]
    listener.press("Wild")
    wait_for_gate(listener.who.button("Blue"))
    assert listener.page.evaluate("grayed.length") == 0


def test_one_key_makes_the_bots_wait_and_one_switch_undoes_it(listener, server, redis):
    page, seat = listener.page, create(server, turn_seconds=0)
    host = Client(server, seat)
    host.do("add_bot")
    host.do("start")
    host.do("pause")
    rig(redis, seat["code"], ["red-1 blue-2 blue-3", "red-4 red-5 red-6"])
    listener.who.resume(server, seat)
    assert "Press L" in listener.remarks()[0]
    listener.press("Resume")
    page.keyboard.press("l")
    listener.who.has_heard("Bots now wait for you.")
    listener.press("Red 1")
    wait_until(lambda: stored_room(redis, seat["code"]).phase.clocks.heard_at, "a request to wait")
    listener.who.tap("Menu", "Settings")
    page.get_by_role("switch", name="Bots wait").uncheck()
    page.reload()
    assert "Press L" not in listener.remarks()[0]


def test_my_turn_goes_ahead_of_what_a_listener_has_yet_to_hear(listener, seated):
    eero, iris = seated(["red-1 blue-2 blue-3", "red-4 red-5 red-6", "red-7 red-8 red-9"], turn=1)
    listener.press("Bots wait for my screen reader")
    listener.who.has_heard("Bots now wait for you.")
    listener.press("Everyone's cards")
    expect(listener.page.locator("#alarm")).to_contain_text("Iris: 3 cards.")
    listener.catch_up()
    eero.do("play", card="red-4")
    iris.do("play", card="red-7")
    [said] = listener.remarks()
    assert re.fullmatch(r"Your turn\. (You hold .+ )?Eero plays Red 4\. Iris plays Red 7\.", said)
    assert listener.page.locator("#announcer p p, #announcer div").count() == 0


def test_a_tip_and_a_hint_are_told_once(listener, seated):
    [eero] = seated(["blue-4 blue-5 blue-6", "red-1 red-2 red-3"], turn=1)
    listener.who.remember(tips=["draw"])
    eero.do("play", card="red-1")
    listener.hears("Your turn. Eero plays Red 1. Nothing fits, so tap Draw.")
    eero.do("chat", text="hello")
    listener.hears("Eero: hello")
    listener.who.sees("Nothing fits")
    eero.write(id=eero.state["ack"] + 1, type="leave")
    assert "Nothing fits" not in "".join(listener.remarks())
    listener.catch_up()
    listener.press("Hint")
    expect(listener.page.locator("#announcer > :last-child")).to_contain_text("Draw.")


def test_a_race_is_told_first_and_is_one_action_from_anywhere(listener, seated):
    page, keys = listener.page, listener.page.keyboard
    page.add_init_script(NOTE_PITCHES)
    [eero] = seated(["red-1 blue-2", "red-3 red-4"], {"catch_seconds": 10}, turn=1)
    listener.who.tap("Chat")
    keys.type("so")
    eero.do("play", card="red-3")
    listener.hears("! Catch Eero! Your turn. Eero plays Red 3.")
    assert CATCH_HERTZ in page.evaluate("pitches.splice(0)")
    keys.press("Alt+Shift+C")
    assert listener.remarks()[0].startswith("You catch Eero")
    expect(page.get_by_label("Message", exact=True)).to_have_value("so")
    keys.press("Escape")

    listener.who.remember(jumpsToRaces=True)  # as an earlier release kept it
    listener.who.card("blue-2").focus()
    listener.press("Red 1")
    told = []
    while not told:  # the tip for two cards waits for a quiet moment, which may have come before the play
        told = [remark for remark in listener.remarks() if not remark.startswith("Two cards left!")]
    assert told[0].startswith('! Call "UNO!" now!')
    assert CALL_HERTZ in page.evaluate("pitches")
    expect(page.get_by_role("button", name="UNO!")).to_be_focused()
    keys.press("Enter")
    eero.until(lambda state: any(event["type"] == "uno" for event in state["events"]))
    assert eero.send("catch", target=0) == "missed_catch"
    expect(listener.who.card("blue-2")).to_be_focused()


def test_a_clock_that_runs_out_is_told_once(listener, seated, redis):
    seated(["red-1 blue-2", "red-3"], {"turn_seconds": 60})
    rewrite(
        redis,
        listener.who.code,
        lambda room: with_clocks(room, turn_ends=room.phase.clocks.turn_ends - 50_000),
    )
    [said] = listener.remarks()
    assert re.fullmatch(r"! \d+ seconds left!", said)
    shown = listener.page.get_by_role("timer")
    expect(shown).not_to_have_text(shown.inner_text())
    assert listener.page.evaluate("heard") == []


def test_each_question_has_a_button_and_a_key(listener, seated):
    _, iris = seated(["red-1 blue-2 wild", "red-3", "red-4 red-5 red-6"], turn=2)
    iris.do("play", card="red-4")
    listener.remarks()
    answers = {
        "My hand": "You hold 3 cards: Red 1, Blue 2 and Wild.",
        "What fits": "You can play: Red 1 and Wild.",
        "Top card": "Your turn. Play goes clockwise. On the pile: Red 4. Colour: Red.",
        "Everyone's cards": "Amra: 3 cards. Eero: 1 card. Iris: 2 cards.",
        "The scores": "Amra: 0 points. Eero: 0 points. Iris: 0 points.",
        "Last moves": "Iris plays Red 4.",
    }
    for number, (question, answer) in enumerate(answers.items(), 1):
        listener.press(question)
        listener.page.keyboard.press(f"Alt+Shift+Digit{number}")
        assert all(said.startswith("! ") and said.endswith(answer) for said in listener.remarks())
    listener.page.get_by_role("button", name="My hand").focus()
    listener.page.keyboard.press("Enter")
    listener.who.resize("old")
    listener.who.screenshot("questions")
    assert listener.who.violations() == []


def test_cards_are_stepped_through_by_colour_and_the_focus_outlasts_a_card_and_a_sheet(
    listener, seated, redis
):
    seated(["red-1 red-2 blue-3 blue-4 wild", "red-3"])
    page, keys = listener.page, listener.page.keyboard
    headings = page.get_by_role("toolbar", name="Your hand").get_by_role("heading")
    expect(headings).to_have_text(["Red: 2 cards", "Blue: 2 cards", "Wild: 1 card"])
    listener.who.card("red-2").focus()
    for key, card in (("Down", "blue-3"), ("Down", "wild"), ("Down", "red-1"), ("Up", "wild")):
        keys.press(f"Arrow{key}")
        expect(listener.who.card(card)).to_be_focused()
    keys.press("Enter")
    expect(
        page.get_by_role("dialog").get_by_role("toolbar").get_by_role("button", name="Red")
    ).to_be_focused()
    page.go_back()
    expect(listener.who.card("wild")).to_be_focused()
    keys.press("l")
    listener.who.has_heard("Bots now wait for you.")
    listener.who.card("wild").press("Enter")
    expect(page.get_by_role("dialog")).to_be_visible()
    assert page.evaluate("history.state") is None  # or the step back would silence Chromium
    keys.press("Escape")
    expect(listener.who.card("wild")).to_be_focused()
    listener.press("Red 1")
    listener.who.card("red-2").focus()
    rig(redis, listener.who.code, ["blue-3 blue-4", "red-3"])
    expect(listener.who.card("blue-3")).to_be_focused()


def test_a_moved_card_is_heard_in_its_new_place_and_a_deal_clears_old_answers(listener, seated):
    seated(["red-1 blue-2 wild", "red-3"])
    listener.who.card("red-1").focus()
    listener.page.keyboard.press("Shift+ArrowRight")
    listener.hears("! You hold 3 cards: Blue 2, Red 1 and Wild.")
    listener.who.tap("Menu", "Manage the room", "End this round", "End this round")
    listener.page.locator(".start .main").click()
    listener.who.holds(7)
    listener.who.has_heard("You hold 7 cards")
    expect(listener.page.locator("#alarm")).not_to_contain_text("You hold 3 cards")


def test_relaxed_play_is_asked_for_in_one_step_and_allowed_in_another(listener, seated, person, server):
    [eero] = seated(["red-1 blue-2", "red-3"])
    guest = Listener(person())
    guest.who.resume(server, {**eero.seat, "url": listener.who.link})
    guest.press("Ask to play relaxed")
    listener.who.has_heard("Eero asks to play relaxed")
    listener.who.resize("old")
    listener.who.screenshot("relaxed-request")
    listener.press("Allow")
    guest.who.has_heard("You now play relaxed.")
    expect(guest.page.get_by_role("button", name="Ask to play relaxed")).to_have_count(0)
    expect(listener.page.locator(".knock")).to_have_count(0)
