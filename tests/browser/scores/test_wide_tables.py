"""A table that scrolls sideways comes to rest on whole columns, since half of 40 reads as 4."""

from tests.browser.table.test_strip import NAMES

# The cells that show in part, wherever a scroll is aimed.
CUT_CELLS = """() => [...document.querySelectorAll('.sideways')].flatMap((table) =>
    [0, 25, 70, 130, 9999].flatMap((aim) => {
        table.scrollTo(document.dir === 'rtl' ? -aim : aim, 0);
        const [whole, first] = [table, table.querySelector('th')].map((one) => one.getBoundingClientRect());
        const [from, to] = document.dir === 'rtl' ? [whole.left, first.left] : [first.right, whole.right];
        return [...table.querySelectorAll('td')].filter((cell) => {
            const {left, right, width} = cell.getBoundingClientRect();
            const shown = Math.min(right, to) - Math.max(left, from);
            return (shown > 3 && shown < width - 3) || cell.scrollWidth > cell.clientWidth + 1;
        }).map((cell) => `${table.getAttribute('aria-label')} at ${aim}: ${cell.textContent}`);
    }))"""


def test_no_number_shows_in_part(thumb):
    thumb.deal(["red-1", *["wild blue-1"] * 9], {"target_score": 500}, NAMES)
    thumb.play("red-1")
    thumb.tap(".totals")
    thumb.press("Score sheet")
    thumb.find(".fame td")
    for direction, size in (("ltr", (320, 568)), ("ltr", (1440, 900)), ("rtl", (390, 844))):
        thumb.run("(direction) => { document.dir = direction }", direction)
        thumb.resize(*size)
        thumb.rest()
        thumb.screenshot(f"wide-tables-{size[0]}")
        assert thumb.run(CUT_CELLS) == [], size
