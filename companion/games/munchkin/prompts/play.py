"""The questions of the moment: the turn, the fight, running away, and what follows it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from companion.engine.messages import Phrase, Text, as_heading, listed, message, signed
from companion.engine.model import PlayerId
from companion.engine.prompts import Answer, Blank, Choice, Prompt, Wait
from companion.games.munchkin import view, words
from companion.games.munchkin.moves.character import Die, EndTurn, Gear, Level
from companion.games.munchkin.moves.combat import AddMonster, Boost, Enhance, Fight, Help, Kill, NoteBribe
from companion.games.munchkin.moves.running import Roll, Run
from companion.games.munchkin.prompts.blanks import DIE_FACE, MONSTER, NEWCOMER, choice, number, which_monster
from companion.games.munchkin.prompts.keys import Ask
from companion.games.munchkin.prompts.sheet import sale
from companion.games.munchkin.state import WINDOW_SECONDS, Dungeon, Side

# A phone throws these in with one tap.
ONE_SHOTS = (1, 2, 3, 4, 5)


def turn(game: Dungeon) -> Prompt:
    character, steps = game.players[game.active], view.guide(game)
    end = Answer(message("End turn"), EndTurn(), "main")
    if game.fought:
        answers = [end, Answer(message("Fight again"), Fight(level=1, treasures=1), "minor", blanks=NEWCOMER)]
    else:
        answers = [
            Answer(message("Fight"), Fight(level=1, treasures=1), "main", message("for 1 level"), blanks=MONSTER),
            # A button of its own, so that the big monsters cost no extra tap.
            Answer(message("Fight for 2 levels"), Fight(level=1, treasures=1, levels=2), blanks=MONSTER),
            end,
        ]
    if not character.dead:
        answers.append(replace(sale(game), style="minor"))
    mine: Phrase
    if len(steps) == 1:
        question, mine = message("{player}'s turn is ending"), message("Your turn is ending")
    elif game.options.listen_at_the_door:
        question, mine = message("{player}: draw a Door card face down, then kick open the door"), as_heading(steps[0])
    else:
        question, mine = message("{player}: kick open the door"), as_heading(steps[0])
    hint = steps[0] if len(steps) == 1 else steps[1]
    return Prompt(Ask.TURN, question.given({"player": character.name}), answers, hint, game.turn, to_owner=mine)


def fight(game: Dungeon, extras: Sequence[Answer]) -> Iterator[Prompt]:
    combat = game.current
    numbers = [monster.number for monster in combat.monsters]
    enhancer = [
        *which_monster(game, numbers),
        number("by", message("What does the enhancer add?"), -5, 10),
        number("treasures", message("How many treasures does it add?"), -2, 3),
    ]
    cards = [
        Answer(message("Enhancer"), Enhance(monster=numbers[0], by=5), blanks=enhancer),
        Answer(message("Add a monster"), AddMonster(level=1, treasures=1), blanks=NEWCOMER),
        *extras,
    ]
    shots = [_any_shot("party", message("Party")), _any_shot("monsters", message("Monsters"))]
    yield Prompt(Ask.INTERFERE, message("Does anyone interfere?"), [*shots, *cards], standing=True)

    kill, others = (
        Answer(message("Kill"), Kill(), "main", wait=Wait(WINDOW_SECONDS, combat.changes)),
        _fighters_answers(game),
    )
    yield Prompt(Ask.FIGHT, view.standing(game), [replace(kill, explain=True), *others], view.worth(game))
    # On a phone Kill comes last, so that Run away never slides into its place.
    yield Prompt(Ask.FIGHT, view.standing(game), [*others, kill], view.worth(game), combat.fighter, seat_only=True)
    for player in game.living:
        yield from _throwing_in(game, player, [replace(card, style="minor") for card in cards])


def _fighters_answers(game: Dungeon) -> list[Answer]:
    combat = game.current
    answers = [Answer(message("Run away"), Run(), "harm" if game.short_by(combat.party) else "plain")]
    if helpers := game.could_help():
        who = (Choice(game.name(other), game.name(other), _help_note(game, other)) for other in helpers)
        answers.append(
            Answer(message("Get help"), Help(player=helpers[0]), blanks=[choice("player", message("Who helps?"), who)])
        )
    if combat.helper:
        terms = [
            number("treasures", message("How many treasures is the helper promised?"), 0, min(combat.treasures, 20)),
            Blank("text", ("note",), message("Is anything else promised?"), skip=message("Nothing else")),
        ]
        answers.append(Answer(message("Bribe"), NoteBribe(), blanks=terms))
    return answers


def _help_note(game: Dungeon, player: PlayerId) -> Phrase:
    return words.would_add(game.might(player), not game.short_by([game.current.fighter, player]))


def _any_shot(side: Side, label: Text) -> Answer:
    adds = (
        message("What does it add to the party?") if side == "party" else message("What does it add to the monsters?")
    )
    return Answer(label, Boost(side=side, by=1), blanks=[number("by", adds, -5, 10)])


def _throwing_in(game: Dungeon, player: PlayerId, cards: Sequence[Answer]) -> Iterator[Prompt]:
    """A row of one-shots for each side, on a player's phone."""

    def shots(side: Side) -> list[Answer]:
        return [*(Answer(signed(by), Boost(side=side, by=by)) for by in ONE_SHOTS), _any_shot(side, "…")]

    combat = game.current
    ours = message("One-shot for {players}", players=game.listed(combat.party))
    ours = message("One-shot for your side") if player in combat.party else ours
    # The fighter has the totals above already.
    hint: Text
    question, hint = (ours, "") if player == combat.fighter else (view.standing(game), ours)
    yield Prompt("for-party", question, shots("party"), hint, player, seat_only=True, standing=True)
    theirs = [*shots("monsters"), *cards]
    yield Prompt(
        "for-monsters", message("One-shot for the monsters"), theirs, owner=player, seat_only=True, standing=True
    )


def running(game: Dungeon) -> Iterator[Prompt]:
    """The referee takes one runner at a time, so that Bad Stuff is entered as it happens."""
    runners = [request.by for request in game.requests() if request.by]
    first, real = runners[0], game.options.real_chance
    which = which_monster(game, game.current.runners[first].chased_by)
    if real:
        answers = [
            Answer(message("Escaped"), Roll(by=first, escaped=True), "main", blanks=which),
            Answer(message("Caught"), Roll(by=first, escaped=False), "harm", blanks=which),
            replace(_roll(game, first), label=message("Let the app roll"), style="minor"),
        ]
    else:
        shown = Answer(message("We rolled a real one"), Roll(by=first, value=1), "minor", blanks=[*which, DIE_FACE])
        answers = [_roll(game, first), shown]
    yield Prompt("chance", message("Does {player} get away?", player=game.name(first)), answers, _odds(game, first))
    for player in () if real else runners:
        yield Prompt("chance", message("Run away!"), [_roll(game, player)], _odds(game, player), player, seat_only=True)


def _odds(game: Dungeon, player: PlayerId) -> Phrase:
    needs = game.needs(player)
    if not 1 < needs <= 6:
        return message("Any roll escapes.") if needs <= 1 else message("No roll escapes without a modifier.")
    return message("Roll {needs} or more to escape.", needs=needs) if needs < 6 else message("Roll a 6 to escape.")


def _roll(game: Dungeon, player: PlayerId) -> Answer:
    monster = game.among_several(game.current.runners[player].chased_by[0])
    return Answer(
        message("Roll"), Roll(by=player), "main", message("for monster {number}", number=monster) if monster else ""
    )


def counters(game: Dungeon) -> Iterator[Prompt]:
    """Between fights, a phone has its own level and gear under the thumb."""
    for player in game.living:
        answers = [
            Answer(signed(by), move(player=player, by=by), note=figure, repeats=True)
            for figure, move in ((message("level"), Level), (message("gear"), Gear))
            for by in (-1, 1)
        ]
        yield Prompt("counters", "", answers, owner=player, seat_only=True, standing=True)


def aftermath(game: Dungeon) -> Iterator[Prompt]:
    """Neither question has to be answered: the next turn clears both."""
    caught = game.caught()
    for player in caught:
        yield Prompt(
            Ask.BAD_STUFF, message("Your Bad Stuff"), _bad_stuff(player), owner=player, seat_only=True, standing=True
        )
    owing = [player for player in game.still_in if game.players[player].owes_penalty]
    for player in owing:
        sizes = [Answer(signed(by) if by else "0", Gear(player=player, by=by)) for by in range(0, -6, -1)]
        question = message("What penalty do {player}'s curses leave?", player=game.name(player))
        yield Prompt(
            Ask.PENALTY, question, sizes, listed(game.players[player].curses[:3]), player, aside=player != owing[0]
        )
    if caught:
        notes = {player: game.name(player) if len(caught) > 1 else "" for player in caught}
        answers = [replace(answer, note=notes[player]) for player in caught for answer in _bad_stuff(player)]
        question = message("Bad Stuff for {players}", players=game.listed(caught))
        yield Prompt(Ask.BAD_STUFF, question, answers, aside=bool(owing), standing=True)


def _bad_stuff(player: PlayerId) -> list[Answer]:
    lost = [choice("by", message("How much is lost?"), (Choice(by, signed(by)) for by in range(-1, -10, -1)))]
    return [
        Answer(message("Lose levels"), Level(player=player, by=-1), blanks=lost),
        Answer(message("Lose gear"), Gear(player=player, by=-1), blanks=lost),
        Answer(message("Death"), Die(player=player), "harm", confirm_on_seat=words.REALLY_DIE),
    ]
