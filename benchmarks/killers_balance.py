"""How often each killer of a pack wins four-player games between simple bots, through the real rules.

python -m benchmarks.killers_balance [--games N] [--seed TEXT] [--pack FILE]
"""

import argparse
import math
import random
import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from companion.engine.chance import Seed
from companion.engine.moves import Move
from companion.engine.play import play, start
from companion.games.killers.game import Killers
from companion.games.killers.moves import Attack, Block, Target, UseEvent, UseSkill
from companion.games.killers.notation import CHOSEN, Step, chosen_aims, parse
from companion.games.killers.pack import KillerCard, Pack, starter_pack
from companion.games.killers.rules.effects import damage_through
from companion.games.killers.state import Killer

PLAYERS = ("Ana", "Ben", "Cy", "Di")
FAIR = (0.18, 0.32)
MOST_TURNS = 400
# What a bot thinks things are worth, in points of damage.
KILL, CARD, EVENT, WHIM = 4.0, 1.0, 3.5, 1.5


def worth(game: Killers, actor: Killer, step: Step, target: Killer) -> float:
    """What one effect on one killer does for the actor."""
    side = 1 if target is actor else -1
    if step.verb == "damage":
        dealt = 0 if actor.charmed_by == target.name else min(target.health, damage_through(target, step.amount))
        fatal = (100 if target is actor else KILL) if dealt == target.health else 0
        return -side * (dealt + fatal)
    good = {
        "heal": min(step.amount, target.full_health - target.health),
        "bleed": 0 if target.bleeding else -min(3, target.health),
        "maim": 0 if target.maimed else -1.5,
        "charm": 0 if target.charmed_by == actor.name or len(game.living) <= 2 else -2,
        "cure": 2 * bool(target.bleeding) + bool(target.charmed_by),
        "shield": 0 if target.maimed else target.block / 2,
        "draw": CARD * step.amount,
        "steal": -2 * CARD * min(step.amount, target.events),
    }[step.verb]
    return side * good


def ranked(game: Killers, actor: Killer, steps: Sequence[Step], rng: random.Random) -> list[tuple[float, str]]:
    """The rivals as targets of these effects, the best first. Among equals a bot chooses at random."""
    rivals = [killer for killer in game.living if killer is not actor]
    values = [(sum(worth(game, actor, step, rival) for step in steps), rng.random(), rival.name) for rival in rivals]
    return [(value, name) for value, _, name in sorted(values, reverse=True)]


def skill_worth(game: Killers, actor: Killer, rng: random.Random) -> float:
    steps, chosen = parse(actor.effects), []
    fixed = [step for step in steps if step.aim not in CHOSEN]
    total = sum(worth(game, actor, step, target) for step in fixed for target in game.aimed(actor, step.aim, {}))
    for aim in chosen_aims(steps):
        targets = ranked(game, actor, [step for step in steps if step.aim == aim], rng)
        for value, name in [target for target in targets if target[1] not in chosen][:1]:
            total += value
            chosen.append(name)
    return total


def choose(game: Killers, rng: random.Random) -> Move:
    actor = game.fighters(game.turn)[0]
    if game.action:
        targets = ranked(game, actor, game.steps_to_aim(game.action), rng)
        return Target(target=next((name for _, name in targets if name not in game.action.targets), actor.name))
    options: list[tuple[float, Move]] = [(skill_worth(game, actor, rng), UseSkill())]
    if actor.events:
        options.append((EVENT, UseEvent()))
    if not actor.maimed:
        targets = ranked(game, actor, [Step("damage", amount=actor.attack)], rng)
        value, name = next(target for target in targets if target[1] != actor.charmed_by)
        options += [(value, Attack(target=name)), (actor.block / 2, Block())]
    return max(options, key=lambda option: option[0] + rng.uniform(0, WHIM))[1]


def simulate(pack: Pack, cards: Sequence[KillerCard], rng: random.Random, used: Counter[str]) -> Killers:
    seeds = [Seed(rng.randbytes(16))]
    killers = {player: [card.model_dump()] for player, card in zip(PLAYERS, cards, strict=True)}
    setup = {"game": "killers", "players": PLAYERS, "options": {"killers": killers, "pack": pack.model_dump()}}
    game = start({"killers": Killers}, setup, seeds).game
    assert isinstance(game, Killers)
    while not game.over and game.round <= MOST_TURNS:
        move = choose(game, rng)
        used[move.do] += 1
        game = play(game, move, seeds).game
        assert isinstance(game, Killers)
    return game


def measure(pack: Pack, games: int, seed: str) -> tuple[dict[str, tuple[float, int]], str]:
    """Each killer's share of wins with its number of games, and a line about the games themselves."""
    played, used = Counter[str](), Counter[str]()
    won = dict.fromkeys((card.name for card in pack.killers), 0.0)
    turns = unfinished = 0
    for number in range(games):
        rng = random.Random(f"{seed}/{number}")
        cards = rng.sample(pack.killers, len(PLAYERS))
        game = simulate(pack, cards, rng, used)
        played.update(card.name for card in cards)
        turns, unfinished = turns + game.round, unfinished + (not game.over)
        winners = game.outcome.winners if game.outcome else []
        for player in winners:
            won[game.team(player)[0].name] += 1 / len(winners)
    del used["target"]
    actions = ", ".join(f"{action} {times / used.total():.0%}" for action, times in used.most_common())
    summary = f"{games} games, {unfinished} unfinished, {turns / games:.1f} turns each. Actions: {actions}."
    return {name: (won[name] / played[name], played[name]) for name in won if played[name]}, summary


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--seed", default="confirm")
    parser.add_argument("--pack", type=Path, help="a JSON pack whose skills and cards all have effects")
    arguments = parser.parse_args()
    pack = Pack.model_validate_json(arguments.pack.read_bytes()) if arguments.pack else starter_pack()
    rates, summary = measure(pack, arguments.games, arguments.seed)
    print("| killer | health | attack | block | games | wins |\n|---|---|---|---|---|---|")
    for card in pack.killers:
        rate, games = rates.get(card.name, (0.0, 1))
        wins = f"{rate:.1%} ± {196 * math.sqrt(rate * (1 - rate) / games):.1f}"
        print(f"| {card.name} | {card.health} | {card.attack} | {card.block} | {games} | {wins} |")
    print(f"\n{summary}")
    return 0 if all(FAIR[0] <= rate <= FAIR[1] for rate, _ in rates.values()) else 1


if __name__ == "__main__":
    sys.exit(main())
