"""Munchkin's moves, by the part of the game that they belong to."""

from collections.abc import Sequence

from companion.engine.moves import Move
from companion.games.munchkin.moves.character import Class, Curse, Die, EndTurn, Gear, Level, Lift, Race, Sell, SetSex
from companion.games.munchkin.moves.combat import AddMonster, Boost, Enhance, Fight, HandOver, Kill, Remove
from companion.games.munchkin.moves.helping import AskForHelp, Help, NoteBribe, OfferHelp, RefuseHelp
from companion.games.munchkin.moves.items import Cheat, Equip, GiveItem, ListItem, LoseItem
from companion.games.munchkin.moves.running import Escape, Reroll, Roll, Run

MOVES: Sequence[type[Move]] = (
    *(Level, Gear, Class, Race, SetSex, Curse, Lift, Die, Sell, EndTurn),
    *(ListItem, Equip, Cheat, LoseItem, GiveItem),
    *(Fight, AddMonster, Enhance, Boost, Remove, HandOver, Kill),
    *(Help, AskForHelp, OfferHelp, RefuseHelp, NoteBribe),
    *(Run, Roll, Escape, Reroll),
)
