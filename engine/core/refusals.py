"""Why a move is refused."""

from engine.cards import face_of, faces_of, showing
from engine.core.legality import bar_on, offered
from engine.refusal import Refused
from engine.state import Game

REASONS = {
    "round_over": "The round is over.",
    "no_such_seat": "There is no such seat.",
    "unknown_move": "There is no such move.",
    "seat_out": "You are out of this round.",
    "not_your_turn": "It is not your turn.",
    "not_in_hand": "You do not hold that card.",
    "does_not_fit": "That card has neither the colour in play nor the top card's rank.",
    "only_drawn_card": "After drawing you can only play the drawn card, or pass.",
    "finish_the_run": "You must now play another card of the same number.",
    "penalty_pending": "That card does not answer the pending penalty.",
    "blocked": "That card was blocked, and cannot be tried again this turn.",
    "name_a_color": "Name a colour first.",
    "bad_color": "Name one of the four colours of the side in play.",
    "bad_target": "Choose another seat that is still in, to swap hands with.",
    "must_play": "You hold a card that fits, and must play.",
    "nothing_drawn": "You can only pass after drawing a card that fits.",
    "no_color_needed": "There is no colour to name now.",
    "no_challenge": "There is nothing to challenge.",
    "not_exposed": "You have no UNO to call.",
    "missed_catch": "That player cannot be caught now.",
}
# Causes that share the code `not_your_turn` or `must_play`.
CAUSES = {
    "no_jump_on_penalty": "Nobody can jump in while a penalty waits for its answer.",
    "no_jump_in_mid_turn": "Nobody can jump in until the player on turn has finished their move.",
    "no_jump_with_that": "Out of turn, only the twin of a coloured top card can jump in.",
    "must_play_drawn": "The card that you drew fits, and must be played.",
}
UNFINISHED = {"drawn": "only_drawn_card", "more": "finish_the_run", "color": "name_a_color"}


def refuse(code: str, why: str | None = None) -> Refused:
    return Refused(code, CAUSES[why] if why else REASONS[code], why)


def why_not(game: Game, seat: int, name: str) -> Refused:
    """For a card that `allowed` leaves out."""
    if name not in showing(game.hands[seat], game.side):
        return refuse("not_in_hand")
    face = face_of(name)
    if face in offered(game, seat) and (bar := bar_on(game, faces_of(game.hands[seat], game.side), face)):
        return Refused("does_not_fit", bar.message, bar.why)
    if seat != game.turn:
        return refuse("not_your_turn", _why_no_jump(game, name))
    if game.blocked and game.rules.book.deck.kinds[game.side][face].blocked_by:
        return refuse("blocked")
    return refuse(UNFINISHED.get(game.phase) or ("penalty_pending" if game.pending else "does_not_fit"))


def _why_no_jump(game: Game, name: str) -> str | None:
    out_of_turn = game.rules.book.out_of_turn
    if not out_of_turn:
        return None
    if face_of(name) not in out_of_turn(game):
        return "no_jump_with_that"
    return "no_jump_on_penalty" if game.pending else "no_jump_in_mid_turn"
