"""Describes each move that the hard bot could make as a few named numbers. It knows a card by its kind."""

from collections.abc import Iterable
from functools import cache

from engine.book import Facing
from engine.bots.memory import Memory
from engine.bots.turn import Turn
from engine.cards import OTHER_SIDE, Face, Side, face_of
from engine.kinds import Deck, Kind
from engine.state import Move

Features = dict[str, float]

_LONGEST_RUN = 5


@cache
def _label(kind: Kind) -> str:
    if kind.attacks:
        return ("wild_draw" if kind.wild else "draw_card") if kind.draws else "drawcolor"
    traits = {
        "wild": kind.wild,
        "skip": kind.skips,
        "skipall": kind.again,
        "reverse": kind.reverses,
        "flip": kind.flips,
    }
    return next((label for label, has in traits.items() if has), "number")


@cache
def _draw_cards(deck: Deck, side: Side) -> frozenset[Face]:
    return frozenset(face for face, kind in deck.kinds[side].items() if kind.draws)


class Describer:
    def __init__(self, turn: Turn) -> None:
        self.turn = turn
        self.view = turn.view
        self.book = turn.rules.book
        self.kinds = self.book.deck.kinds[turn.view["side"]]
        self.memory = Memory(turn)
        self.hand = [*map(face_of, turn.view["hand"])]
        self.counts = turn.view["counts"]
        self.others = turn.others()
        self.rivals = [seat for seat in self.others if not turn.is_partner(seat)]
        self.partners = [seat for seat in self.others if seat not in self.rivals]
        self.leader = min(self.rivals, key=self.counts.__getitem__)
        self._attacks = self.memory.sets.of(_draw_cards(self.book.deck, turn.view["side"]))

    def situation(self) -> tuple[float, ...]:
        """Each feature has one weight for each of these, so that it can matter more at some moments."""
        mine, theirs = 1 / len(self.hand), 1 / self.counts[self.leader]
        return (1.0, mine, theirs, mine * theirs, self._mood())

    def _mood(self) -> float:
        """Whatever else changes this game most: the dark side, a partner's lead, or a hand near the limit."""
        if len(self.book.deck.sides) == 2:
            return float(self.view["side"] == "dark")
        if self.partners:
            return 1 / min(self.counts[seat] for seat in self.partners)
        return len(self.hand) / self.book.hand_limit if self.book.hand_limit else 0

    def describe(self, move: Move) -> Features:
        pending = self.view["pending"]
        if move["type"] == "play":
            return self._play(face_of(move["card"]), move)
        if move["type"] == "color":
            return self._name(move["color"])
        if move["type"] == "challenge" and pending:
            held = self.memory.holds(pending["by"], self.memory.sets.colored[self.memory.color_before])
            return {"challenge": 1, "challenge_odds": held if self.memory.color_before else 0}
        if pending:
            fatal = 0 < self.book.hand_limit <= len(self.hand) + pending["count"]
            return {"take_penalty": 1, "penalty_size": pending["count"] / 4, "knocks_self_out": fatal}
        top = face_of(self.view["top"] or "wild")
        features = self._leaves(self.hand, self.view["color"], top.rank, self.others[0])
        if move["type"] == "pass":
            return {**features, "keep_drawn": 1}
        risky = 0 < self.book.hand_limit <= len(self.hand) + (self.book.draw_limit or 5)
        return {**features, "draw": 1, "draw_many": self.book.draw_limit != 1, "knocks_self_out": risky}

    def _name(self, color: str) -> Features:
        features = self._leaves(self.hand, color, "wild", self.others[0])
        if self.kinds[face_of(self.view["top"] or "wild")].once_named:
            features["color_comes_soon"] = features["color_unseen"]
        return features

    def _moves_again(self, face: Face) -> bool:
        kind = self.kinds[face]
        if kind.again or len(self.others) > 1:
            return kind.again
        return kind.attacks != kind.reverses or kind.skips

    def _play(self, face: Face, move: Move) -> Features:
        rest, kind = self.turn.left_after(move), self.kinds[face]
        if move.get("more"):
            face = self._end_of_run(face, rest)
        color = face.color or move.get("color")
        deflects = bool(self.view["pending"]) and not kind.draws
        if kind.flips:
            features = self._flip()
        elif self._moves_again(face) and not deflects:
            features = self._run(rest, color, face.rank)
        else:
            steps = (2 if (kind.attacks or kind.skips) and not deflects else 1) * (-1 if kind.reverses else 1)
            responder = self.turn.seat_after(steps)
            features = self._leaves(rest, color, face.rank, responder) if responder in self.others else {}
        features[_label(kind)] = 1
        if not kind.flips:
            features |= self._shape(rest, face)
        if kind.attacks or kind.skips or deflects:
            features |= self._blow(face, kind, color, rest, deflects)
        if shed := len(self.hand) - 1 - len(rest):
            features["extra_cards"] = shed
        if kind.sheds:
            features["sheds"] = 1
        if kind.moves_hands and not move.get("more"):
            features |= self._new_hand(kind, move, rest)
        if self.book.bars:
            finishers = sum(map(self.turn.can_finish_on, rest))
            features |= {"no_last_card": not finishers, "last_cards_left": finishers / (len(rest) or 1)}
        return features

    def _end_of_run(self, first: Face, rest: list[Face]) -> Face:
        run = [face for face in self.hand if face not in rest]
        run.remove(first)
        return max(run, key=lambda face: sum(other.color == face.color for other in rest))

    def _leaves(self, hand: list[Face], color: str | None, rank: str, responder: int) -> Features:
        """How good it is to hand this top card on."""
        memory, sets = self.memory, self.memory.sets
        colored = sets.colored[color] if color else 0
        matching = sets.matching(color, rank)
        replies = memory.unseen & matching
        answers = memory.holds(responder, matching | sets.wilds)
        length = sum(face.color == color for face in hand) if color else 0
        no_wild = all(face.color for face in hand)
        covered = (replies & self._cover(hand)).bit_count() / (replies.bit_count() or 1)
        who = "partner" if responder in self.partners else "rival"
        features = {
            f"{who}_answers": answers,
            f"{who}_goes_out": answers / self.counts[responder] ** 2,
            f"{who}_nearly_out": 1 / self.counts[responder],
            f"{who}_changes_color": memory.holds(responder, matching & ~colored),
            f"{who}_attacks": memory.holds(responder, colored & self._attacks),
            "leader_has_color": memory.holds(self.leader, colored),
            "last_rival_has_color": memory.holds(self.rivals[-1], colored),
            "color_length": min(length, 4) / 2,
            "color_held": length > 0,
            "color_unseen": (memory.unseen & colored).bit_count() / (memory.unseen.bit_count() or 1) * 4,
            "can_follow": covered if no_wild else 1,
            "can_follow_without_wild": covered,
        }
        if self.partners:
            features["partner_has_color"] = memory.holds(
                min(self.partners, key=self.counts.__getitem__), colored
            )
        return features

    def _cover(self, hand: list[Face]) -> int:
        """The top cards on which one of these coloured cards would fit."""
        cover = 0
        for face in hand:
            if face.color:
                cover |= self.memory.sets.matching(face.color, face.rank)
        return cover

    def _shape(self, rest: list[Face], played: Face) -> Features:
        """How good the hand is that stays behind."""
        unseen = self.memory.unseen
        colors = {face.color for face in rest}
        repeats = [face for face in rest if self._moves_again(face) and face.color]
        features = {
            "colors_left": len(colors - {None}) / 2,
            "cover_left": (unseen & self._cover(rest)).bit_count() / (unseen.bit_count() or 1) * 2,
            "wild_left": None in colors,
            "only_wilds_left": colors <= {None},
            "twin_left": played in rest,
            "rank_left": any(face.rank == played.rank and face != played for face in rest),
            "runs_left": sum(any(o.color == face.color and o is not face for o in rest) for face in repeats)
            / 2,
            "plain_cards_left": 1 / (1 + sum(not self._moves_again(face) for face in rest if face.color)),
        }
        if self.book.hand_limit:
            features["largest_answer_left"] = max((self.kinds[face].draws for face in rest), default=0) / 5
            features["swaps_left"] = any(self.kinds[face].asks_target for face in rest)
            sheddable = (sum(o.color == face.color for o in rest) for face in rest if self.kinds[face].sheds)
            features["shed_left"] = max(sheddable, default=0) / (len(rest) or 1)
        return features

    def _run(self, rest: list[Face], color: str | None, rank: str) -> Features:
        length = self._longest_run(rest, color, rank, _LONGEST_RUN)
        follows = any(face.color and (face.color == color or face.rank == rank) for face in rest)
        return {
            "run_length": length / 2,
            "run_follows": follows,
            "run_stops": length == 0,
            "run_goes_out": length == len(rest),
            "run_leaves_one": length == len(rest) - 1,
        }

    def _longest_run(self, hand: list[Face], color: str | None, rank: str, depth: int) -> int:
        """How many more cards can be played before a rival moves. A `color` of None is any colour."""
        best = 0
        if len(hand) > 10:  # such a hand is far from going out, and has too many orders to try
            depth = min(depth, 2)
        for face in dict.fromkeys(hand):
            if len(hand) == 1 and self.book.bars and not self.turn.can_finish_on(face):
                break
            if face.color is None or color in (None, face.color) or face.rank == rank:
                length = 1
                if depth > 1 and self._moves_again(face):
                    rest = hand.copy()
                    rest.remove(face)
                    length += self._longest_run(rest, face.color, face.rank, depth - 1)
                best = max(best, length)
                if best == depth:
                    break
        return best

    def _strength(self, cards: Iterable[str], side: Side) -> float:
        kinds = (self.book.deck.kinds[side][face_of(card)] for card in cards)
        return sum(kind.wild + kind.attacks + kind.again / 2 for kind in kinds)

    def _flip(self) -> Features:
        backs, away, rival = self.view["backs"] or [], OTHER_SIDE[self.view["side"]], self.rivals[0]
        following = backs[rival] or []
        features = {
            "flip_gives_up": self._strength(self.view["hand"], self.view["side"]) / 2,
            "flip_arms_next": self._strength(following, away) / 2,
            "flip_arms_leader": self._strength(backs[self.leader] or [], away) / self.counts[self.leader],
            "flip_next_colors": len({face_of(back).color for back in following}) / 2,
            "flip_disarms_next": self.memory.holds(rival, self.memory.sets.wilds),
            "flip_gives_up_colors": len({face.color for face in self.hand}) / 2,
        }
        if top := self.memory.under_flip:
            fits = any(
                face.color in (None, top.color) or face.rank == top.rank for face in map(face_of, following)
            )
            features["flip_answered" if fits else "flip_unanswered"] = 1
        return features

    def _blow(self, face: Face, kind: Kind, color: str | None, rest: list[Face], deflects: bool) -> Features:
        """What a card does to the player whom it hits."""
        pending, sets = self.view["pending"], self.memory.sets
        victim = self.turn.seat_after(-1 if kind.reverses else 1) if deflects else self.turn.victim_of(kind)
        size = kind.draws + (pending["count"] if pending else 0)
        features: Features = {"deflects": 1} if deflects else {}
        if victim not in self.others:
            features["hits_self"] = 1
        elif victim in self.partners:
            features["hits_partner" if size or kind.attacks else "skips_partner"] = 1
        else:
            features["victim_nearly_out"] = 1 / self.counts[victim]
            if self.book.hand_limit:
                features["blow_size"] = size / 5
                features["victim_near_limit"] = (
                    min(1, (self.counts[victim] + size) / self.book.hand_limit) ** 3
                )
            if kind.attacks and not kind.draws and color:
                features["color_held_by_victim"] = self.memory.holds(victim, sets.colored[color])
        if answers := self._answers(Facing(kind, face, color)):
            features["stack_card_left"] = not answers.isdisjoint(rest)
            if victim in self.others:
                features["stack_comes_back"] = self.memory.holds(victim, sets.of(answers))
            else:
                features["answers_self"] = features["stack_card_left"]
        if self.book.challenge and kind.wild and not pending:
            features["bluff"] = any(other.color and other.color == self.view["color"] for other in rest)
            features["invites_challenge"] = min(len(rest), 7) / 7
        return features

    def _answers(self, facing: Facing) -> set[Face]:
        replies = [reply for reply in self.book.replies if reply.meets(facing.newest)]
        return {
            face for reply in replies for face, kind in self.kinds.items() if reply.fits(facing, face, kind)
        }

    def _new_hand(self, kind: Kind, move: Move, rest: list[Face]) -> Features:
        if kind.wild and not kind.asks_target:  # all hands are mixed
            received = (len(rest) + sum(self.counts[seat] for seat in self.others)) / (len(self.others) + 1)
        elif (giver := move.get("target", self.others[-1])) in self.partners:
            return {"swaps_with_partner": 1}
        else:
            received = self.counts[giver]
        return {"swap_gain": (len(rest) - received) / (len(rest) + received) * 3}
