"""The question that Blind Bastard asks at each step of a round."""

from collections.abc import Iterator

from companion.engine.messages import Text, in_context, joined, message
from companion.engine.prompts import Answer, Blank, Prompt
from companion.games.murderville.blind_bastard.moves import Bet, Call, Concede, Match, Raise, Throw, Wager, Walk
from companion.games.murderville.blind_bastard.payments import money
from companion.games.murderville.blind_bastard.rules import BlindRules
from companion.games.murderville.blind_bastard.state import BlindDuel
from companion.games.murderville.prompts import (
    Ask,
    Wording,
    challenge_prompt,
    higher_wins,
    levels_answer,
    number_answers,
    throw_prompts,
)

FACE_DOWN = Wording(
    message("Whose card is higher?"),
    message("Turn the cards over!"),
    message("My card is higher"),
    message("{player}'s card is higher"),
)


def open_prompts(game: BlindRules) -> Iterator[Prompt]:
    duel = game.duel
    if duel is None and game.tally is None:
        yield challenge_prompt(game)
    elif duel and not duel.tied and duel.step == "throw":
        links = [levels_answer(game, Throw)]
        yield from throw_prompts(game, FACE_DOWN, higher_wins(game, Throw), links, again=duel.throws > 0)
    elif duel and not duel.tied:
        yield {
            "bet": _bet_prompt,
            "call": _call_prompt,
            "raised": _call_prompt,
            "wager": _wager_prompt,
            "match": _match_prompt,
        }[duel.step](game, duel)


def _amount(game: BlindRules, question: Text, low: int) -> list[Blank]:
    limit = game.options.limit
    asked = joined([question, message("Up to {cents:money}.", cents=limit)])
    return [Blank("money", ("amount",), asked, low=low, high=limit, cents=True)]


def _bet_prompt(game: BlindRules, duel: BlindDuel) -> Prompt:
    limit = game.options.limit
    amounts = sorted({0, limit // 4, limit // 2, limit})
    answers = [Answer(money(cents) if cents else in_context("no bet", "None"), Bet(amount=cents)) for cents in amounts]
    another = _amount(game, message("How much?"), 0)
    answers.append(Answer(message("Another amount"), Bet(amount=0), "minor", blanks=another))
    question = message("What does {player} bet?", player=game.name(duel.target))
    hint = message("The limit is {cents:money}.", cents=limit)
    return Prompt(Ask.BET, question, answers, hint, duel.target, to_owner=message("What do you bet?"))


def _call_prompt(game: BlindRules, duel: BlindDuel) -> Prompt:
    limit, least = game.options.limit, duel.bet + 1
    less = _amount(game, message("Raise to what total?"), least)
    answers = [
        Answer(message("Call"), Call(), "main", money(duel.bet)),
        Answer(message("Raise"), Raise(amount=limit), note=message("to {cents:money}", cents=limit)),
        Answer(message("Walk away"), Walk(), note=message("loses a card")),
        Answer(message("Raise by less"), Raise(amount=least), "minor", blanks=less),
    ]
    return Prompt(
        Ask.CALL,
        message("Does {player} call {cents:money}?", player=game.name(game.bettor), cents=duel.bet),
        answers,
        message("Walking away loses the card, but no money."),
        game.bettor,
        to_owner=message("Do you call {cents:money}?", cents=duel.bet),
    )


def _wager_prompt(game: BlindRules, duel: BlindDuel) -> Prompt:
    most = game.most_wagered
    blanks = [
        Blank("number", ("cards",), message("How many cards?"), low=1, high=most),
        Blank("number", ("total",), message("What do they add up to?"), low=1, high=most * game.options.top_level),
    ]
    counts = number_answers(Wager(cards=0), "cards", range(most + 1), message("How many cards?"))
    return Prompt(
        Ask.WAGER,
        message("How many more cards does {player} wager?", player=game.name(duel.target)),
        [*counts, Answer(message("Enter the total too"), Wager(cards=1), "minor", blanks=blanks)],
        message("They go face up, and {player} must reach their total.", player=game.name(duel.challenger)),
        duel.target,
        to_owner=message("How many more cards do you wager?"),
    )


def _match_prompt(game: BlindRules, duel: BlindDuel) -> Prompt:
    counts = number_answers(Match(cards=1), "cards", range(1, game.most_matched + 1), message("How many cards?"))
    label, sure = message("Concede"), message("Do you concede? You lose this round.")
    if duel.bet:
        label = message("Concede, and lose the bet too")
        sure = message("Do you concede? You lose this round and {cents:money}.", cents=duel.bet)
    hint = message("Together they must reach the total wagered.")
    if duel.total:
        hint = message("Together they must reach {total}.", total=duel.total)
    return Prompt(
        Ask.MATCH,
        message("How many cards does {player} match with?", player=game.name(duel.challenger)),
        [*counts, Answer(label, Concede(), "minor", confirm_on_seat=sure)],
        hint,
        duel.challenger,
        to_owner=message("How many cards do you match with?"),
    )
