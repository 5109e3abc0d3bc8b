"""Requests about a move or a save in the text: what it needs to know, its odds and its roll."""

from dataclasses import asdict, replace
from functools import cached_property

from rulepress.characters.character import Character
from rulepress.characters.moves import Move
from rulepress.characters.records import from_record
from rulepress.errors import RulepressError, find
from rulepress.mechanics.check import Check
from rulepress.mechanics.inputs import Input
from rulepress.requests.context import Request, log_entry
from rulepress.requests.messages import Message
from rulepress.text.numbers import listed
from rulepress.text.rolls import not_applied


class _Call:
    """The scores are a character's if one is sent who has them, and otherwise among `values`."""

    def __init__(self, request: Request) -> None:
        self._request, self._message = request, request.message
        key = find("phrase", self._message["phrase"], request.book.phrases)
        stats, bonus = tuple(self._message["stats"]), self._message.get("bonus", 0)
        self.move = Move(request.book, key, stats, "lowest" in self._message, bonus)

    @cached_property
    def character(self) -> Character | None:
        record = self._message.get("character")
        if not record or record.get("class") not in ("", *self._request.book.classes):
            return None
        character, _ = from_record(self._request.book, record)
        return None if self.move.scores_of(character) is None else character

    @property
    def title(self) -> str:
        place, written = self._message.get("title", ""), self._message["written"]
        if not place or written.casefold() in place.casefold():
            title = place or written
        else:
            title = f"{place} ({written})"
        name = self.character and self.character.name
        return f"{name}: {title}" if name else str(title)

    @property
    def own_scores(self) -> dict[str, int] | None:
        return self.move.scores_of(self.character) if self.character else None

    @property
    def caution(self) -> str:
        return self.move.past_the_table(self.own_scores or {})

    @property
    def questions(self) -> list[Input]:
        return [self._answered(one) if one.asked else one for one in self.move.questions()]

    def _answered(self, question: Input) -> Input:
        in_tray = self._request.options.answers.get(question.label, question.default)
        return replace(question, default=question.read(self._message.get("target", in_tray)))

    def check(self) -> Check:
        typed, scores = self._message.get("values", {}), self.own_scores
        if scores is None:
            wanted = self.move.scores()
            if blank := [one.label for one in wanted.values() if typed.get(one.name, "") == ""]:
                raise RulepressError(
                    f"Give the score for {listed(blank)}, or a modifier with its sign, such as +2."
                    if self.move.takes_modifier
                    else f"Give the score for {listed(blank)}."
                )
            read = self.move.read_score
            scores = {key: read(one, typed[one.name]) for key, one in wanted.items()}
        answers = {one.name: one.read(typed.get(one.name, one.default)) for one in self.questions}
        return self.move.check(scores, answers, self._request.options, self.character)


def move_form(request: Request) -> Message:
    """The form's fields, and whether enough is known to roll without asking."""
    call = _Call(request)
    own, wanted = call.own_scores, call.move.scores()
    is_signed = call.move.is_sign_special
    scores = [
        asdict(one)
        | {"default": own[key] if own else "", "is_score": True, "keeps_sign": is_signed}
        | ({"label": f"{one.label} score"} if is_signed and call.move.stats else {})
        for key, one in wanted.items()
        if own is None or key in own
    ]
    is_open = any(not (one.asked and "target" in request.message) for one in call.questions)
    return {
        "title": call.title,
        "fields": [*scores, *map(asdict, call.questions)],
        "is_own": own is not None,
        "is_ready": (own is not None or not wanted) and not is_open,
    }


def move_odds(request: Request) -> Message:
    call = _Call(request)
    check = call.check()
    sentences = check.in_full(), not_applied(check.ignored), call.caution
    return {"text": " ".join(filter(None, sentences))}


def roll_move(request: Request) -> Message:
    call = _Call(request)
    check = call.check()
    entry = log_entry(call.title, request.noting_advantage(check.resolve(request.dice)))
    if len(check.outcomes()) > 2:  # of two outcomes, one chance says it all
        entry |= {"chance": "", "note": f"{entry['note']} {check.each_chance()}".strip()}
    if call.caution:
        entry |= {"note": f"{entry['note']} {call.caution}".strip()}
    return {"entry": entry}


ACTIONS = (move_form, move_odds, roll_move)
