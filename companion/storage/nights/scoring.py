"""A night's points and awards, from its finished games."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from companion.engine.feats import Feat
from companion.engine.game import AnyGame
from companion.engine.messages import Text, message, plural
from companion.engine.model import PlayerId
from companion.storage.journal.journal import results_of

MOST_AWARDS = 4

DEADLIEST = Feat(message("Deadliest"), lambda count: plural("{count} kill", "{count} kills", count))
UNLUCKIEST = Feat(
    message("Unluckiest"), lambda count: plural("lost {count} coin flip", "lost {count} coin flips", count), fewest=2
)
LUCKIEST = Feat(
    message("Luckiest"), lambda count: plural("won {count} coin flip", "won {count} coin flips", count), fewest=2
)
MOST_WANTED = Feat(
    message("Most wanted"), lambda count: plural("died {count} time", "died {count} times", count), fewest=2
)


@dataclass(frozen=True)
class Attendee:
    person_id: str
    name: str
    colour: int


@dataclass(frozen=True)
class Standing:
    person: Attendee
    place: int  # from 1. Equal players share one, and the next is skipped
    points: int
    wins: int
    games: int


@dataclass(frozen=True)
class Award:
    person: Attendee
    title: Text
    words: Text


# A game that was not abandoned, and who sat in each of its seats.
Finished = tuple[AnyGame, Mapping[PlayerId, Attendee]]


def standings(games: Sequence[Finished]) -> list[Standing]:
    """A point for every rival placed below. The most points come first, and then the most wins."""
    points, wins, played = Counter[Attendee](), Counter[Attendee](), Counter[Attendee]()
    for game, people in games:
        wins.update(people[player] for player in (game.outcome.winners if game.outcome else ()))
        for player, below in game.rivals_below().items():
            points[people[player]] += below
            played[people[player]] += 1
    scores = {person: (points[person], wins[person]) for person in played}
    table = [
        Standing(person, 1 + sum(other > score for other in scores.values()), *score, played[person])
        for person, score in scores.items()
    ]
    return sorted(table, key=lambda standing: (standing.place, standing.person.name.casefold()))


def awards(games: Sequence[Finished]) -> list[Award]:
    """A feat that two share earns nothing. If there are too many, everyone's first comes before anyone's second."""
    counts: defaultdict[Feat, Counter[Attendee]] = defaultdict(Counter, {DEADLIEST: Counter()})
    for game, people in games:
        for player, result in results_of(game).items():
            lost, won = result["flips"] - result["flips_won"], result["flips_won"]
            usual = {DEADLIEST: result["kills"], UNLUCKIEST: lost, LUCKIEST: won, MOST_WANTED: result["deaths"]}
            for feat, count in {**game.feats(player), **usual}.items():
                counts[feat][people[player]] += count
    earned = []
    # The games' own feats are the rarer, so they come before those that any night has.
    for feat in sorted(counts, key=lambda feat: feat in (UNLUCKIEST, LUCKIEST, MOST_WANTED)):
        best = counts[feat].most_common(2)
        if len(best) == 2 and best[0][1] >= feat.fewest and best[0][1] > best[1][1]:
            earned.append(Award(best[0][0], feat.title, feat.words(best[0][1])))
    already = {id(award): sum(other.person == award.person for other in earned[:at]) for at, award in enumerate(earned)}
    return sorted(earned, key=lambda award: already[id(award)])[:MOST_AWARDS]
