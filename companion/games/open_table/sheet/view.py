"""What everyone is shown of the score sheet. It holds no secret."""

from companion.engine.messages import Phrase, first_few, message, plural
from companion.engine.model import PlayerId
from companion.engine.panels import Column, Grid, Waiting
from companion.games.open_table.sheet import rules
from companion.games.open_table.sheet.prompts import SheetAsk
from companion.games.open_table.state import Tabletop

_MOST_NAMED = 2


def rounds(game: Tabletop) -> list[dict[PlayerId, int]]:
    return [
        {player: seated.cells[place] for player, seated in game.players.items() if place < len(seated.cells)}
        for place in range(rules.rounds(game))
    ]


def facts(game: Tabletop) -> list[Phrase]:
    options = game.options
    best = message("lowest wins") if options.lowest_wins else message("highest wins")
    return [best] if options.ends_at is None else [best, message("ends at {limit}", limit=options.ends_at)]


def grid(game: Tabletop) -> Grid | None:
    if not rules.is_in_use(game):
        return None
    leaders, counter = _leaders(game), game.counter(None).name
    columns = [
        Column(player, tuple(seated.cells), game.figure(player, counter), player in leaders, seated.out)
        for player, seated in game.players.items()
        if seated.cells or not seated.left
    ]
    names = first_few(map(game.name, leaders), _MOST_NAMED)
    ahead = plural("{players} leads", "{players} share the lead", len(leaders), players=names)
    shown = rules.rounds(game) if game.over else min(rules.open_round(game), rules.MOST_ROUNDS)
    return Grid(columns, shown, ahead if leaders and not game.over else "", SheetAsk.MEND)


def _leaders(game: Tabletop) -> list[PlayerId]:
    """Nobody leads until a round is complete, or while all are level."""
    if game.outcome:
        return game.outcome.winners
    leaders = rules.leaders(game)
    return leaders if rules.open_round(game) > 1 and leaders != game.still_in else []


def waiting(game: Tabletop) -> Waiting | None:
    if not rules.is_in_use(game) or game.awaited:
        return None
    round, missing = rules.open_round(game), rules.missing(game)
    if missing:
        names = first_few(map(game.name, missing), _MOST_NAMED)
        return Waiting(missing, message("Round {round} is waiting for {players}.", round=round, players=names))
    return None if game.turn else Waiting((), message("Play round {round}, then write the scores.", round=round))
