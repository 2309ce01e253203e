"""The set-up: a roll-off, the draft, the deal, and a second roll-off for who starts."""

from collections.abc import Sequence

from companion.engine.chance import Contest, Request, Value
from companion.engine.errors import require
from companion.engine.messages import message, plural
from companion.engine.model import PlayerId
from companion.games.killers import events
from companion.games.killers.pack import KillerCard, require_unique_killers, starter_pack
from companion.games.killers.rules import turns
from companion.games.killers.state import Arena, Killer, Phase

MOST_IN_DOUBLE_TROUBLE = 6


def require_room(game: Arena, players: int) -> None:
    room = players <= MOST_IN_DOUBLE_TROUBLE or not game.options.double_trouble
    require(room, message("Double Trouble seats at most {most}.", most=MOST_IN_DOUBLE_TROUBLE))


def begin(game: Arena) -> None:
    options = game.options
    require_room(game, len(game.players))
    if options.killers is None and options.pack is None and not options.real_cards:
        options.pack = starter_pack()
    # Compared by content, since a rematch is handed the starter pack like any other.
    game.starter = options.pack == starter_pack()
    game.buttons = list(game.pack.buttons)
    if options.killers is None:
        open_roll_off(game, "draft-roll")
        return
    require_unique_killers(card for cards in options.killers.values() for card in cards)
    needs = plural("{player} needs {count} killer.", "{player} needs {count} killers.", game.killers_each)
    for player in game.players:
        cards = options.killers.get(player, [])
        game.require(player, len(cards) == game.killers_each, needs)
        for card in cards:
            enlist(game, player, card)
    deal(game)
    game.phase = "fight"
    turns.start_turn(game, game.still_in[0])


def enlist(game: Arena, player: PlayerId, card: KillerCard) -> Killer:
    printed = game.pack.killer(card.name)
    skilled = card if card.skill or card.effects or printed is None else printed
    game.killers[card.name] = killer = Killer(
        name=card.name,
        player=player,
        health=card.health,
        full_health=card.health,
        attack=card.attack,
        block=card.block,
        skill=skilled.skill,
        effects=skilled.effects,
        typed=card != printed,
    )
    return killer


def deal(game: Arena) -> None:
    for killer in game.living:
        killer.events = 1
    game.tell(events.Dealt(real=game.real_events))


def open_roll_off(game: Arena, phase: Phase) -> None:
    game.phase, game.turn = phase, None
    game.roll_off = Contest(players=game.still_in, device="die")
    if len(game.still_in) == 1:
        win_roll_off(game, game.still_in[0])


def rolls_awaited(game: Arena) -> Sequence[Request]:
    if game.roll_off is None or game.picks:
        return ()
    question = message("Who picks first?") if game.phase == "draft-roll" else message("Who starts?")
    return game.roll_off.requests(game.phase, 0, question, message("Everyone rolls, and the highest takes it."))


def take_roll(game: Arena, request: Request, value: Value) -> None:
    if game.roll_off and (winner := game.roll_off.record(request.by, value)):
        win_roll_off(game, winner)


def win_roll_off(game: Arena, winner: PlayerId) -> None:
    game.roll_off = None
    game.tell(events.WonRollOff(player=winner, draft=game.phase == "draft-roll"))
    if game.phase == "start-roll":
        game.phase = "fight"
        turns.start_turn(game, winner)
        return
    order = [winner, *game.seats_after(winner)[:-1]]
    second = order[::-1] if game.options.snake_draft else order
    game.phase, game.picks = "draft", order + second if game.options.double_trouble else order
    next_pick(game)


def pick(game: Arena, card: KillerCard) -> None:
    player = game.picks.pop(0)
    killer = enlist(game, player, card)
    game.tell(events.Picked(player=player, killer=card.name))
    if game.phase != "draft":
        killer.events = 1
        game.tell(events.Dealt(real=game.real_events, killer=killer.name))
    next_pick(game)


def next_pick(game: Arena) -> None:
    if game.phase != "draft":
        return
    if game.picks:
        game.turn = game.picks[0]
    else:
        deal(game)
        open_roll_off(game, "start-roll")
