"""A new control takes no tap for a moment, and Playwright cannot tell."""

from playwright.sync_api import Locator


def through_gate(locator: Locator) -> Locator:
    """The same element, once the gate would let a tap through."""
    return locator.locator("xpath=self::*[not(ancestor-or-self::*[@data-fresh])]")
