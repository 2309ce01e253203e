"""The optional item list. It warns and does not refuse, because cards override the limits."""

from companion.engine.errors import require
from companion.engine.messages import Message, message
from companion.engine.model import Count, Figure, Name, PlayerId, Seated
from companion.engine.names import quoted
from companion.games.munchkin import rules
from companion.games.munchkin.events import Cheated, ItemMoved, Warned
from companion.games.munchkin.moves.character import OwnMove, spelled
from companion.games.munchkin.state import SEXES, Dungeon, Item, Slot

MOST_ITEMS = 99
_NOT_SWAPPED = message("items are not swapped during a fight")


def users(game: Dungeon) -> list[str]:
    """Whom an item can be meant for."""
    return [*dict.fromkeys([*game.known_classes, *game.known_races, *(["human"] if game.races else []), *SEXES])]


def _require_room(game: Dungeon, player: PlayerId) -> None:
    character = game.players[player]
    game.require(player, not character.dead, message("{player} is dead, and the dead get no cards."))
    game.require(player, len(character.items) < MOST_ITEMS, message("{player}'s list of items is full."))


def _warn_in_combat(game: Dungeon, warning: Message, *players: PlayerId) -> None:
    for player in players:
        if game.combat and player in game.combat.party:
            game.tell(Warned(player=player, warning=warning.id))


class ListItem(OwnMove):
    do, noun = "item", message("item")
    name: Name | None = None
    bonus: Figure = 0
    gold: Count = 0
    slot: Slot | None = None
    big: bool = False
    equipped: bool = True
    only: str | None = None
    cheat: bool = False

    def _user(self, game: Dungeon) -> str | None:
        if self.only is not None and game.options.expansions:
            return spelled(self.only, users(game))
        nobody = message("Nobody in this game can be {kind}.", kind=quoted(self.only))
        require(self.only in (None, *users(game)), nobody)
        return self.only

    def allow(self, game: Dungeon) -> None:
        _require_room(game, self.player)
        self._user(game)

    def apply(self, game: Dungeon) -> None:
        game.items_listed += 1
        name = self.name or str(message("Item {number}", number=game.items_listed))
        printed = self.model_dump(exclude={"player", "name", "only"})
        item = Item(number=game.items_listed, name=name, only=self._user(game), **printed)
        game.players[self.player].items.append(item)
        game.tell(ItemMoved(player=self.player, item=name, verb="lists"))
        _warn_in_combat(game, _NOT_SWAPPED, self.player)
        rules.warn_of_items(game, self.player)


class ItemMove(OwnMove):
    item: Count

    def allow(self, game: Dungeon) -> None:
        game.players[self.player].item(self.item)

    def take(self, game: Dungeon) -> Item:
        item = game.players[self.player].item(self.item)
        game.players[self.player].items.remove(item)
        return item


class Equip(ItemMove):
    do, noun = "equip", message("swap")
    equipped: bool = True

    def apply(self, game: Dungeon) -> None:
        item = game.players[self.player].item(self.item)
        item.equipped = self.equipped
        game.tell(ItemMoved(player=self.player, item=item.name, verb="equips" if self.equipped else "puts away"))
        _warn_in_combat(game, _NOT_SWAPPED, self.player)
        rules.warn_of_items(game, self.player)


class Cheat(ItemMove):
    do, noun = "cheat", message("cheat")
    cheat: bool = True

    def apply(self, game: Dungeon) -> None:
        item = game.players[self.player].item(self.item)
        item.cheat = self.cheat
        game.tell(Cheated(player=self.player, item=item.name, stopped=not self.cheat))
        rules.warn_of_items(game, self.player)


class LoseItem(ItemMove):
    do, noun = "lose-item", message("lost item")
    sold: bool = False  # by a card's leave, and for no level

    def apply(self, game: Dungeon) -> None:
        game.tell(ItemMoved(player=self.player, item=self.take(game).name, verb="sells" if self.sold else "loses"))
        if self.sold:
            _warn_in_combat(game, message("items are not sold during a fight"), self.player)


class GiveItem(ItemMove):
    do, noun = "give-item", message("trade")
    to: Seated

    def allow(self, game: Dungeon) -> None:
        super().allow(game)
        require(self.to != self.player, message("An item is given to somebody else."))
        game.require_in(self.to)
        _require_room(game, self.to)

    def apply(self, game: Dungeon) -> None:
        item = self.take(game)
        # Only its new owner decides to use it, and a cheat does not go with it.
        item.equipped = item.cheat = False
        game.players[self.to].items.append(item)
        game.tell(ItemMoved(player=self.player, item=item.name, verb="gives", to=self.to))
        _warn_in_combat(game, message("items are not traded during a fight"), self.player, self.to)
        rules.warn_of_items(game, self.to)
