"""The reveal: the game retold round by round, from the events that stand."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import TypeVar

from companion.engine.chance import Chanced
from companion.engine.corrections import Corrected
from companion.engine.events import Began, Ended, Event, WentOut, verdict
from companion.engine.model import Names, PlayerId
from companion.engine.story import Arrow, Beat, Chapter, Fate, Ink, Pawn
from companion.engine.words import counted, listed
from companion.games.suburban_assassin import events
from companion.games.suburban_assassin.events import Attacked, CarriedOut, Result, Struck
from companion.games.suburban_assassin.state import AVENGES

E = TypeVar("E", bound=Event)

FATES: dict[Result, Fate] = {"killed": "hit", "outdone": "hit", "stopped": "stopped", "missed": "missed"}
INKS: dict[Fate, Ink] = {"hit": "harm", "stopped": "good", "missed": "plain"}
MOST_SPINS_LISTED = 8


@dataclass
class Stretch:
    """One round, several quiet ones, or the finale."""

    first: int
    last: int
    # Everyone who has sat down by its end, and why they began it off the track, if they did.
    away: dict[PlayerId, str]
    told: list[Event] = field(default_factory=list)

    def each(self, kind: type[E]) -> list[E]:
        return [event for event in self.told if isinstance(event, kind)]


def story(told: Sequence[Event], name: Names) -> list[Chapter]:
    rounds, finale = _stretches(_without_mistakes(told))
    for stretch in filter(None, (*rounds, finale)):
        stretch.away = {player: stretch.away[player] for player in name if player in stretch.away}
    chapters = []
    for tried, run in groupby(rounds, key=lambda each: bool(each.each(Attacked))):
        chapters += [_round(each, name) for each in (run if tried else [_joined(list(run))])]
    # The round in which the track was ended has often not been played at all.
    if not chapters[-1].beats:
        chapters.pop()
    if finale and finale.each(Struck):
        chapters.append(_finale(finale, name))
    return [*chapters, _whole(_joined(rounds), name)]


def _without_mistakes(told: Sequence[Event]) -> list[Event]:
    """Leave out the blows behind each death that the referee took back."""
    kept: list[Event] = []
    for event in told:
        if isinstance(event, events.NeverKilled):
            blows = [blow for blow in kept if isinstance(blow, Attacked) and blow.target == event.player]
            blows = [blow for blow in blows if FATES[blow.result] == "hit"]
            fatal = [blow for blow in blows if (blow.round, blow.means) == (blows[-1].round, blows[-1].means)]
            kept = [earlier for earlier in kept if earlier not in fatal]
        elif isinstance(event, Corrected) and event.mistake:
            for fall in [fall for fall in kept if isinstance(fall, WentOut) and fall.player == event.player][-1:]:
                kept = [earlier for earlier in kept if earlier is not fall]
        kept.append(event)
    return kept


def _stretches(told: Sequence[Event]) -> tuple[list[Stretch], Stretch | None]:
    rounds: list[Stretch] = []
    away: dict[PlayerId, str] = {}
    finale = None
    for event in told:
        match event:
            case Began():
                away = dict.fromkeys(event.players, "")
            case events.RoundBegan():
                rounds.append(Stretch(event.round, event.round, dict(away)))
            case events.TrackEnded():
                finale = Stretch(0, 0, dict(away))
            case events.Died():
                away |= dict.fromkeys(event.players, "dead")
            case events.Retired():
                away[event.player] = "retired"
            case Corrected(change="put-out" | "leave", player=str(player)):
                away[player] = "out"
            case events.CameBack(player=player) | Corrected(change="bring-back" | "join", player=str(player)):
                away[player] = ""
                (finale or rounds[-1]).away.setdefault(player, "")
        if rounds:
            (finale or rounds[-1]).told.append(event)
    return rounds, finale


def _joined(rounds: Sequence[Stretch]) -> Stretch:
    # Someone is away for the stretch only if they were for all of it.
    away = {
        player: why if all(each.away.get(player) == why for each in rounds) else ""
        for player, why in rounds[-1].away.items()
    }
    return Stretch(rounds[0].first, rounds[-1].last, away, [event for each in rounds for event in each.told])


def _round(stretch: Stretch, name: Names) -> Chapter:
    attacks = stretch.each(Attacked)
    title = f"Round {stretch.first}" if stretch.first == stretch.last else f"Rounds {stretch.first} to {stretch.last}"
    by_order = [attack for attack in attacks if attack.means == "order"]
    beats = [
        *(_attack(attack, name) for attack in by_order),
        *_other_orders(stretch, by_order, name),
        *_revivals(stretch, name),
        *(_attack(attack, name) for attack in attacks if attack.means != "order"),
        *_on_the_road(stretch, name),
    ]
    pawns = [_pawn(stretch, player, name) for player in stretch.away]
    arrows = [
        replace(arrow, label=" + ".join(a.means for a in pair if a.means != "order")) for arrow, pair in _pairs(attacks)
    ]
    return Chapter(title, _headline(attacks, name), beats, pawns, arrows)


def _headline(attacks: Sequence[Attacked], name: Names) -> str:
    kills = [attack for attack in attacks if attack.result == "killed"]
    if len(kills) == 1:
        verb = {"order": "kills", "revenge": "takes revenge on", "ambush": "ambushes"}[kills[0].means]
        return f"{name[kills[0].attacker]} {verb} {name[kills[0].target]}"
    if len(kills) == 2 and (kills[0].attacker, kills[0].target) == (kills[1].target, kills[1].attacker):
        return f"{name[kills[0].attacker]} and {name[kills[1].attacker]} kill each other"
    if kills:
        dead = list(dict.fromkeys(name[kill.target] for kill in kills))
        return f"{listed(dead)} are killed" if len(dead) == 2 else counted(len(kills), "kill")
    lucky = list(dict.fromkeys(name[attack.target] for attack in attacks))
    if not lucky:
        return "Nobody tried anything"
    return f"A near miss for {listed(lucky)}" if len(lucky) <= 2 else f"{len(attacks)} tries, and nobody dies"


def _attack(attack: Attacked, name: Names) -> Beat:
    who, target, ink = name[attack.attacker], name[attack.target], INKS[FATES[attack.result]]
    if attack.means == "ambush":
        end = "dies" if attack.result == "killed" else "fights it off"
        return Beat(f"{target} lands on {who}'s tiny assassin, and {end}.", ink)
    one_short = attack.means == "revenge" and attack.spin == AVENGES[0] - 1
    end = {
        "killed": "a kill",
        "outdone": "a hit, but not the credit",
        "stopped": "stopped by the defence",
        "missed": "one short" if one_short else "a miss",
    }[attack.result]
    verb = "seeks revenge on" if attack.means == "revenge" else "goes for"
    return Beat(f"{who} {verb} {target} and spins {attack.spin}: {end}.", ink)


def _other_orders(stretch: Stretch, attacks: Sequence[Attacked], name: Names) -> Iterator[Beat]:
    orders, targets = stretch.each(CarriedOut), {attack.target for attack in attacks}
    for player, theirs in _grouped((order.player, order) for order in orders if order.action == "defend").items():
        spins = _spins([order.spin for order in theirs])
        if player in targets:
            held = theirs[0].defended
            end = "it holds" if held else "it fails"
            yield Beat(f"{name[player]} defends{spins}: {end}.", "good" if held else "plain")
        else:
            yield Beat(f"{name[player]} defends{spins}, but nobody comes.", "quiet")
    # A second thought, or an order that the end of the track or a correction overtook.
    made = {(attack.round, attack.attacker, attack.target) for attack in attacks}
    meant = [o for o in stretch.each(events.Ordered) if o.target and (o.round, o.player, o.target) not in made]
    for player, spared in _grouped((order.player, name[str(order.target)]) for order in meant).items():
        whom = listed(dict.fromkeys(spared))
        yield Beat(f"{name[player]} wrote an order to kill {whom}, which never went ahead.", "accent")
    busy = {order.player for order in orders if order.action != "nothing"}
    idle = list(dict.fromkeys(name[order.player] for order in orders if order.player not in busy))
    if idle:
        yield Beat(f"{listed(idle)} {'does' if len(idle) == 1 else 'do'} nothing.", "quiet")


def _revivals(stretch: Stretch, name: Names) -> Iterator[Beat]:
    draws = (draw for draw in stretch.each(Chanced) if draw.label.startswith("revival/"))
    spun = _grouped((str(draw.by), draw.value) for draw in draws)
    back = [event.player for event in stretch.each(events.CameBack)]
    for player in dict.fromkeys([*back, *spun]):
        fate = "is back from the dead" if player in back else "stays dead"
        spins = _spins(spun.get(player, []), " after spinning ")
        yield Beat(f"{name[player]} {fate}{spins}.", "accent" if player in back else "quiet")


def _on_the_road(stretch: Stretch, name: Names) -> Iterator[Beat]:
    fights = [fight for fight in stretch.each(events.WonKnifeFight) if fight.losers]
    for player, won in _grouped((fight.player, fight) for fight in fights).items():
        losers = listed(dict.fromkeys(name[loser] for fight in won for loser in fight.losers))
        yield Beat(f"{name[player]} beats {losers} with a knife.", "quiet")
    if retired := [name[event.player] for event in stretch.each(events.Retired)]:
        yield Beat(f"{listed(retired)} {'retires' if len(retired) == 1 else 'retire'}.", "quiet")


def _spins(spins: Sequence[object], lead: str = " and spins ") -> str:
    """A real spinner's number may never have been asked for."""
    if not spins or None in spins:
        return ""
    return lead + (listed(spins) if len(spins) <= MOST_SPINS_LISTED else f"{len(spins)} times")


def _pawn(stretch: Stretch, player: PlayerId, name: Names) -> Pawn:
    attacks, away = stretch.each(Attacked), stretch.away[player]
    order = next((order for order in stretch.each(CarriedOut) if order.player == player), None) if attacks else None
    spin = order.spin if order else next((a.spin for a in attacks if a.attacker == player and a.spin), None)
    notes: Sequence[tuple[object, str, Ink]] = (
        (any(attack.target == player and attack.result == "killed" for attack in attacks), "killed", "harm"),
        (any(event.player == player for event in stretch.each(events.CameBack)), "back", "accent"),
        (away, away, "quiet"),
        (order and order.defended, "defends", "good"),
        (order and order.action == "defend", "defence fails", "plain"),
        (order and order.target, "attacks", "plain"),
        (attacks and not order and stretch.each(CarriedOut), "sits out", "quiet"),
        (True, "", "plain"),
    )
    note, ink = next((note, ink) for holds, note, ink in notes if holds)
    return Pawn(player, name[player], str(spin or ("×" if note in ("killed", "dead") else "–")), note, ink)


def _pairs(attacks: Sequence[Attacked]) -> Iterator[tuple[Arrow, list[Attacked]]]:
    """One arrow for all that one player tried on another, drawn as the best of them."""
    for (attacker, target), pair in _grouped(((a.attacker, a.target), a) for a in attacks).items():
        fate = next(fate for fate in INKS if any(FATES[attack.result] == fate for attack in pair))
        yield Arrow(attacker, target, fate, _times(len(pair)), len(pair)), pair


def _finale(stretch: Stretch, name: Names) -> Chapter:
    boss, winners = stretch.each(events.BecameBoss)[-1].player, stretch.each(Ended)[-1].winners
    money = {count.player: count.amount for count in stretch.each(events.Counted)}
    beats = [Beat(f"{name[boss]} is the boss, with {events.dollars(money.get(boss, 0))}.", "accent")]
    for event in stretch.told:
        if isinstance(event, Struck) and event.surprise:
            verb = "takes the boss by surprise" if event.hit else "fails to surprise the boss"
            beats.append(Beat(f"{name[event.player]} {verb}."))
        elif isinstance(event, WentOut) and event.killer:
            beats.append(Beat(f"{name[event.killer]} finishes off {name[event.player]}.", "harm"))
    blows = _grouped(((blow.player, blow.target), blow.hit) for blow in stretch.each(Struck))
    arrows = [
        Arrow(player, target, "hit" if any(hits) else "stopped", _times(sum(hits)), max(sum(hits), 1))
        for (player, target), hits in blows.items()
    ]
    fallen = {event.player for event in stretch.each(WentOut)}
    pawns = [
        Pawn(player, name[player], "★", "wins", "accent")
        if player in winners
        else Pawn(player, name[player], "×" if player in fallen else "–", "the boss" if player == boss else "")
        for player in stretch.away
    ]
    return Chapter("The finale", verdict([name[player] for player in winners]), beats, pawns, arrows)


def _whole(track: Stretch, name: Names) -> Chapter:
    attacks, beats = track.each(Attacked), []
    pairs = list(_pairs(attacks))
    tries, hunted = Counter(attack.attacker for attack in attacks), Counter(attack.target for attack in attacks)
    kills = Counter(attack.attacker for attack in attacks if attack.result == "killed")
    # A miss is no escape in a round in which somebody else did not miss.
    deaths = {(attack.round, attack.target) for attack in attacks if attack.result == "killed"}
    escapes = Counter(attack.target for attack in attacks if (attack.round, attack.target) not in deaths)
    records: Sequence[tuple[str, Counter[PlayerId], str, str, Ink]] = (
        ("Deadliest on the track", kills, "kill", "kills", "harm"),
        ("Most wanted", hunted, "attempt on their life", "attempts on their life", "plain"),
        ("Charmed life", escapes, "near miss", "near misses", "good"),
    )
    for title, counts, one, many, ink in records:
        if most := max(counts.values(), default=0):
            top = [name[player] for player in track.away if counts[player] == most]
            beats.append(
                Beat(f"{title}: {listed(top)}, {'each ' * (len(top) > 1)}with {counted(most, one, many)}.", ink)
            )
    longest = max((arrow.weight for arrow, _ in pairs), default=0)
    for arrow in [arrow for arrow, _ in pairs if arrow.weight == longest > 1][:3]:
        often = "twice" if longest == 2 else f"{longest} times"
        beats.append(Beat(f"A grudge: {name[arrow.start]} went for {name[arrow.end]} {often}.", "accent"))
    if attacks and (gentle := [name[player] for player in track.away if not tries[player]]):
        beats.append(Beat(f"{listed(gentle)} never went for anyone.", "quiet"))
    if kills:
        beats.append(Beat("The number on a pawn is its kills on the track.", "quiet"))
    pawns = [
        Pawn(p, name[p], str(kills[p]), f"{counted(kills[p], 'kill')} in {counted(tries[p], 'try', 'tries')}")
        if tries[p]
        else Pawn(p, name[p], "0", "never tried")
        for p in track.away
    ]
    headline = "Who went after whom" if attacks else "Nobody went after anybody"
    return Chapter("The whole game", headline, beats, pawns, [arrow for arrow, _ in pairs])


def _times(count: int) -> str:
    return f"×{count}" if count > 1 else ""


K = TypeVar("K")
V = TypeVar("V")


def _grouped(pairs: Iterable[tuple[K, V]]) -> dict[K, list[V]]:
    groups = defaultdict(list)
    for key, value in pairs:
        groups[key].append(value)
    return groups
