"""What happens in Werewolf. An event without an `audience` holds only what the whole table may know."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Literal

from companion.engine.events import Event
from companion.engine.messages import Message, Phrase, Text, joined, message
from companion.engine.model import Names, PlayerId
from companion.engine.moments import Moment, Staging, Votes
from companion.games.werewolf.roles import Role, Side
from companion.games.werewolf.words import Wording, wording

_MOST_TALLIED = 5
_STANDS_FOR: dict[Side, Role] = {"village": "villager", "werewolves": "werewolf", "jester": "jester"}


def _moment(staging: Staging, headline: Text, caption: Text, players: Sequence[PlayerId], seconds: float) -> Moment:
    """Every screen plays it, so that no phone tells first."""
    return Moment(staging, headline, caption, players, seconds, everywhere=True)


def voters_by_target(votes: Mapping[PlayerId, PlayerId | None]) -> dict[PlayerId, list[PlayerId]]:
    """With the most votes first, and without the abstentions. Equals keep the order of their first voters."""
    voters: dict[PlayerId, list[PlayerId]] = {}
    for voter, target in votes.items():
        if target:
            voters.setdefault(target, []).append(voter)
    return dict(sorted(voters.items(), key=lambda item: -len(item[1])))


class Themed(Event):
    mafia: bool = False

    @property
    def said(self) -> Wording:
        return wording(self.mafia)


class RoleGiven(Themed):
    kind, tone = "werewolf.role-given", "log"
    player: PlayerId
    role: Role

    def sentence(self, names: Names) -> Message:
        return message("{player}'s role: {role}.", role=self.said.roles[self.role].name)


class CameLate(Themed):
    kind = "werewolf.came-late"
    player: PlayerId

    def sentence(self, names: Names) -> Message:
        return self.said.latecomer


class NightFell(Event):
    kind, tone = "werewolf.night-fell", "instruction"
    round: int

    def sentence(self, names: Names) -> Message:
        if self.round == 1:
            return message("Look at your role in secret. Then everyone picks a player, in silence.")
        return message("Night falls. Everyone who is alive picks a player, in silence.")

    def moments(self, names: Names) -> Sequence[Moment]:
        return [_moment("nightfall", message("Night falls"), message("Night {round}", round=self.round), (), 2)]


class DayBegan(Event):
    kind, tone = "werewolf.day-began", "instruction"
    says = message("Talk it over, and then vote. The dead stay silent.")
    round: int


class HandedIn(Event):
    kind, tone = "werewolf.handed-in", "log"
    player: PlayerId
    vote: bool = False

    def sentence(self, names: Names) -> Message:
        return message("{player} has voted.") if self.vote else message("{player} has picked.")


class Picked(Event):
    kind, tone = "werewolf.picked", "log"
    says = message("{player} picks {target}.")
    player: PlayerId
    target: PlayerId


class Voted(Event):
    kind, tone = "werewolf.voted", "log"
    player: PlayerId
    target: PlayerId | None = None

    def sentence(self, names: Names) -> Message:
        return message("{player} votes for {target}.") if self.target else message("{player} abstains.")


class ChoicesLapsed(Event):
    """It is told whether or not anybody chose them."""

    kind, tone = "werewolf.choices-lapsed", "instruction"
    says = message("If you chose {player}, choose again, or it will not count.")
    player: PlayerId


class Saw(Themed):
    kind, tone = "werewolf.saw", "log"
    player: PlayerId
    werewolf: bool

    def sentence(self, names: Names) -> Message:
        return self.said.is_werewolf if self.werewolf else self.said.is_no_werewolf


class Hunted(Themed):
    """All that really happened in a night, for the manager and the reveal."""

    kind, tone = "werewolf.hunted", "log"
    picks: dict[PlayerId, PlayerId]
    player: PlayerId | None = None  # the victim
    saved: bool = False
    doctor_repeated: bool = False

    def sentence(self, names: Names) -> Message:
        if self.saved:
            return message("The doctor saves {player}.")
        return self.said.pack_picks if self.player else self.said.pack_rests


class Death(Themed):
    tone, cue, reveals = "headline", "out", True
    player: PlayerId
    role: Role | None = None  # if the table is told it

    def caption(self, names: Names) -> Text:
        return self.said.roles[self.role].was.given({"player": names[self.player]}) if self.role else ""

    def in_daylight(self, names: Names) -> list[Moment]:
        """The room learns who, and only then what they were."""
        falls = _moment("out", self.words(names), "", [self.player], 2.5)
        if self.role is None:
            return [falls]
        unmasked = _moment("unmask", self.caption(names), "", [self.player], 3)
        return [falls, replace(unmasked, art=self.said.picture(self.role))]


def _night(said: Wording, in_the_dark: Moment, found: Text, caption: Text) -> list[Moment]:
    """Every night takes equally long, and is made from who died and nothing else."""
    sleep = _moment("nightfall", said.everyone_sleeps, message("Someone is still about."), (), 2)
    return [sleep, in_the_dark, _moment("dawn", found, caption, in_the_dark.players, 3)]


class Killed(Death):
    kind = "werewolf.killed"
    says = message("{player} did not wake up")

    def moments(self, names: Names) -> Sequence[Moment]:
        scream = message("A scream from {player}'s house", player=names[self.player])
        return _night(
            self.said, _moment("murder", scream, "", [self.player], 2), self.words(names), self.caption(names)
        )


class QuietNight(Themed):
    kind, tone, reveals = "werewolf.quiet-night", "headline", True
    says = message("Everyone wakes up")

    def moments(self, names: Names) -> Sequence[Moment]:
        silence = _moment("nightfall", message("Not a sound"), "", (), 2)
        return _night(self.said, silence, self.says, message("Nobody died in the night."))


class VotesShown(Event):
    kind, reveals = "werewolf.votes-shown", True
    # The two are in the same order, which is that of the seats.
    voters: list[PlayerId]
    targets: list[PlayerId | None]
    out: PlayerId | None = None

    @property
    def votes(self) -> dict[PlayerId, PlayerId | None]:
        return dict(zip(self.voters, self.targets, strict=False))

    def tally(self, names: Names) -> Phrase:
        counts = [(names[target], len(voters)) for target, voters in voters_by_target(self.votes).items()]
        parts = [message("{player}: {votes}", player=name, votes=votes) for name, votes in counts[:_MOST_TALLIED]]
        if others := sum(votes for _, votes in counts[_MOST_TALLIED:]):
            parts.append(message("others: {votes}", votes=others))
        if abstained := self.targets.count(None):
            parts.append(message("abstentions: {votes}", votes=abstained))
        return joined(parts, ", ")

    def sentence(self, names: Names) -> Message:
        return message("The votes are in ({tally}).", tally=self.tally(names))

    def moments(self, names: Names) -> Sequence[Moment]:
        accused = voters_by_target(self.votes)
        tally = [Votes(names[target], voters, target, target == self.out) for target, voters in accused.items()]
        if silent := [voter for voter, target in self.votes.items() if target is None]:
            tally.append(Votes(message("Abstained"), silent))
        seconds = 3.5 + min(len(self.voters), 14) / 4
        return [replace(_moment("vote", message("The votes are in"), "", (), seconds), tally=tally)]


class VotedOut(Death):
    kind = "werewolf.voted-out"
    says = message("{player} is voted out")

    def moments(self, names: Names) -> Sequence[Moment]:
        return self.in_daylight(names)


class NobodyVotedOut(Event):
    kind, tone = "werewolf.nobody-voted-out", "headline"
    says = message("Nobody is voted out")
    why: Literal["tie", "abstentions"]

    def moments(self, names: Names) -> Sequence[Moment]:
        why = message("The vote is tied.") if self.why == "tie" else message("Too many abstained.")
        return [_moment("news", self.says, why, (), 3)]


class Unmasked(Themed):
    kind, reveals = "werewolf.unmasked", True
    player: PlayerId
    role: Role

    def sentence(self, names: Names) -> Message:
        return self.said.roles[self.role].was


class HunterAsked(Themed):
    kind, tone, reveals = "werewolf.hunter-asked", "instruction", True
    player: PlayerId

    def sentence(self, names: Names) -> Message:
        return self.said.hunter_shoots


class Shot(Death):
    kind = "werewolf.shot"
    says = message("{hunter} shoots {player}")
    hunter: PlayerId

    def moments(self, names: Names) -> Sequence[Moment]:
        return self.in_daylight(names)


class SideWon(Themed):
    kind, tone = "werewolf.side-won", "headline"
    side: Side
    players: list[PlayerId]  # the werewolves

    def sentence(self, names: Names) -> Message:
        return self.said.wins[self.side]

    def moments(self, names: Names) -> Sequence[Moment]:
        who = self.said.were_werewolves(len(self.players)).given(self.parts(names))
        emblem = self.said.picture(_STANDS_FOR[self.side])
        return [replace(_moment("unmask", self.words(names), who, (), 3.5), art=emblem)]
