"""The reveal: who was who, and then each night and each day, from the events that stand."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from companion.engine.corrections import Corrected
from companion.engine.events import Began, Ended, Event
from companion.engine.messages import Text, as_heading, in_context, joined, message, number, plural
from companion.engine.model import PlayerId
from companion.engine.story import Arrow, Beat, Chapter, Fate, Ink, Pawn
from companion.games.werewolf import events
from companion.games.werewolf.events import Death, Hunted, Shot, VotesShown, voters_by_target
from companion.games.werewolf.roles import Role
from companion.games.werewolf.rules import SLEEPERS
from companion.games.werewolf.state import Village

E = TypeVar("E", bound=Event)

INKS: dict[Role, Ink] = {"werewolf": "harm", "seer": "accent", "doctor": "good"}


@dataclass
class Stretch:
    """A night or a day."""

    title: Text
    living: set[PlayerId]  # at any time in it
    told: list[Event] = field(default_factory=list)

    def each(self, kind: type[E]) -> list[E]:
        return [event for event in self.told if isinstance(event, kind)]


def story(game: Village, told: Sequence[Event]) -> list[Chapter]:
    chapters = [_who_was_who(game)]
    for stretch in _stretches(told):
        if nights := stretch.each(Hunted):
            chapters.append(_night(game, stretch, nights[0]))
        elif votes := stretch.each(VotesShown):
            chapters.append(_day(game, stretch, votes[0]))
        elif beats := list(_aftermath(game, stretch)):
            pawns = _pawns(game, stretch.living)
            chapters.append(Chapter(stretch.title, message("It was never finished"), beats, pawns))
    return chapters


def _stretches(told: Sequence[Event]) -> list[Stretch]:
    stretches: list[Stretch] = []
    living: set[PlayerId] = set()
    for event in told:
        match event:
            case Began():
                living = set(event.players)
            case events.NightFell():
                stretches.append(Stretch(message("Night {round}", round=event.round), set(living)))
            case events.DayBegan():
                stretches.append(Stretch(message("Day {round}", round=event.round), set(living)))
            case Death(player=player) | Corrected(change="put-out" | "leave", player=str(player)):
                living.discard(player)
            case Corrected(change="bring-back" | "join", player=str(player)):
                living.add(player)
        if stretches:
            stretches[-1].told.append(event)
            stretches[-1].living |= living
    return stretches


def _pawns(game: Village, living: set[PlayerId], votes: dict[PlayerId, list[PlayerId]] | None = None) -> list[Pawn]:
    return [
        Pawn(
            player,
            seated.name,
            number(len(votes[player])) if votes and player in votes else "",
            game.words.roles[seated.role].name,
            INKS.get(seated.role, "plain"),
            game.words.picture(seated.role),
        )
        for player, seated in game.players.items()
        if player in living
    ]


def _who_was_who(game: Village) -> Chapter:
    werewolves = game.holders("werewolf")
    headline = game.words.were_werewolves(len(werewolves)).given({"players": game.listed(werewolves)})
    beats = [
        Beat(game.words.roles[role].was.given({"player": game.name(player)}), INKS.get(role, "plain"))
        for role in game.line_up
        if role not in ("werewolf", "villager")
        for player in game.holders(role)
    ]
    return Chapter(message("Who was who"), as_heading(headline), beats, _pawns(game, set(game.players)), lingers=True)


def _night(game: Village, stretch: Stretch, night: Hunted) -> Chapter:
    def made_by(*roles: Role) -> dict[PlayerId, PlayerId]:
        picks = ((player, night.picks.get(player)) for player in game.players)
        return {player: target for player, target in picks if target and game.players[player].role in roles}

    beats, arrows = [], []
    for target, wolves in voters_by_target(made_by("werewolf")).items():
        fate: Fate = "chosen" if target != night.player else "stopped" if night.saved else "hit"
        said = plural("{players} went for {target}.", "{players} went for {target}.", len(wolves))
        ink: Ink = "harm" if target == night.player else "quiet"
        beats.append(Beat(said.given({"players": game.listed(wolves), "target": game.name(target)}), ink))
        arrows += [Arrow(wolf, target, fate) for wolf in wolves]
    for doctor, target in made_by("doctor").items():
        beats.append(_protection(game, night, doctor, target))
        arrows.append(Arrow(doctor, target, "chosen", "" if night.doctor_repeated else message("protects")))
    for seer, target in made_by("seer").items():
        answer = game.words.is_werewolf if game.is_werewolf(target) else game.words.is_no_werewolf
        looked = message("{player} took a look at {target}.", player=game.name(seer), target=game.name(target))
        beats.append(Beat(joined([looked, answer.given({"player": game.name(target)})]), "accent"))
        arrows.append(Arrow(seer, target, "chosen", in_context("what the seer does", "looks")))
    suspicions = {sleeper: target for sleeper, target in made_by(*SLEEPERS).items() if sleeper != target}
    for target, sleepers in voters_by_target(suspicions).items():
        right = plural("{players} rightly suspected {target}.", "{players} rightly suspected {target}.", len(sleepers))
        wrong = plural("{players} wrongly suspected {target}.", "{players} wrongly suspected {target}.", len(sleepers))
        said, ink = (right, "plain") if game.is_werewolf(target) else (wrong, "quiet")
        beats.append(Beat(said.given({"players": game.listed(sleepers), "target": game.name(target)}), ink))
    if trusting := [sleeper for sleeper in made_by(*SLEEPERS) if sleeper not in suspicions]:
        said = plural("{players} suspected nobody else.", "{players} suspected nobody else.", len(trusting))
        beats.append(Beat(said.given({"players": game.listed(trusting)}), "quiet"))
    killed = stretch.each(events.Killed)
    headline = as_heading((killed[0] if killed else night).words(game.names))
    beats += _aftermath(game, stretch)
    return Chapter(stretch.title, headline, beats, _pawns(game, stretch.living), _with_shots(stretch, arrows))


def _protection(game: Village, night: Hunted, doctor: PlayerId, target: PlayerId) -> Beat:
    parts = {"player": game.name(doctor), "target": game.name(target)}
    if night.doctor_repeated:
        return Beat(message("{player} picked {target} two nights running, and so protected nobody.").given(parts))
    if doctor == target:
        saved, safe = message("{player} saved their own life."), message("{player} protected themselves.")
        return Beat(saved.given(parts), "good") if night.saved else Beat(safe.given(parts))
    if night.saved:
        return Beat(message("{player} protected {target}, and saved a life.").given(parts), "good")
    return Beat(message("{player} protected {target}.").given(parts))


def _day(game: Village, stretch: Stretch, shown: VotesShown) -> Chapter:
    accused, out = voters_by_target(shown.votes), [death.player for death in stretch.each(events.VotedOut)]
    beats, arrows = [], []
    for target, voters in accused.items():
        said = plural("{players} voted for {target}.", "{players} voted for {target}.", len(voters))
        said = said.given({"players": game.listed(voters), "target": game.name(target)})
        beats.append(Beat(said, "harm" if target in out else "plain"))
        arrows += [Arrow(voter, target, "hit" if target in out else "chosen") for voter in voters]
    if silent := [voter for voter, target in shown.votes.items() if target is None]:
        abstained = plural("{players} abstained.", "{players} abstained.", len(silent), players=game.listed(silent))
        beats.append(Beat(abstained, "quiet"))
    beats += [Beat(game.words.roles[game.players[gone].role].was.given({"player": game.name(gone)})) for gone in out]
    beats += _aftermath(game, stretch)
    verdict = next(event for event in stretch.told if isinstance(event, events.VotedOut | events.NobodyVotedOut))
    pawns = _pawns(game, stretch.living, accused)
    return Chapter(stretch.title, verdict.words(game.names), beats, pawns, _with_shots(stretch, arrows))


def _aftermath(game: Village, stretch: Stretch) -> Iterator[Beat]:
    """The shot, the referee's corrections and the end, in the order that they came."""
    for event in stretch.told:
        if isinstance(event, Shot):
            said = message("{hunter} shot {player} with a dying breath.").given(event.parts(game.names))
            yield Beat(said, "harm")
        elif isinstance(event, Corrected):
            yield Beat(event.words(game.names), "quiet")
        elif isinstance(event, Ended):
            yield Beat(message("{verdict}.", verdict=event.words(game.names)), "accent")


def _with_shots(stretch: Stretch, arrows: Sequence[Arrow]) -> list[Arrow]:
    """A shot takes the place of a vote between the same two, and nobody has an arrow to themselves."""
    shots = [Arrow(shot.hunter, shot.player, "hit", message("shoots")) for shot in stretch.each(Shot)]
    return list({(arrow.start, arrow.end): arrow for arrow in (*arrows, *shots) if arrow.start != arrow.end}.values())
