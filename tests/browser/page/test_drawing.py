"""Drawing only shows the store. drivers/only_draws.js holds that in every test."""

CHANGE_HISTORY_ON_DRAWING = """() => {
    const create = document.createElement;
    document.createElement = (tag) => {
        document.createElement = create;
        history.replaceState(history.state, '');
        return document.createElement(tag) } }"""


def test_sheets_that_need_a_request_or_a_command_are_drawn_without_one(person, server):
    amra = person()
    amra.page.goto(server.url)
    amra.tap("Play against bots")
    amra.page.locator(".table").wait_for()  # a deal closes the menu
    amra.tap("Menu", "Manage the room", "End this round", "End this round")
    amra.sees("nobody wins it")
    amra.tap("Menu", "Score sheet")
    amra.sees("Hall of fame")
    assert (amra.page.evaluate("drawings") > 0, amra.errors) == (True, [])


def test_a_side_effect_of_drawing_is_noticed(person, server):
    amra = person()
    amra.create(server.url)
    amra.page.evaluate(CHANGE_HISTORY_ON_DRAWING)
    amra.tap("Chat")
    amra.sees("No messages yet.")
    assert amra.errors == ["The page calls replaceState while it draws."]
    amra.errors.clear()
