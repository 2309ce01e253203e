"""Whatever is said differently in Werewolf and in Mafia. The rules and the API know only Werewolf's names."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from companion.engine.messages import Message, in_context, message, plural
from companion.games.werewolf.roles import Role, Side


@dataclass(frozen=True)
class RoleWords:
    name: Message
    counted: Callable[[int], Message]
    was: Message  # of {player}
    task: Message  # on its holder's card


@dataclass(frozen=True)
class Wording:
    roles: Mapping[Role, RoleWords]
    art: Mapping[Role, str]  # in assets/art/roles
    wins: Mapping[Side, Message]
    everyone_sleeps: Message
    # The seer's answers, of {player}.
    is_werewolf: Message
    is_no_werewolf: Message
    # These take how many {players} there are.
    are_werewolves: Callable[[int], Message]
    are_no_werewolves: Callable[[int], Message]
    were_werewolves: Callable[[int], Message]
    fellow_werewolves: Callable[[int], Message]
    lone_werewolf: Message
    hunter_shoots: Message  # {player}
    pack_picks: Message  # {player}
    pack_rests: Message
    latecomer: Message  # {player}

    def picture(self, role: Role) -> str:
        return f"roles/{self.art[role]}"


_JESTER = RoleWords(
    in_context("a role", "Jester"),
    lambda count: plural("{count} jester", "{count} jesters", count),
    message("{player} was the jester."),
    message("Get yourself voted out, and you win alone. Your pick at night does nothing."),
)
_DOCTOR = RoleWords(
    in_context("a role", "Doctor"),
    lambda count: plural("{count} doctor", "{count} doctors", count),
    message("{player} was the doctor."),
    message("Each night, pick a player to protect, but not the same one twice running."),
)
_LAST_SHOT = message("If you die, you shoot someone. At night, pick whoever you suspect.")

WEREWOLF = Wording(
    roles={
        "werewolf": RoleWords(
            in_context("a role", "Werewolf"),
            lambda count: plural("{count} werewolf", "{count} werewolves", count),
            message("{player} was a werewolf."),
            message("Each night, pick a victim. By day, pass for a villager."),
        ),
        "seer": RoleWords(
            in_context("a role", "Seer"),
            lambda count: plural("{count} seer", "{count} seers", count),
            message("{player} was the seer."),
            message("Each night, pick a player. At dawn this card says whether they are a werewolf."),
        ),
        "doctor": _DOCTOR,
        "hunter": RoleWords(
            in_context("a role", "Hunter"),
            lambda count: plural("{count} hunter", "{count} hunters", count),
            message("{player} was the hunter."),
            _LAST_SHOT,
        ),
        "jester": _JESTER,
        "villager": RoleWords(
            in_context("a role", "Villager"),
            lambda count: plural("{count} villager", "{count} villagers", count),
            message("{player} was a villager."),
            message("Find the werewolves and vote them out. At night, pick whoever you suspect."),
        ),
    },
    art={"werewolf": "wolf", "seer": "eye", "doctor": "bag", "hunter": "bow", "jester": "cap", "villager": "cottage"},
    wins={
        "village": message("The village wins"),
        "werewolves": message("The werewolves win"),
        "jester": message("The jester wins"),
    },
    everyone_sleeps=message("The village sleeps"),
    is_werewolf=message("{player} is a werewolf."),
    is_no_werewolf=message("{player} is not a werewolf."),
    are_werewolves=lambda count: plural("{players} is a werewolf.", "{players} are werewolves.", count),
    are_no_werewolves=lambda count: plural("{players} is not a werewolf.", "{players} are not werewolves.", count),
    were_werewolves=lambda count: plural("The werewolf was {players}.", "The werewolves were {players}.", count),
    fellow_werewolves=lambda count: plural("{players} is a werewolf too.", "{players} are werewolves too.", count),
    lone_werewolf=message("You are the only werewolf."),
    hunter_shoots=message("{player} is the hunter, and has one last shot."),
    pack_picks=message("The werewolves go for {player}."),
    pack_rests=message("The werewolves go for nobody."),
    latecomer=message("{player} plays as a villager, as every latecomer does."),
)

MAFIA = Wording(
    roles={
        "werewolf": RoleWords(
            in_context("a role", "Mobster"),
            lambda count: plural("{count} mobster", "{count} mobsters", count),
            message("{player} was in the mafia."),
            message("Each night, pick a victim. By day, pass for a citizen."),
        ),
        "seer": RoleWords(
            in_context("a role", "Detective"),
            lambda count: plural("{count} detective", "{count} detectives", count),
            message("{player} was the detective."),
            message("Each night, pick a player. At dawn this card says whether they are in the mafia."),
        ),
        "doctor": _DOCTOR,
        "hunter": RoleWords(
            in_context("a role", "Vigilante"),
            lambda count: plural("{count} vigilante", "{count} vigilantes", count),
            message("{player} was the vigilante."),
            _LAST_SHOT,
        ),
        "jester": _JESTER,
        "villager": RoleWords(
            in_context("a role", "Citizen"),
            lambda count: plural("{count} citizen", "{count} citizens", count),
            message("{player} was a citizen."),
            message("Find the mobsters and vote them out. At night, pick whoever you suspect."),
        ),
    },
    art={**WEREWOLF.art, "werewolf": "hat", "seer": "lens"},
    wins={
        "village": message("The town wins"),
        "werewolves": message("The mafia wins"),
        "jester": message("The jester wins"),
    },
    everyone_sleeps=message("The town sleeps"),
    is_werewolf=message("{player} is in the mafia."),
    is_no_werewolf=message("{player} is not in the mafia."),
    are_werewolves=lambda count: plural("{players} is in the mafia.", "{players} are in the mafia.", count),
    are_no_werewolves=lambda count: plural("{players} is not in the mafia.", "{players} are not in the mafia.", count),
    were_werewolves=lambda count: plural("The mobster was {players}.", "The mobsters were {players}.", count),
    fellow_werewolves=lambda count: plural("{players} is in the mafia too.", "{players} are in the mafia too.", count),
    lone_werewolf=message("You are the only mobster."),
    hunter_shoots=message("{player} is the vigilante, and has one last shot."),
    pack_picks=message("The mafia goes for {player}."),
    pack_rests=message("The mafia goes for nobody."),
    latecomer=message("{player} plays as a citizen, as every latecomer does."),
)


def wording(mafia: bool) -> Wording:
    return MAFIA if mafia else WEREWOLF
