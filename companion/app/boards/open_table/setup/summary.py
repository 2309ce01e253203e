"""A set-up in a few sentences, so that nobody has to open its details to know what they are starting."""

from collections.abc import Iterator

from companion.app.boards import Draft
from companion.app.boards.open_table.setup.details import chosen
from companion.engine.messages import Phrase, joined, listed, message
from companion.engine.model import Json
from companion.games.open_table.state import counter_words


def summary(draft: Draft) -> Phrase:
    return joined(_sentences(draft))


def _sentences(draft: Draft) -> Iterator[Phrase]:
    counters = [counter for counter in chosen(draft, "counters") if counter["name"].strip()]
    counters = [{**each, "name": counter_words(each["name"], counters)} for each in counters]
    if counters:
        yield message("The app counts {counters}.", counters=listed(each["name"] for each in counters))
        if given := [each for each in counters if each.get("start")]:
            starts = (message("{start} {counter}", start=each["start"], counter=each["name"]) for each in given)
            yield message("Everyone starts with {counters}.", counters=listed(starts))
        limits = [(0, each["name"]) for each in counters if each.get("out_at_zero")]
        limits += [(each["out_at"], each["name"]) for each in counters if each.get("out_at") is not None]
        if limits:
            reached = (message("{start} {counter}", start=limit, counter=name) for limit, name in limits)
            yield message("A player is out at {limits}.", limits=listed(reached, "or"))
        if chosen(draft, "lowest_wins"):
            yield message("The lowest total wins.")
        elif not limits:
            yield message("The highest total wins.")
        if (end := chosen(draft, "ends_at")) is not None:
            yield message("The game ends when someone reaches {total:,}.", total=end)
    if chosen(draft, "turn_marker"):
        yield message("The app shows whose turn it is.")
    if plan := chosen(draft, "deal"):
        yield from _deal(plan)
    if asked := chosen(draft, "question"):
        words = asked.get("question")
        yield message("The sealed box asks: {question}", question=words) if words else message("You ask the box aloud.")


def _deal(plan: Json) -> Iterator[Phrase]:
    if plan.get("ring"):
        yield message("Everyone gets a secret target.")
    if cards := plan.get("cards"):
        kinds = (message("{count} × {card}", count=card.get("count", 1), card=card["name"]) for card in cards)
        yield message("The app deals {cards} in secret.", cards=listed(kinds))
    if rest := plan.get("rest"):
        yield message("Everyone else gets {card}.", card=rest)
