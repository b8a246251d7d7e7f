"""A view can close the tap gate between a driver's look at a control and its tap. A person would tap again.

So do these tests, but only when the gate did hold the tap. Tests of the gate make each gesture once.
"""

from weakref import WeakSet

from playwright.sync_api import Error, expect

from bench.tap_gate import through_gate

TRIES = 3
HELD = "the gate held a tap"
# A listener that is added on the press comes after the gate's own, and so sees its verdict.
NOTE_HELD_TAPS = f"""addEventListener('pointerdown', () => {{
    window.wasHeld = false;
    addEventListener('click', (event) => {{
        window.wasHeld = event.cancelBubble && event.defaultPrevented;
        if (wasHeld) console.debug('{HELD}') }}, {{capture: true, once: true}}) }}, true)"""

_held = WeakSet()  # the pages whose newest tap was held


def note_held_taps(page):
    page.add_init_script(NOTE_HELD_TAPS)
    page.on("console", lambda note: note.text == HELD and _held.add(page))


def tap_until_through(tap, was_held):
    for _ in range(TRIES):
        tap()
        if not was_held():
            return
    raise AssertionError(f"The gate held {TRIES} taps in a row.")


def wait_for_gate(locator):
    expect(through_gate(locator)).to_be_enabled()


def insisting(act, waits_for_gate):
    """Wraps `Locator.click`, or `check` and `uncheck`, which raise if the box stays as it was."""

    def insist(locator, **options):
        def tap():
            _held.discard(locator.page)
            try:
                act(
                    through_gate(locator) if waits_for_gate and not options.get("force") else locator,
                    **options,
                )
            except Error:
                if locator.page not in _held:
                    raise

        tap_until_through(tap, lambda: locator.page in _held and not options.get("force"))

    return insist


def once_enabled(press):
    """Wraps `Locator.press`, which does not wait for the gate to open as a click does."""

    def wait_and_press(locator, key, **options):
        wait_for_gate(locator)
        press(locator, key, **options)

    return wait_and_press
