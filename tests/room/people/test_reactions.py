from app.room.people.reactions import CROSS, KIND
from tests.room.rooms import Evening


def answers_to(evening, reaction, times=40):
    evening.events.clear()
    for _ in range(times):
        evening.do("Amra", "react", reaction=reaction, to="p2")
    return [event for event in evening.told("react") if event["player"] == "p2"]


def test_a_throw_names_its_target_and_comes_from_the_bench_too():
    evening = Evening("Amra", "Eero").deal().join("Zoe").connect("Zoe")
    evening.do("Zoe", "react", reaction=" Tomato", to="p1").do("Amra", "react", reaction="wow")
    assert evening.told("react") == [
        {"type": "react", "player": "p3", "name": "Zoe", "text": "tomato", "to": "p1"},
        {"type": "react", "player": "p1", "name": "Amra", "text": "wow"},
    ]
    assert evening.refusal("Zoe", "react", reaction="tomato", to="p9") == "no_such_player"


def test_a_bot_answers_now_and_then_in_kind_and_is_always_kind_to_a_relaxed_player():
    evening = Evening("Amra").do("Amra", "add_bot")
    answers = answers_to(evening, "tomato")
    assert 10 < len(answers) < 35
    assert {(one["text"], one["to"]) for one in answers} == {(text, "p1") for text in CROSS}
    assert {one["text"] for one in answers_to(evening, "flower")} == {*KIND}
    evening.do("Amra", "set_player", player="p1", relaxed=True)
    assert {one["text"] for one in answers_to(evening, "tomato")} == {*KIND}


def test_a_bot_answers_some_hits_of_a_person():
    evening = Evening("Amra").do("Amra", "add_bot")
    for _ in range(30):
        evening.deal(["red-draw2", "blue-1"], top="red-9", draw="green-1 green-2").play("Amra", "red-draw2")
    assert 2 < len(evening.told("react")) < 18
