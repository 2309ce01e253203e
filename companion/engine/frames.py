"""The one gate between a game and its screens: each viewer's frame is built from what is put in for them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from companion.engine.chance_moves import ChanceMove, chance_prompts
from companion.engine.errors import Refusal
from companion.engine.events import Line, Result, read_event, verdict
from companion.engine.game import About, AnyGame
from companion.engine.messages import Text, listed, message, plural
from companion.engine.model import REFEREE, PlayerId, Viewer
from companion.engine.moves import Move
from companion.engine.panels import Board, Waiting
from companion.engine.play import check
from companion.engine.prompts import Answer, Prompt
from companion.engine.ranking import Placing, ranking
from companion.engine.views import View

_MOST_NAMED = 3
_TROPHIES: Mapping[Result | None, str] = {"won": "winner", "draw": "draw", "lost": "lost"}


@dataclass(frozen=True)
class Frame:
    about: About
    viewer: Viewer
    names: Mapping[PlayerId, str]
    view: View
    over: bool
    winners: Sequence[PlayerId]
    turn: PlayerId | None
    board: Board
    news: Sequence[Line]
    prompts: Sequence[Prompt]
    # Who has yet to give a secret answer, in seat order. Everyone may know this much.
    awaited: Sequence[PlayerId]
    waiting: Waiting | None  # None once the game is over
    own_title: str | None
    result: Result | None  # None until the game is over
    ranking: Sequence[Placing]  # at the end of a game with scores

    def title(self, mild: bool) -> Text:
        return self.own_title or self.about.titled(mild)

    @property
    def stage(self) -> Text:
        return message("game over") if self.over else self.board.stage

    @property
    def verdict(self) -> Text:
        return verdict([self.names[player] for player in self.winners], self.result)

    @property
    def trophy(self) -> str | None:
        """The name of the picture for its ending."""
        return _TROPHIES.get(self.result)


def offered(game: AnyGame, prompts: Iterable[Prompt]) -> list[Prompt]:
    """These prompts with only the answers that the rules accept, or that say why not."""
    names = game.names

    def checked(answer: Answer) -> Answer | None:
        try:
            check(game, answer.move)
        except Refusal as refusal:
            return replace(answer, refusal=refusal.reason) if answer.explain else None
        return replace(answer, sends=answer.move.spoken(names))

    narrowed = (replace(prompt, answers=[*filter(None, map(checked, prompt.answers))]) for prompt in prompts)
    return [prompt for prompt in narrowed if prompt.answers]


def questions(game: AnyGame) -> list[Prompt]:
    """Every open question, not yet checked. A game's own prompt takes the place of the engine's in the same slot."""
    if game.over:
        return []
    own = list(game.prompts())
    taken = {prompt.slot for prompt in own}
    return [*(prompt for prompt in chance_prompts(game) if prompt.slot not in taken), *own]


def answered_by(game: AnyGame, prompts: Iterable[Prompt], move: Move) -> list[str]:
    """The slots of the questions that this move answers, whether it came from a screen or not."""
    owner = move.owner(game)

    def answers(prompt: Prompt) -> bool:
        if prompt.key == "chance" and isinstance(move, ChanceMove):
            if prompt.owner is None:
                # One of several spins leaves the referee's question open for the rest.
                return owner is None or any(answer.move.owner(game) == owner for answer in prompt.answers)
            return owner in (None, prompt.owner)
        return any(answer.move.do == move.do and answer.move.owner(game) == owner for answer in prompt.answers)

    return [prompt.slot for prompt in prompts if not prompt.standing and answers(prompt)]


def frame(game: AnyGame, viewer: Viewer, prompts: Sequence[Prompt]) -> Frame:
    """`prompts` are the game's `questions`, which serve all viewers."""
    names, board = game.names, game.board(game.sight(viewer))
    if viewer in names and (alert := game.alert(viewer)):
        board = replace(board, alert=alert)
    awaited = [each.owner for each in prompts if each.secret and each.owner and not (each.aside or each.quiet)]
    return Frame(
        about=game.about,
        viewer=viewer,
        names=names,
        view=game.seen_by(viewer),
        over=game.over,
        winners=game.outcome.winners if game.outcome else (),
        turn=None if game.over else game.turn,
        board=board,
        news=[event.line(names) for event in map(read_event, game.news) if event.concerns(viewer)],
        prompts=offered(game, _asked_of(game, viewer, prompts)),
        awaited=awaited,
        waiting=None if game.over else board.waiting or _waiting_for(game, awaited),
        own_title=game.own_title,
        result=game.outcome.result if game.outcome else None,
        ranking=ranking(game, board.tiles),
    )


def _waiting_for(game: AnyGame, awaited: Sequence[PlayerId]) -> Waiting:
    drawing = [request.by for request in game.requests() if request.by and not request.secret]
    players = game.in_seat_order(awaited or drawing or filter(None, [game.turn]))
    if not players:
        return Waiting((), message("Waiting for the referee."))
    if len(players) <= _MOST_NAMED:
        return Waiting(players, message("Waiting for {players}.", players=listed(map(game.name, players))))
    return Waiting(players, plural("Waiting for {count} player.", "Waiting for {count} players.", len(players)))


def _asked_of(game: AnyGame, viewer: Viewer, prompts: Sequence[Prompt]) -> Iterable[Prompt]:
    for prompt in prompts:
        if viewer == REFEREE:
            if not prompt.seat_only and not (prompt.secret and game.options.managerless):
                yield prompt
        elif prompt.owner == viewer and not prompt.referee_only:
            mine = [
                replace(answer, confirm=answer.confirm_on_seat) if answer.confirm_on_seat else answer
                for answer in prompt.answers
                if answer.move.open_to(game, viewer)
            ]
            yield replace(prompt, question=prompt.to_owner or prompt.question, answers=mine)
