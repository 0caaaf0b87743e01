"""The public face of a round, and of the computer."""

from boneyard.bots import Bot
from boneyard.core.deals import shuffled
from boneyard.core.moves import Action, Move
from boneyard.core.phrases import phrase
from boneyard.core.refusals import NotationError, SetupError
from boneyard.core.round import AnyRound, Round
from boneyard.core.scoring import Outcome
from boneyard.core.view import AnyView
from boneyard.games.variants import find_rules
from boneyard.records.typed import read_typed
from boneyard.records.typed.moves import tidy_move
from boneyard.records.writer import write_round


class Game:
    """One round, from its deal to its outcome. Get one from `new_game` or `read_record`."""

    def __init__(self, start: AnyRound) -> None:
        self._round = start

    @property
    def turn(self) -> int | None:
        """The seat to move, or None when the game is over."""
        return self._round.turn

    @property
    def points(self) -> tuple[int, ...]:
        """The points paid so far, by seat."""
        return self._round.points

    @property
    def outcome(self) -> Outcome | None:
        """How the game ended, or None while it goes on."""
        return self._round.outcome

    def legal_moves(self) -> list[Move]:
        """The moves of the seat whose turn it is, in a fixed order."""
        return list(self._round.legal_moves)

    def play(self, move: Move | str) -> None:
        """Make a move. One that is refused raises ValueError, and changes nothing."""
        # Refuse a number: 35 would be read as a bone, but was probably meant as an index.
        if not isinstance(move, str) and not hasattr(move, "tile"):
            reason = phrase("a move is text or from legal_moves(), not {type}")
            raise NotationError(reason.given(type=type(move).__name__))
        if not isinstance(move, (Action, self._round.rules.play_type)):
            move = self._parse(str(move))
        self._round = self._round.after(move)

    def view(self, seat: int) -> AnyView:
        """What that seat may know, to hand to a bot."""
        return self._round.view(seat)

    def record(self) -> str:
        """The game as text, for `read_record`. It holds the hidden tiles too."""
        return write_round(self._round)

    def __repr__(self) -> str:
        rules = self._round.rules
        return f"<Game {rules.game} {rules.name}, after {len(self._round.steps)} moves>"

    def _parse(self, text: str) -> Move:
        played = self._round
        return played.parse(text if played.turn is None else tidy_move(text, played.rules))


def new_game(
    game: str,
    rules: str = "classic",
    *,
    seed: int | None = None,
    players: int | None = None,
    leader: int | None = None,
    engine: int | None = None,
    **house_rules: str | int | None,
) -> Game:
    """Deal a round, from the system's randomness unless there is a seed."""
    if seed is not None and type(seed) is not int:
        raise SetupError(phrase("a seed is a whole number, not {seed}", seed=type(seed).__name__))
    named = {key: _as_in_a_record(value) for key, value in house_rules.items() if value is not None}
    chosen = find_rules(game, rules).at_table(players, **named).with_engine(engine)
    return Game(Round.dealt(chosen, shuffled(chosen, seed), leader))


def read_record(text: str | bytes) -> Game:
    """Replay a record. A bad one raises ValueError, with the cause and the place."""
    return Game(read_typed(text))


def bot(level: str = "medium", *, seed: int | None = None) -> Bot:
    """A computer player: "easy", "casual", "medium", "strong" or "expert".

    Its `choose(view)` returns a move.
    """
    return Bot(level, seed)


def _as_in_a_record(value: object) -> str:
    return "yes" if value is True else "no" if value is False else str(value)
