"""What an offer must cover, as the whole table can work that out."""

from boneyard.core.drawing import Moment
from boneyard.core.moves import Action
from boneyard_web.friends.positions import Position
from boneyard_web.friends.rounds import SharedRound
from boneyard_web.sealing.offers import Chance


def chance_at(shared: SharedRound, position: Position, seat: int) -> Chance:
    """For a turn of that seat's which begins there."""
    played, rules = position.replay.round, shared.rules
    unseen = played.view(seat).unseen  # every hand is face down, so all that is off the table
    fitting = {play.tile for play in rules.plays(played.board, unseen, seat)}
    misfits = set(unseen) - fitting
    top, stock = len(rules.tiles) - len(played.stock), list[int]()
    while not rules.drawing.ends_turn and len(stock) < len(played.stock):
        now = Moment(False, len(played.stock) - len(stock), len(stock))
        if rules.refusal(played.board, Action.DRAW, now):
            break
        stock.append(top + len(stock))
    return Chance(
        f"{shared.name} {seat} {sum(step.seat == seat for step in played.steps)}",
        position.id,
        tuple(shared.in_deck(s) for s in played.slots_of(seat) if not played.deal[s]),
        len(played.hands[seat]),
        tuple(number for number, tile in enumerate(rules.tiles) if tile in misfits),
        tuple(stock),
    )
