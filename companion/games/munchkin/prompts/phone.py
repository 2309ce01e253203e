"""What a player's phone is asked: one question, their own character behind "Me", and the rest behind "More"."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from companion.engine.messages import as_heading, joined, listed, message
from companion.engine.model import PlayerId
from companion.engine.prompts import Answer, Prompt
from companion.games.munchkin import view, words
from companion.games.munchkin.moves.character import Class, Race, Sell
from companion.games.munchkin.moves.helping import AskForHelp, OfferHelp, RefuseHelp
from companion.games.munchkin.prompts import answers, more, sheet
from companion.games.munchkin.prompts.extras import Extras
from companion.games.munchkin.prompts.keys import Ask
from companion.games.munchkin.state import Dungeon

_Own = partial(Prompt, seat_only=True)


def prompts(game: Dungeon, player: PlayerId, extras: Extras) -> Iterator[Prompt]:
    interrupted = extras.interruption is not None and extras.interruption.owner == player
    if not interrupted and (question := _question(game, player)):
        yield question
    yield _me(game, player, extras)
    if player in game.living:
        rare = [answer for answer in _rare(game, player, extras) if answer.move.open_to(game, player)]
        yield _Own(more.key(game), message("More"), rare, owner=player, aside=True)


def _question(game: Dungeon, player: PlayerId) -> Prompt | None:
    character, combat = game.players[player], game.combat
    if player in game.still_to_roll():
        return _running(game, player)
    if character.owes_penalty:
        question, curses = (
            message("How much gear do your curses still cost you?"),
            listed(map(words.curse, character.curses[:3])),
        )
        return _Own(Ask.OWN_PENALTY, question, answers.penalties(player), curses, player)
    if combat is None and player == game.turn:
        return _turn(game)
    if character.dead:
        return None
    if player in game.caught():
        question = message("You were caught. What is the Bad Stuff?")
        return _Own(Ask.BAD_STUFF, question, answers.bad_stuff(player), owner=player, standing=True)
    if combat is None or combat.running:
        return _Own(Ask.COUNTERS, "", sheet.counters(player), owner=player, standing=True)
    if player == combat.fighter:
        return _fighting(game)
    return _asked(game, player) if player == game.asked_to_help() else _watching(game, player)


def _turn(game: Dungeon) -> Prompt:
    player, steps = game.active, view.guide(game)
    if player in game.caught():
        given, hint = [*answers.bad_stuff(player), answers.END_TURN], steps[0]
        return _Own(Ask.OWN_TURN, message("Take the Bad Stuff, then end your turn"), given, hint, player)
    if len(steps) == 1:
        return _Own(Ask.OWN_TURN, message("Your turn is ending"), [answers.END_TURN], steps[0], player)
    given = [*answers.FIGHTS, replace(answers.END_TURN, style="plain")]
    return _Own(Ask.OWN_TURN, as_heading(steps[0]), given, steps[1], player)


def _fighting(game: Dungeon) -> Prompt:
    """Run away comes last, so that it never slides into the place of Kill."""
    combat, winning = game.current, not game.short_by(game.current.party)
    helping = answers.bribe(game) if combat.helper else _accept_help(game) or _ask_for_help(game)
    given = [answers.kill(game)] if winning else []
    if helping:
        given.append(helping if winning or combat.helper else replace(helping, style="main"))
    given += [answers.boost(game, "party", combat.fighter), answers.run(game)]
    if asked := game.asked_to_help():
        question = message("You have asked {player} for help", player=game.name(asked))
    else:
        question = message("You are winning") if winning else message("You are losing. What do you do?")
    return _Own(Ask.FIGHT, question, given, owner=combat.fighter)


def _accept_help(game: Dungeon) -> Answer | None:
    offers = game.offering()
    if len(offers) > 1:
        who = answers.which_helper(game, message("Whose help do you accept?"), offers)
        return Answer(message("Accept help"), AskForHelp(player=offers[0]), note=game.listed(offers), blanks=[who])
    if not offers:
        return None
    label = message("Accept {player}'s help", player=game.name(offers[0]))
    return Answer(label, AskForHelp(player=offers[0]), note=answers.would_add(game, offers[0]), player=offers[0])


def _ask_for_help(game: Dungeon) -> Answer | None:
    others = [other for other in game.could_help() if other != game.asked_to_help()]
    if not others:
        return None
    label = message("Ask someone else") if game.asked_to_help() else message("Ask for help")
    who = answers.which_helper(game, message("Whom do you ask?"), others)
    return Answer(label, AskForHelp(player=others[0]), blanks=[who])


def _asked(game: Dungeon, player: PlayerId) -> Prompt:
    fighter = game.name(game.fighter)
    given = [
        Answer(message("Yes, I help"), OfferHelp(player=player), "main", answers.would_add(game, player)),
        Answer(message("No, I stay out"), RefuseHelp(player=player)),
    ]
    hint = message("If you lose, you have to run away too.")
    return _Own(Ask.ASKED_TO_HELP, message("Will you help {player}?", player=fighter), given, hint, player)


def _watching(game: Dungeon, player: PlayerId) -> Prompt:
    """The helper has the two boosts alone."""
    given = [
        Answer(message("Offer to help: {adds:+}", adds=game.might(player)), OfferHelp(player=player), "main"),
        Answer(message("Take my offer back"), RefuseHelp(player=player)),
        answers.boost(game, "party", player),
        answers.boost(game, "monsters", player),
    ]
    helping = message("You are helping {player}", player=game.name(game.fighter))
    return _Own(Ask.INTERFERE, helping if player == game.current.helper else "", given, owner=player, standing=True)


def _running(game: Dungeon, player: PlayerId) -> Prompt:
    real, odds = game.options.real_chance and game.options.players_report, words.odds(game.needs(player))
    if real:
        given = answers.real_roll(game, player)
    else:
        given = [] if game.options.real_chance else [answers.roll(game, player)]
    if player in game.caught():
        question = message("Take the Bad Stuff, then roll for the next monster")
        return _Own("chance", question, [*answers.bad_stuff(player), *given], odds, player)
    return _Own(
        "chance", message("Roll the die. Did you get away?") if real else message("Run away!"), given, odds, player
    )


def _me(game: Dungeon, player: PlayerId, extras: Extras) -> Prompt:
    character = game.players[player]
    rest = [
        *(answer for answer in (*sheet.level(game, player), *sheet.gear(player)) if not answer.repeats),
        *sheet.character(game, player),
        *extras.on_the_sheet.get(player, ()),
        *(answer for answer in sheet.items(game, player) if not isinstance(answer.move, Sell)),
    ]

    def is_everyday(answer: Answer) -> bool:
        return isinstance(answer.move, Class | Race) and answer.blanks[0].kind == "choice"

    given = [*sheet.counters(player), *(each if is_everyday(each) else replace(each, style="minor") for each in rest)]
    title = message("Me: level {level}, gear {gear:+}", level=character.level, gear=character.gear)
    hint = joined([words.kinds(character), sheet.inventory(character)], "\n")
    return _Own(Ask.ME, title, given, hint, player, aside=True, at_hand=True, standing=True)


def _rare(game: Dungeon, player: PlayerId, extras: Extras) -> Iterator[Answer]:
    combat = game.combat
    if combat is None and player == game.turn:
        yield sheet.sale(game)
        if game.fought:
            yield replace(answers.FIGHT_AGAIN, style="plain")
    elif combat and not combat.running:
        if player == combat.fighter:
            if game.offering() and (ask := _ask_for_help(game)):
                yield ask
            yield Answer(message("Stop asking for help"), AskForHelp(player=None))
        if player in (combat.fighter, game.asked_to_help()):
            yield answers.boost(game, "monsters", player)
        yield from answers.monster_cards(game, player)
        yield from (replace(answer, style="plain") for answer in extras.in_a_fight)
    if player == game.fighter or player in game.escapes:
        yield from more.rare(game)
    yield from more.shared_win(game, player)
    yield from extras.rare
