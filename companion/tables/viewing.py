"""What screens read from a table: scenes as they change, the log, and the referee's corrections."""

from datetime import datetime

from companion.engine.chance import seed_hash
from companion.engine.corrections import correction_prompts
from companion.engine.events import Event, read_event
from companion.engine.frames import offered
from companion.engine.game import AnyGame
from companion.engine.messages import message
from companion.engine.model import REFEREE, Json, PlayerId, Viewer
from companion.engine.prompts import Prompt
from companion.storage.journal import journal
from companion.tables.notices import move_label
from companion.tables.prompt_ids import REWIND, is_taken_back, question_id
from companion.tables.scenes import Entry, Presence, Rewind, Scene, SeatRequest
from companion.tables.table import Table
from models import Step

NOTICES_SHOWN = 2
TAKEN_BACK = message("The referee's undo took back your last secret choice. Make it again if you still want it.")


def scene(table: Table, viewer: Viewer) -> Scene:
    game, saved = table.game, table.saved
    frame, referee = table.position.frame(viewer), viewer == REFEREE
    names, own = frame.names, [prompt.slot for prompt in frame.prompts if prompt.owner == viewer]
    this_round = [notice for notice in table.notices[-NOTICES_SHOWN:] if notice["round"] == game.round]

    def rewind(step: Step | None) -> Rewind | None:
        if not referee or step is None or step.parent is None:
            return None
        return Rewind(move_label(names, step.owner, step.noun), question_id(table.position.prompt_ids, REWIND))

    return Scene(
        code=table.code,
        round=game.round,
        frame=frame,
        colours=saved.colours,
        notices=[read_event(notice).words(names) for notice in this_round],
        seed_hashes=[seed_hash(seed.value) for seed in saved.seeds],
        seeds=[seed.value.hex() for seed in (saved.seeds if game.over else saved.seeds[:-1])],
        deadline=table.timer.deadline,
        followed_by=saved.row.followed_by,
        managerless=game.options.managerless,
        has_story=game.over and game.has_story,
        reveal=table.playback.shown,
        warning=TAKEN_BACK if any(is_taken_back(table.position.prompt_ids, slot) for slot in own) else "",
        seats={} if viewer in names else {player: presence(table, player) for player in names},
        undo=rewind(saved.head),
        redo=rewind(saved.undone),
        seat_requests=[
            SeatRequest(ticket, player) for ticket, player in table.seat_requests.items() if referee and player in names
        ],
    )


def presence(table: Table, player: PlayerId) -> Presence:
    if not table.saved.seats[player].claimed:
        return "free"
    return "connected" if table.connected.get(player) else "offline"


def corrections(table: Table) -> list[Prompt]:
    return offered(table.game, correction_prompts(table.game))


def rematch(table: Table) -> Json:
    """The same set-up for those still at the table, with the next seat starting."""
    game = table.game
    present = {player: seated.name for player, seated in game.players.items() if not seated.left}
    names = list(present.values())
    options = game.options.model_dump(mode="json", exclude_unset=True, context=game.names)
    gone = set(game.names.values()) - set(names)
    for option, value in options.items():
        if isinstance(value, dict) and set(value) <= set(game.names.values()):
            options[option] = {name: theirs for name, theirs in value.items() if name not in gone}
    return {"game": game.about.id, "players": names[1:] + names[:1], "options": options | game.carried_over()}


async def log(table: Table, viewer: Viewer, most: int, secrets: bool = False) -> list[Entry]:
    """The newest entries first. Until the end, what is secret is left out unless it is asked for and the viewer's."""
    game, saved, notices = table.game, table.saved, table.notices
    names = {player: seat.name for player, seat in saved.seats.items()}
    # Twice as many are read, so that steps which this viewer cannot see do not show in the length of the log.
    steps = await table.database.read(journal.line_of_play, saved.row.id, saved.head.number, 2 * most + len(names))
    entries = [
        (_place(notice, steps), Entry([read_event(notice).line(names)], _time(notice["at"])))
        for notice in reversed(notices)
    ]
    for number, actor, hidden, at, events in steps:
        told = [read_event(event) for event in events]
        seen = [event for event in told if _is_in_the_log(game, viewer, event, secrets)]
        if seen:
            # The result that a secret spin sets off does not say whose spin it was.
            by = "" if hidden and len(seen) < len(told) else names.get(actor, "")
            entries.append((number, Entry([event.line(names) for event in seen], _time(at), by)))
    return [entry for _, entry in sorted(entries, key=lambda placed: placed[0], reverse=True)[:most]]


def _is_in_the_log(game: AnyGame, viewer: Viewer, event: Event, secrets: bool) -> bool:
    if event.audience is None:
        return True
    if event.stays_secret:
        return secrets and viewer in event.audience
    return game.over or (secrets and game.knows(viewer, event.audience))


def _place(notice: Json, steps: list[journal.LoggedStep]) -> int:
    """The number of the step that a notice follows. An old notice has only its time to go by."""
    if notice.get("steps") is not None:
        return int(notice["steps"]) - 1
    return next((step.number for step in steps if step.at <= notice["at"]), -1)


def _time(at: str) -> datetime:
    return datetime.fromisoformat(at).astimezone()
