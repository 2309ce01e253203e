"""The reveal: the game retold round by round, from the events that stand."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Literal, TypeVar

from companion.engine.chance import Chanced
from companion.engine.corrections import Corrected
from companion.engine.events import Began, Ended, Event, WentOut, verdict
from companion.engine.messages import Phrase, Text, in_context, joined, listed, message, number, plural
from companion.engine.model import Names, PlayerId
from companion.engine.story import Arrow, Beat, Chapter, Fate, Ink, Pawn
from companion.games.suburban_assassin import events
from companion.games.suburban_assassin.events import Attacked, CarriedOut, Result, Struck
from companion.games.suburban_assassin.feats import DETECTIVE
from companion.games.suburban_assassin.state import AVENGES

E = TypeVar("E", bound=Event)
K = TypeVar("K")
V = TypeVar("V")

# Why a player is off the track, if they are.
Away = Literal["dead", "retired", "out"] | None

FATES: dict[Result, Fate] = {"killed": "hit", "outdone": "hit", "stopped": "stopped", "missed": "missed"}
INKS: dict[Fate, Ink] = {"hit": "harm", "stopped": "good", "missed": "plain"}
AWAY_NOTES = {"dead": message("dead"), "retired": message("retired"), "out": message("out")}
ARROW_LABELS = {"revenge": message("revenge"), "ambush": message("ambush")}
MOST_SPINS_LISTED = 8


@dataclass
class Stretch:
    """One round, several quiet ones, or the finale."""

    first: int
    last: int
    # Everyone who has sat down by its end, and why they began it off the track, if they did.
    away: dict[PlayerId, Away]
    told: list[Event] = field(default_factory=list)

    def each(self, kind: type[E]) -> list[E]:
        return [event for event in self.told if isinstance(event, kind)]


def story(told: Sequence[Event], names: Names) -> list[Chapter]:
    rounds, finale = _stretches(_without_mistakes(told))
    for stretch in filter(None, (*rounds, finale)):
        stretch.away = {player: stretch.away[player] for player in names if player in stretch.away}
    chapters = []
    for tried, run in groupby(rounds, key=lambda each: bool(each.each(Attacked))):
        chapters += [_round(each, names) for each in (run if tried else [_merged(list(run))])]
    # The round in which the track was ended has often not been played at all.
    if not chapters[-1].beats:
        chapters.pop()
    if finale and finale.each(Struck):
        chapters.append(_finale(finale, names))
    return [*chapters, _whole(_merged(rounds), names)]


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
    away: dict[PlayerId, Away] = {}
    finale = None
    for event in told:
        match event:
            case Began():
                away = dict.fromkeys(event.players)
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
                away[player] = None
                (finale or rounds[-1]).away.setdefault(player, None)
        if rounds:
            (finale or rounds[-1]).told.append(event)
    return rounds, finale


def _merged(rounds: Sequence[Stretch]) -> Stretch:
    # Someone is away for the stretch only if they were for all of it.
    away = {
        player: why if all(each.away.get(player) == why for each in rounds) else None
        for player, why in rounds[-1].away.items()
    }
    return Stretch(rounds[0].first, rounds[-1].last, away, [event for each in rounds for event in each.told])


def _round(stretch: Stretch, names: Names) -> Chapter:
    attacks = stretch.each(Attacked)
    title = message("Round {first}") if stretch.first == stretch.last else message("Rounds {first} to {last}")
    title = title.given({"first": stretch.first, "last": stretch.last})
    by_order = [attack for attack in attacks if attack.means == "order"]
    beats = [
        *(_attack(attack, names) for attack in by_order),
        *_other_orders(stretch, by_order, names),
        *_revivals(stretch, names),
        *_guesses(stretch, names),
        *(_attack(attack, names) for attack in attacks if attack.means != "order"),
        *_on_the_road(stretch, names),
    ]
    pawns = [_pawn(stretch, player, names) for player in stretch.away]
    arrows = [
        replace(arrow, label=joined((ARROW_LABELS.get(attack.means) for attack in pair), " + "))
        for arrow, pair in _pairs(attacks)
    ]
    return Chapter(title, _headline(attacks, names), beats, pawns, arrows)


def _headline(attacks: Sequence[Attacked], names: Names) -> Phrase:
    kills = [attack for attack in attacks if attack.result == "killed"]
    if len(kills) == 1:
        return {
            "order": message("{killer} kills {victim}"),
            "revenge": message("{killer} takes revenge on {victim}"),
            "ambush": message("{killer} ambushes {victim}"),
        }[kills[0].means].given({"killer": names[kills[0].attacker], "victim": names[kills[0].target]})
    if len(kills) == 2 and (kills[0].attacker, kills[0].target) == (kills[1].target, kills[1].attacker):
        return message("{players} kill each other", players=listed(names[kill.attacker] for kill in kills))
    if kills:
        dead = list(dict.fromkeys(names[kill.target] for kill in kills))
        return message("{players} are killed", players=listed(dead)) if len(dead) == 2 else _kills(len(kills))
    lucky = list(dict.fromkeys(names[attack.target] for attack in attacks))
    if not lucky:
        return message("Nobody tried anything")
    if len(lucky) <= 2:
        return message("A near miss for {players}", players=listed(lucky))
    return plural("{count} try, and nobody dies", "{count} tries, and nobody dies", len(attacks))


def _attack(attack: Attacked, names: Names) -> Beat:
    if attack.means == "ambush" and attack.result == "killed":
        said = message("{target} lands on {attacker}'s tiny assassin, and dies.")
    elif attack.means == "ambush":
        said = message("{target} lands on {attacker}'s tiny assassin, and fights it off.")
    elif attack.means == "revenge":
        said = message("{attacker} seeks revenge on {target} and spins {spin}: {verdict}.")
    else:
        said = message("{attacker} goes for {target} and spins {spin}: {verdict}.")
    one_short = attack.means == "revenge" and attack.spin == AVENGES[0] - 1
    verdicts = {
        "killed": message("a kill"),
        "outdone": message("a hit, but not the credit"),
        "stopped": message("stopped by the defence"),
        "missed": message("one short") if one_short else message("a miss"),
    }
    return Beat(said.given({**attack.parts(names), "verdict": verdicts[attack.result]}), INKS[FATES[attack.result]])


def _other_orders(stretch: Stretch, attacks: Sequence[Attacked], names: Names) -> Iterator[Beat]:
    orders, targets = stretch.each(CarriedOut), {attack.target for attack in attacks}
    for player, theirs in _grouped((order.player, order) for order in orders if order.action == "defend").items():
        yield _defence(names[player], theirs, attacked=player in targets)
    # An order that its player changed, or that the end of the track or a correction overtook.
    made = {(attack.round, attack.attacker, attack.target) for attack in attacks}
    meant = [o for o in stretch.each(events.Ordered) if o.target and (o.round, o.player, o.target) not in made]
    for player, spared in _grouped((order.player, names[str(order.target)]) for order in meant).items():
        said = message("{player} wrote an order to kill {targets}, which never went ahead.", player=names[player])
        yield Beat(said.given({"targets": listed(dict.fromkeys(spared))}), "accent")
    busy = {order.player for order in orders if order.action != "nothing"}
    if idle := dict.fromkeys(names[order.player] for order in orders if order.player not in busy):
        yield Beat(plural("{players} does nothing.", "{players} do nothing.", len(idle), players=listed(idle)), "quiet")


def _defence(player: str, orders: Sequence[CarriedOut], attacked: bool) -> Beat:
    spins = _spins([order.spin for order in orders])
    ink: Ink
    if not attacked:
        ink, without = "quiet", message("{player} defends, but nobody comes.")
        with_spins = message("{player} defends and spins {spins}, but nobody comes.")
    elif orders[0].defended:
        ink, without = "good", message("{player} defends: it holds.")
        with_spins = message("{player} defends and spins {spins}: it holds.")
    else:
        ink, without = "plain", message("{player} defends: it fails.")
        with_spins = message("{player} defends and spins {spins}: it fails.")
    return Beat((with_spins if spins else without).given({"player": player, "spins": spins}), ink)


def _revivals(stretch: Stretch, names: Names) -> Iterator[Beat]:
    draws = (draw for draw in stretch.each(Chanced) if draw.label.startswith("revival/"))
    spun = _grouped((str(draw.by), draw.value) for draw in draws)
    back = [event.player for event in stretch.each(events.CameBack)]
    for player in dict.fromkeys([*back, *spun]):
        spins = _spins(spun.get(player, []))
        if player in back and spins:
            said = message("{player} is back from the dead after spinning {spins}.")
        elif player in back:
            said = message("{player} is back from the dead.")
        else:
            said = message("{player} stays dead after spinning {spins}.") if spins else message("{player} stays dead.")
        yield Beat(said.given({"player": names[player], "spins": spins}), "accent" if player in back else "quiet")


def _guesses(stretch: Stretch, names: Names) -> Iterator[Beat]:
    """A wrong suspicion is worth telling. Most predictions are wrong, so only the right ones are."""
    for mark in stretch.each(events.Marked):
        if mark.right or mark.guess == "suspect":
            yield Beat(mark.words(names), "good" if mark.right else "quiet")


def _on_the_road(stretch: Stretch, names: Names) -> Iterator[Beat]:
    fights = [fight for fight in stretch.each(events.WonKnifeFight) if fight.losers]
    for player, won in _grouped((fight.player, fight) for fight in fights).items():
        losers = listed(dict.fromkeys(names[loser] for fight in won for loser in fight.losers))
        yield Beat(message("{player} beats {losers} with a knife.", player=names[player], losers=losers), "quiet")
    if retired := [names[event.player] for event in stretch.each(events.Retired)]:
        yield Beat(plural("{players} retires.", "{players} retire.", len(retired), players=listed(retired)), "quiet")


def _spins(spins: Sequence[object]) -> Text:
    """Empty unless all are known: with a real spinner, the app may have asked only for the outcome."""
    known = [spin for spin in spins if isinstance(spin, int)]
    if not known or len(known) < len(spins):
        return ""
    if len(known) > MOST_SPINS_LISTED:
        return plural("{count} time", "{count} times", len(known))
    return listed(map(number, known))


def _pawn(stretch: Stretch, player: PlayerId, names: Names) -> Pawn:
    attacks, away = stretch.each(Attacked), stretch.away[player]
    order = next((order for order in stretch.each(CarriedOut) if order.player == player), None) if attacks else None
    spin = order.spin if order else next((a.spin for a in attacks if a.attacker == player and a.spin), None)
    killed = any(attack.target == player and attack.result == "killed" for attack in attacks)
    back = any(event.player == player for event in stretch.each(events.CameBack))
    notes: Sequence[tuple[object, Text, Ink]] = (
        (killed, message("killed"), "harm"),
        (back, message("back"), "accent"),
        (away, AWAY_NOTES[away] if away else "", "quiet"),
        (order and order.defended, message("defends"), "good"),
        (order and order.action == "defend", message("defence fails"), "plain"),
        (order and order.target, message("attacks"), "plain"),
        (attacks and not order and stretch.each(CarriedOut), message("sits out"), "quiet"),
        (True, "", "plain"),
    )
    note, ink = next((note, ink) for holds, note, ink in notes if holds)
    dead = killed or (away == "dead" and not back)
    return Pawn(player, names[player], number(spin) if spin else "×" if dead else "–", note, ink)


def _pairs(attacks: Sequence[Attacked]) -> Iterator[tuple[Arrow, list[Attacked]]]:
    """One arrow for all that one player tried on another, drawn as the best of them."""
    for (attacker, target), pair in _grouped(((a.attacker, a.target), a) for a in attacks).items():
        fate = next(fate for fate in INKS if any(FATES[attack.result] == fate for attack in pair))
        yield Arrow(attacker, target, fate, _times(len(pair)), len(pair)), pair


def _finale(stretch: Stretch, names: Names) -> Chapter:
    boss, winners = stretch.each(events.BecameBoss)[-1].player, stretch.each(Ended)[-1].winners
    money = {count.player: count.amount for count in stretch.each(events.Counted)}
    fortune = events.dollars(money.get(boss, 0))
    beats = [Beat(message("{player} is the boss, with {amount}.", player=names[boss], amount=fortune), "accent")]
    for event in stretch.told:
        if isinstance(event, Struck) and event.surprise and event.hit:
            beats.append(Beat(message("{player} takes the boss by surprise.", player=names[event.player])))
        elif isinstance(event, Struck) and event.surprise:
            beats.append(Beat(message("{player} fails to surprise the boss.", player=names[event.player])))
        elif isinstance(event, WentOut) and event.killer:
            beats.append(Beat(message("{killer} finishes off {player}.").given(event.parts(names)), "harm"))
    blows = _grouped(((blow.player, blow.target), blow.hit) for blow in stretch.each(Struck))
    arrows = [
        Arrow(player, target, "hit" if any(hits) else "stopped", _times(sum(hits)), max(sum(hits), 1))
        for (player, target), hits in blows.items()
    ]
    fallen = {event.player for event in stretch.each(WentOut)}
    pawns = [
        Pawn(player, names[player], "★", in_context("this player is the winner", "wins"), "accent")
        if player in winners
        else Pawn(
            player, names[player], "×" if player in fallen else "–", message("the boss") if player == boss else ""
        )
        for player in stretch.away
    ]
    return Chapter(message("The finale"), verdict([names[player] for player in winners]), beats, pawns, arrows)


def _whole(track: Stretch, names: Names) -> Chapter:
    attacks = track.each(Attacked)
    arrows = [arrow for arrow, _ in _pairs(attacks)]
    tries = Counter(attack.attacker for attack in attacks)
    kills = Counter(attack.attacker for attack in attacks if attack.result == "killed")
    beats = [*_records(track, kills, names), *_grudges(arrows, names)]
    if attacks and (gentle := [names[player] for player in track.away if not tries[player]]):
        beats.append(
            Beat(
                plural(
                    "{players} never went for anyone.",
                    "{players} never went for anyone.",
                    len(gentle),
                    players=listed(gentle),
                ),
                "quiet",
            )
        )
    if kills:
        beats.append(Beat(message("The number on a pawn is its kills on the track."), "quiet"))

    def pawn(player: PlayerId) -> Pawn:
        note = plural("{kills} in {count} try", "{kills} in {count} tries", tries[player], kills=_kills(kills[player]))
        return Pawn(player, names[player], number(kills[player]), note if tries[player] else message("never tried"))

    headline = message("Who went after whom") if attacks else message("Nobody went after anybody")
    return Chapter(message("The whole game"), headline, beats, [*map(pawn, track.away)], arrows)


def _records(track: Stretch, kills: Counter[PlayerId], names: Names) -> Iterator[Beat]:
    attacks = track.each(Attacked)
    hunted = Counter(attack.target for attack in attacks)
    # A miss is no escape in a round in which somebody else did not miss.
    deaths = {(attack.round, attack.target) for attack in attacks if attack.result == "killed"}
    escapes = Counter(attack.target for attack in attacks if (attack.round, attack.target) not in deaths)

    def most(counts: Counter[PlayerId]) -> int:
        return max(counts.values(), default=0)

    right = Counter(mark.player for mark in track.each(events.Marked) if mark.right)
    attempts = plural("{count} attempt on their life", "{count} attempts on their life", most(hunted))
    records: Sequence[tuple[Text, Counter[PlayerId], Phrase, Ink]] = (
        (message("Deadliest on the track"), kills, _kills(most(kills)), "harm"),
        (message("Most wanted"), hunted, attempts, "plain"),
        (message("Charmed life"), escapes, plural("{count} near miss", "{count} near misses", most(escapes)), "good"),
        (DETECTIVE.title, right, plural("{count} right guess", "{count} right guesses", most(right)), "accent"),
    )
    for title, counts, score, ink in records:
        if counts:
            top = [names[player] for player in track.away if counts[player] == most(counts)]
            said = plural("{title}: {players}, with {score}.", "{title}: {players}, each with {score}.", len(top))
            yield Beat(said.given({"title": title, "players": listed(top), "score": score}), ink)


def _grudges(arrows: Sequence[Arrow], names: Names) -> Iterator[Beat]:
    most = max((arrow.weight for arrow in arrows), default=0)
    often = message("twice") if most == 2 else plural("{count} time", "{count} times", most)
    said = message("A grudge: {attacker} went for {target} {often}.", often=often)
    for arrow in [arrow for arrow in arrows if arrow.weight == most > 1][:3]:
        yield Beat(said.given({"attacker": names[arrow.start], "target": names[arrow.end]}), "accent")


def _kills(count: int) -> Phrase:
    return plural("{count} kill", "{count} kills", count)


def _times(count: int) -> Text:
    return message("×{count}", count=count) if count > 1 else ""


def _grouped(pairs: Iterable[tuple[K, V]]) -> dict[K, list[V]]:
    groups = defaultdict(list)
    for key, value in pairs:
        groups[key].append(value)
    return groups
