"""Merging what has been surveyed with what is stored here, in one transaction."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from boneyard_web.belongings.guest import guest_has_played
from boneyard_web.belongings.survey import Person, Question, Survey
from boneyard_web.database.draft import Batch, Write
from boneyard_web.database.kind import Kind
from boneyard_web.database.pace import Pace, in_lots
from boneyard_web.storage.options import OPTIONS
from boneyard_web.storage.order import ORDERS, Order, order_after
from boneyard_web.storage.players import PLAYERS, Player, untaken
from boneyard_web.storage.results import RESULTS
from boneyard_web.storage.saved_game import SAVED, SavedGame
from boneyard_web.storage.saves import Saves
from boneyard_web.ui.names import GUEST, REMOVED, fold, same
from boneyard_web.ui.options import Options

T = TypeVar("T")


@dataclass
class Merger:
    """What it notes, for the player to be told, is that of its last plan."""

    saves: Saves
    survey: Survey
    behind: list[str] = field(default_factory=list)  # games that wait for one in progress here
    names: dict[str, str] = field(default_factory=dict)  # here, by the ids in the file
    has_taken_options: bool = False
    _batch: Batch = field(default_factory=dict)

    async def merge(self, pace: Pace) -> None:
        """Raises StorageError, and then nothing has changed."""
        await self.saves.store.transact(lambda: self.plan(pace), pace)

    async def plan(self, pace: Pace) -> Batch:
        self._batch, self.behind, self.has_taken_options = {}, [], False
        items, players = self.survey.contents.items, self.players()
        self.names = {theirs: player.name for theirs, player in players.items()}
        ids = {theirs: player.id for theirs, player in players.items()}
        takes_options, games = _is_unused(self.saves), []
        pace.stage(pace.done + (1 - pace.done) * 0.1, len(items))
        for lot in in_lots(items.values()):
            for kind, theirs in lot:
                owners = kind.players(theirs)
                if owners and ids.keys().isdisjoint(owners) and not kind.outlives_players(theirs):
                    continue
                record = kind.with_ids(theirs, lambda each: ids.get(each, each))
                if kind is SAVED:
                    games.append(record)
                elif kind is OPTIONS:
                    self._take_option(record, takes_all=takes_options)
                elif kind is not PLAYERS:
                    self._take(kind, record)
            await pace.after(len(lot))
        for player in players.values():
            self._take(PLAYERS, player, lambda _ours, planned: planned)
        await self._take_games(games)
        return self._batch

    @property
    def will_take_options(self) -> bool:
        options = (
            each.record for each in self.survey.contents.items.values() if each.kind is OPTIONS
        )
        return _is_unused(self.saves) and any(map(_is_unusual, options))

    def players(self) -> dict[str, Player]:
        """What each person in the file is to be here, by their id there."""
        people = [each for each in self.survey.people if not self._is_left_out(each)]
        taken = {fold(each.name) for each in self.saves.store.all(PLAYERS)} - {fold(REMOVED)}
        planned: dict[str, Player] = {}  # by id here
        for person in sorted(people, key=lambda person: person.becomes is None):
            here = person.becomes  # afresh, since another tab may have renamed them
            here = here and (planned.get(here.id) or self.saves.store.get(PLAYERS, here.id) or here)
            player = planned[(here or person.player).id] = _merged(person, here, taken)
            taken.add(fold(player.name))
        return {each.player.id: planned[(each.becomes or each.player).id] for each in people}

    def _is_left_out(self, person: Person) -> bool:
        """Another tab may have removed them since the survey."""
        if person.question is Question.COMES_BACK or not person.becomes:
            return person.is_left_out
        return (self.saves.store.get(PLAYERS, person.becomes.id) or person.player).name == REMOVED

    def _take(self, kind: Kind[T], record: T, merge: Callable[[T, T], T] | None = None) -> None:
        if known := self._batch.get(key := kind.key_of(record)):  # two in the file are one here
            record = (merge or kind.merged)(known.record, record)
        self._batch[key] = Write(kind, record, None, merge or kind.merged)

    def _take_option(self, option: Any, *, takes_all: bool) -> None:
        if takes_all or option.name == "learned":
            self._take(OPTIONS, option)
        self.has_taken_options |= takes_all and _is_unusual(option)

    async def _take_games(self, games: list[SavedGame]) -> None:
        """One that has ended, here or in the file, is not played again."""
        store = self.saves.store
        here = {saved.id: saved for saved in store.all(SAVED)}
        results = await store.read_stored([RESULTS.key(saved.id) for saved in games])
        ended = {row.key for row in results}

        def is_stale(saved: SavedGame) -> bool:
            result = RESULTS.key(saved.id)
            return not saved.is_over and (result in ended or result in self._batch)

        for ours in filter(is_stale, here.values()):
            self._batch[SAVED.key_of(ours)] = Write(SAVED, None, merge=SAVED.merged)
        here = {game_id: ours for game_id, ours in here.items() if not is_stale(ours)}
        for theirs in games:
            placed = theirs if theirs.id in here else self._placed(theirs, list(here.values()))
            if placed and not is_stale(theirs):
                self._batch.pop(SAVED.key_of(placed), None)
                merge = SAVED.merged if theirs.id in here else lambda _stale, taken: taken
                self._take(SAVED, placed, merge)
                self._take(ORDERS, Order(placed.order))
                self.behind += [theirs.game] if placed.order < theirs.order else []

    def _placed(self, theirs: SavedGame, here: list[SavedGame]) -> SavedGame | None:
        """After a game that its players have in progress here, and before any other."""
        players = set(SAVED.players(theirs))
        competing = [s for s in here if s.game == theirs.game and players & {*SAVED.players(s)}]
        in_progress = [saved.order for saved in competing if saved.moved and not saved.is_over]
        if not competing:
            return theirs
        if theirs.is_over:  # its result is booked, and they have played since
            return None
        if in_progress:
            return theirs._replace(order=max(0, min(theirs.order, *in_progress) - 1))
        return theirs._replace(order=max(theirs.order, order_after(self.saves.store, 0)))


def _merged(person: Person, here: Player | None, taken: set[str]) -> Player:
    """A file's name for them stands if it is the later, unless another here has it."""
    theirs = person.player
    if here is None:
        return theirs._replace(name=untaken(theirs.name, taken))
    if here.name == REMOVED:
        name, here = untaken(theirs.name, taken), here._replace(renamings=here.renamings + 1)
    else:
        is_later = theirs.renamings > here.renamings or same(here.name, GUEST)
        is_free = fold(theirs.name) not in taken and not same(theirs.name, GUEST)
        name = theirs.name if is_later and is_free else here.name
    # Two guests are one only for now: each may yet turn out to be somebody else.
    ids = () if same(theirs.name, GUEST) else (theirs.id, *theirs.other_ids)
    other_ids = tuple(sorted({*here.other_ids, *ids} - {here.id}))
    return Player(here.id, name, max(here.renamings, theirs.renamings), other_ids)


def _is_unusual(option: Any) -> bool:
    return bool(option.name != "learned" and option.value != getattr(Options(), option.name))


def _is_unused(saves: Saves) -> bool:
    """Nobody has played here, given a name or changed an option."""
    has_options = saves.options._replace(learned=frozenset()) != Options()
    return not (has_options or saves.household.players() or guest_has_played(saves))
