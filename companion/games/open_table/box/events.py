"""What happens to the sealed box. An answer is given as typed, so a minus is a hyphen."""

from companion.engine.events import Event
from companion.engine.messages import Message, message, plural
from companion.engine.model import Names, PlayerId
from companion.games.open_table.box.state import Opens, Said, Takes, shown

HOW_IT_OPENS: dict[Opens, Message] = {
    "together": message("The answers open all together."),
    "tally": message("The answers open as an anonymous tally."),
    "referee": message("The answers open to the referee alone."),
}


def answer_line(player: str, answer: Said) -> Message:
    return message("{player}: {answer}", player=player, answer=str(answer))


def abstentions_line(count: int) -> Message:
    return plural("{count} player abstained.", "{count} players abstained.", count)


def tally_line(count: int, answer: Said) -> Message:
    return message("{count} for {answer}", count=count, answer=str(answer))


class Posed(Event):
    kind, tone = "open-table.posed", "instruction"
    question: str | None
    takes: Takes
    opens: Opens

    def sentence(self, names: Names) -> Message:
        instructions = {
            "text": message("Everyone, hand in an answer. {how}"),
            "number": message("Everyone, hand in a number. {how}"),
            "player": message("Everyone, hand in a player's name. {how}"),
        }[self.takes].given({"how": HOW_IT_OPENS[self.opens]})
        return message("“{question}” {instructions}", instructions=instructions) if self.question else instructions


class HandedIn(Event):
    # It never holds the answer, because the end of a game shows every event to everybody.
    kind, tone = "open-table.handed-in", "log"
    says = message("{player} hands in an answer.")
    player: PlayerId


class AskedAgain(Event):
    # It does not say who is asked, so that the log keeps nothing of who gave what.
    kind, tone = "open-table.asked-again", "instruction"
    says = message("An answer can no longer name {named}. Whoever did is asked again.")
    named: PlayerId


class TimeRanOut(Event):
    kind = "open-table.time-ran-out"
    says = message("Time is up.")


class Lapsed(Event):
    kind, tone = "open-table.lapsed", "instruction"
    empty: bool

    def sentence(self, names: Names) -> Message:
        if self.empty:
            return message("Time is up and nobody has answered, so the box is put away.")
        return message("Time is up. A tally of one answer would give its owner away, so the box is put away unopened.")


class Opened(Event):
    kind, tone = "open-table.opened", "headline"
    reveals = True
    opens: Opens
    takes: Takes
    leader: tuple[Said, int] | None = None  # of a tally, unless it is tied

    def sentence(self, names: Names) -> Message:
        if self.leader:
            answer, count = str(shown(self.leader[0], self.takes, names)), self.leader[1]
            return message("The box is open: {answer} has the most, with {count}", answer=answer, count=count)
        return message("The box is open to the referee") if self.opens == "referee" else message("The box is open")


class Answered(Event):
    # Logged only, like a tally's lines, because the board shows the answers.
    kind, tone = "open-table.answered", "log"
    player: PlayerId
    takes: Takes
    said: Said

    def sentence(self, names: Names) -> Message:
        return answer_line(names[self.player], shown(self.said, self.takes, names))


class Abstained(Event):
    kind, tone = "open-table.abstained", "log"
    says = message("{player} abstained.")
    player: PlayerId


class Abstentions(Event):
    kind, tone = "open-table.abstentions", "log"
    count: int

    def sentence(self, names: Names) -> Message:
        return abstentions_line(self.count)


class Tallied(Event):
    kind, tone = "open-table.tallied", "log"
    takes: Takes
    said: Said
    count: int

    def sentence(self, names: Names) -> Message:
        return tally_line(self.count, shown(self.said, self.takes, names))


class Cleared(Event):
    kind = "open-table.cleared"
    says = message("The box is put away.")


class Emptied(Event):
    kind = "open-table.emptied"
    says = message("The box is emptied, and nobody sees the answers.")
