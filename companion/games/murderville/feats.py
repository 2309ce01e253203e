"""What a game of Murderville counts towards the night's awards."""

from companion.engine.feats import Feat
from companion.engine.messages import message, plural
from companion.games.murderville.state import Contender

TOP_DUELLIST = Feat(
    message("Top duellist"), lambda count: plural("won {count} duel", "won {count} duels", count), fewest=3
)
POKER_FACE = Feat(
    message("Poker face"), lambda count: plural("scared off {count} rival", "scared off {count} rivals", count)
)
WORST_LIAR = Feat(
    message("Worst liar"), lambda count: plural("paid for {count} bluff", "paid for {count} bluffs", count)
)
GREEDIEST = Feat(
    message("Greediest"), lambda count: plural("captured {count} card", "captured {count} cards", count), fewest=3
)
HIGH_ROLLER = Feat(message("High roller"), lambda cents: message("came out {cents:money} ahead", cents=cents))


def feats_of(seated: Contender) -> dict[Feat, int]:
    return {
        POKER_FACE: seated.scared_off,
        WORST_LIAR: seated.bluffs_paid,
        GREEDIEST: seated.cards_taken,
        TOP_DUELLIST: seated.rounds_won,
    }
