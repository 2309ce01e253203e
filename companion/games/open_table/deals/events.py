"""What happens to the secrets. The public events say neither what was in the pile, nor who hunts or hears whom."""

from companion.engine.events import Event
from companion.engine.messages import Message, message
from companion.engine.model import Names, PlayerId


class Dealt(Event):
    kind, tone = "open-table.dealt", "headline"
    reveals = True
    ring: bool

    def sentence(self, names: Names) -> Message:
        return message("The ring is dealt") if self.ring else message("The cards are dealt")


class TimeToLook(Event):
    kind, tone = "open-table.time-to-look", "instruction"
    ring: bool

    def sentence(self, names: Names) -> Message:
        return message("Look at your target in secret.") if self.ring else message("Look at your card in secret.")


class Received(Event):
    kind, tone = "open-table.received", "log"
    says = message("{player} is dealt a card: {card}.")
    player: PlayerId
    card: str


class Hunts(Event):
    kind, tone = "open-table.hunts", "log"
    says = message("{player} hunts {target}.")
    player: PlayerId
    target: PlayerId


class WasCaught(Event):
    kind, tone, cue = "open-table.was-caught", "headline", "out"
    reveals = True
    says = message("{player} has been caught")
    player: PlayerId


class Catches(Event):
    kind, tone = "open-table.catches", "log"
    says = message("{player} catches {target}.")
    player: PlayerId
    target: PlayerId


class RingChanged(Event):
    kind, tone = "open-table.ring-changed", "instruction"
    reveals = True
    says = message("The ring has changed. Everyone, check your target.")


class Showed(Event):
    kind, tone = "open-table.showed", "headline"
    reveals = True
    says = message("{player} shows a card: {card}")
    player: PlayerId
    card: str


class Whispered(Event):
    # Every phone is told alike, since one that lit up by itself would show the room who was meant.
    kind, tone = "open-table.whispered", "instruction"
    reveals = True
    says = message("The referee has whispered. Everyone, look at your secrets to see if it was to you.")


class Heard(Event):
    # There is one for each hearer, so that none learns of the others.
    kind, tone = "open-table.heard", "log"
    stays_secret = True
    says = message("The referee whispers to you: “{text}”")
    text: str
