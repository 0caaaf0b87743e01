"""What this device has worked out by cryptography. With it, a table can be shown without any."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from boneyard.core.deals import face_down
from boneyard.core.events import Opening, Shown
from boneyard.core.moves import Action
from boneyard.core.tiles import Tile
from boneyard_web.database import schema as check
from boneyard_web.friends import replays
from boneyard_web.friends.log import is_kept
from boneyard_web.friends.replays import Replay
from boneyard_web.friends.rounds import SharedRound
from boneyard_web.friends.start import read_seat
from boneyard_web.play.events import Moved
from boneyard_web.sealing.checks import Fault

NO_TILE = -1
_MOST_TILES = 256


class Verdict(NamedTuple):
    """Of an audit. With neither a deal nor a culprit, the round is to be dealt again."""

    deal: tuple[int, ...] = ()  # the number of the tile in each slot of the deck
    culprit: int | None = None  # a person
    fault: Fault | None = None


class Findings(NamedTuple):
    """Each key is a book's name, a space, and what it is of."""

    tiles: Mapping[str, int] = {}
    verdicts: Mapping[str, Verdict] = {}

    def plus(self, other: "Findings") -> "Findings":
        return Findings({**other.tiles, **self.tiles}, {**other.verdicts, **self.verdicts})

    def since(self, serial: int) -> "Findings":
        tiles = {key: tile for key, tile in self.tiles.items() if is_kept(key, serial)}
        return Findings(tiles, {k: v for k, v in self.verdicts.items() if is_kept(k, serial)})

    def verdict(self, shared: SharedRound) -> Verdict | None:
        if shared.caught:
            return Verdict((), *shared.caught)
        return self.verdicts.get(verdict_key(shared)) if shared.is_finished else None

    def numbers(self, shared: SharedRound, seat: int) -> dict[int, int]:
        """Of the tiles that have been opened to that seat and read, by slot of the deal."""
        found = {}
        for slot in shared.played.slots_of(seat):
            for point in shared.openings.get((shared.runners[seat], shared.in_deck(slot)), ()):
                if (number := self.tiles.get(tile_key(shared, point), NO_TILE)) != NO_TILE:
                    found[slot] = number
        return found

    def known(self, shared: SharedRound, seat: int) -> dict[int, Tile]:
        if shared.unsealed:
            return {slot: shared.unsealed.deal[slot] for slot in shared.played.slots_of(seat)}
        return {slot: shared.rules.tiles[n] for slot, n in self.numbers(shared, seat).items()}


def tile_key(shared: SharedRound, opening: bytes) -> str:
    return f"{shared.name} {opening.hex()}"


def verdict_key(shared: SharedRound) -> str:
    return f"{shared.name} {shared.tip.id}{'!' * bool(shared.challengers)}"


def as_known(
    shared: SharedRound, known: Mapping[int, Tile]
) -> Iterator[tuple[Opening | Moved | None, Replay]]:
    """The round with those slots face up, step by step. Raises ValueError where it cannot be."""
    rules, start, public = shared.rules, shared.start, shared.played
    slot = rules.players * rules.hand_size + rules.starters
    dealt = tuple(known.get(n, ()) for n in range(slot)) + face_down(rules)[slot:]
    replay = replays.dealt(shared.terms, start.number, dealt, start.leader)
    yield None, replay
    if public.opening and replay.round.opening != public.opening:
        yield public.opening, (replay := replay.after(public.opening))
    for step in public.steps:
        replay, drawn = replay.after(step.move), None
        if step.move is Action.DRAW:
            drawn, slot = Shown(slot, (known[slot],)) if slot in known else None, slot + 1
        yield Moved(step.move, drawn=drawn), (replay := replay.after(drawn) if drawn else replay)


def replayed(shared: SharedRound, deal: tuple[Tile, ...]) -> Iterator[Replay]:
    """With every tile face up: as it was dealt, and after each move."""
    yield (replay := replays.dealt(shared.terms, shared.start.number, deal, shared.start.leader))
    for move in shared.played.moves:
        yield (replay := replay.after(move))


def deal_of(shared: SharedRound, order: tuple[int, ...]) -> tuple[Tile, ...]:
    return tuple(shared.rules.tiles[order[shared.in_deck(slot)]] for slot in range(len(order)))


def read_findings(value: Any) -> Findings:
    def number(each: Any) -> int:
        return check.whole(each, "a tile", NO_TILE, _MOST_TILES)

    def verdict(each: Any) -> Verdict:
        deal, culprit, fault = check.row(each, "a verdict", 3)
        if culprit is None:
            return Verdict(check.each(deal, "a deal", number, _MOST_TILES))
        return Verdict((), read_seat(culprit), Fault(check.one_of(fault, "a fault", list(Fault))))

    tiles, verdicts = (check.mapping(each, "a finding") for each in check.row(value, "findings", 2))
    return Findings(
        {key: number(each) for key, each in tiles.items()},
        {key: verdict(each) for key, each in verdicts.items()},
    ).since(0)
