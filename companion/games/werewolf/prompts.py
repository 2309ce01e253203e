"""The questions. They are the same whatever a player's role: what a pick does is on the card."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from functools import lru_cache

from companion.engine.messages import message, plural
from companion.engine.model import PlayerId
from companion.engine.prompts import Answer, Prompt
from companion.games.werewolf.moves import Lock, Pick, Shoot, Vote
from companion.games.werewolf.state import Village

Living = tuple[tuple[PlayerId, str], ...]

_MOST_NAMED = 3


class Ask(StrEnum):
    """The keys of the questions."""

    END_NIGHT = "end-night"
    PICK = "pick"
    END_DAY = "end-day"
    VOTE = "vote"
    SHOOT = "shoot"


def open_prompts(game: Village) -> Iterator[Prompt]:
    if game.hunter:
        yield _shoot(game, game.hunter)
        return
    living = tuple((player, game.name(player)) for player in game.still_in)
    ask = _pick if game.time == "night" else _vote
    yield _lock(game)
    yield from (ask(game, player, living) for player in game.still_in)


def _lock(game: Village) -> Prompt:
    """It is confirmed, because an undo cannot take back a role that the table has been told."""
    missing = game.awaited
    if game.time == "night":
        key, label, sure = Ask.END_NIGHT, message("End the night now"), message("End the night with picks missing?")
        question = plural("Waiting for {count} pick", "Waiting for {count} picks", len(missing))
        hint = message("The night ends by itself when the last pick is in.")
    else:
        key, label, sure = (
            Ask.END_DAY,
            message("Show the votes now"),
            message("Count the missing votes as abstentions?"),
        )
        question = plural("Waiting for {count} vote", "Waiting for {count} votes", len(missing))
        hint = message("The votes are shown when the last one is in.")
    if len(missing) <= _MOST_NAMED:
        question = message("Waiting for {players}", players=game.listed(missing))
    return Prompt(key, question, [Answer(label, Lock(), confirm=sure)], hint)


@lru_cache(maxsize=256)
def _naming(move: type[Pick | Vote], player: PlayerId, living: Living) -> Sequence[Answer]:
    """It is cached because 24 players have 576 in all."""
    return tuple(Answer(name, move(player=player, target=other), player=other) for other, name in living)


def _pick(game: Village, player: PlayerId, living: Living) -> Prompt:
    done = player in game.handed_in
    question = message("Change {player}'s pick") if done else message("{player}'s pick")
    return Prompt(
        Ask.PICK,
        question.given({"player": game.name(player)}),
        _naming(Pick, player, living),
        message("Your card says what your pick does."),
        player,
        to_owner=message("Change your pick") if done else message("Pick a player"),
        secret=True,
        aside=done,
        at_hand=done,
    )


def _vote(game: Village, player: PlayerId, living: Living) -> Prompt:
    done = player in game.handed_in
    question = message("Change {player}'s vote") if done else message("{player}'s vote")
    return Prompt(
        Ask.VOTE,
        question.given({"player": game.name(player)}),
        [*_naming(Vote, player, living), Answer(message("Abstain"), Vote(player=player, target=None))],
        message("Everyone sees your vote once all are in."),
        player,
        to_owner=message("Change your vote") if done else message("Who should be voted out?"),
        secret=True,
        aside=done,
        at_hand=done,
    )


def _shoot(game: Village, hunter: PlayerId) -> Prompt:
    answers = [
        Answer(
            game.name(other),
            Shoot(player=hunter, target=other),
            tile=other,
            confirm=message("Shoot {player}?", player=game.name(other)),
        )
        for other in game.still_in
    ]
    question = message("Who does {player} shoot?", player=game.name(hunter))
    return Prompt(Ask.SHOOT, question, answers, owner=hunter, to_owner=message("Who do you shoot?"))
