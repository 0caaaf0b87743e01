"""Who is in a backup, who they are here, and what it would add. Nothing is changed by this."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any

from boneyard_web.belongings.contents import Contents, Item
from boneyard_web.belongings.guest import guest_has_played
from boneyard_web.database.aside import ASIDES
from boneyard_web.database.pace import Pace, in_lots
from boneyard_web.storage.history import ROUNDS
from boneyard_web.storage.players import PLAYERS, Player
from boneyard_web.storage.results import RESULTS
from boneyard_web.storage.saved_game import SAVED
from boneyard_web.storage.saves import Saves
from boneyard_web.ui.names import GUEST, REMOVED, fold, same

_TELLING = RESULTS.name, ROUNDS.name, SAVED.name  # two who share one of these are one person


class Question(Enum):
    IS_SAME = auto()  # as the one here
    COMES_BACK = auto()  # after being removed here


@dataclass
class Person:
    player: Player  # as the file has them
    here: Player | None = None
    question: Question | None = None
    answer: bool = True

    @property
    def is_left_out(self) -> bool:
        return self.question is Question.COMES_BACK and not self.answer

    @property
    def becomes(self) -> Player | None:
        """The one here whose their records will be."""
        return self.here if self.answer else None


@dataclass
class Survey:
    contents: Contents
    people: list[Person] = field(default_factory=list)
    # How many records are new here: by their kind and their players, and as whose they are new.
    # That is True for the players that these may be here, and False for players of their own.
    _new: Counter[tuple[str, tuple[str, ...], bool]] = field(default_factory=Counter)

    def adds(self, whose: Person | None = None) -> Counter[str]:
        """By the name of the kind, given the answers so far."""
        people = {person.player.id: person for person in self.people if not person.is_left_out}
        added: Counter[str] = Counter()
        for (kind, players, is_as_here), many in self._new.items():
            kept = [people[player] for player in players if player in people]
            is_counted = any(each is whose for each in kept) if whose else kept or not players
            if is_counted and is_as_here == (not kept or kept[0].answer):
                added[kind] += many
        return added

    def note_new(self, item: Item, *, is_as_here: bool) -> None:
        self._new[item.kind.name, item.kind.players(item.record), is_as_here] += 1


async def survey_of(saves: Saves, contents: Contents, pace: Pace, until: float) -> Survey:
    """Raises StorageError if what is here cannot be read."""
    survey, store = Survey(contents), saves.store
    players: dict[str, Player] = {}
    owners: set[str] = set()
    shared: defaultdict[str, str] = defaultdict(str)  # by an id in the file, who has its games here
    stored: set[str] = set()
    pace.stage(pace.done + (until - pace.done) * 0.7, len(contents.items))
    for lot in in_lots(contents.items):
        for kind, record in map(contents.items.__getitem__, lot):
            owners.update(kind.players(record))
            if kind is PLAYERS:
                players[record.id] = record
        for row in await store.read_stored(lot):
            stored.add(row.key)
            kind, record = contents.items[row.key]
            if kind.name in _TELLING and not all(shared[each] for each in kind.players(record)):
                for ours in store.records(kind, [row]):
                    shared.update(zip(kind.players(record), kind.players(ours), strict=False))
        await pace.after(len(lot))
    players = {owner: PLAYERS.stand_in(owner) for owner in owners} | players
    living = [player for player in players.values() if player.name != REMOVED]
    survey.people = _people(saves, living, owners, shared)
    pace.stage(until, len(contents.items))
    await _count_new(saves, survey, stored, pace)
    return survey


def _people(
    saves: Saves, players: list[Player], owners: set[str], shared: dict[str, str]
) -> list[Person]:
    everyone = sorted(saves.store.all(PLAYERS), key=lambda player: player.name != REMOVED)
    known = {each: player for player in everyone for each in player.other_ids}
    known |= {player.id: player for player in everyone}
    people = [_recognised(player, known, shared) for player in players]
    claimed = {person.here.id for person in people if person.here and not person.question}
    for person in people:
        name = person.player.name
        if person.here is None and (namesake := known.get(saves.roster.find(name))):
            is_nobody = same(name, GUEST) and not (
                person.player.id in owners and guest_has_played(saves)
            )
            if is_nobody or namesake.id not in claimed:
                person.here, person.question = namesake, None if is_nobody else Question.IS_SAME
    return sorted(people, key=lambda person: fold(person.player.name))


def _recognised(player: Player, known: dict[str, Player], shared: dict[str, str]) -> Person:
    by_id = next((known[each] for each in (player.id, *player.other_ids) if each in known), None)
    if (here := by_id or known.get(shared.get(player.id, ""))) is None:
        return Person(player)
    if here.name == REMOVED:
        return Person(player, here, Question.COMES_BACK, answer=False)
    is_plain = by_id or same(here.name, player.name) or same(player.name, GUEST)
    return Person(player, here, None if is_plain else Question.IS_SAME)


async def _count_new(saves: Saves, survey: Survey, stored: set[str], pace: Pace) -> None:
    """A key that holds a player's id is another key once they have another id."""
    here = {each.player.id: each.here.id for each in survey.people if each.here}

    def key_here(key: str, item: Item) -> str:
        player = next(iter(item.kind.players(item.record)), "")
        return key.replace(player, here[player]) if player in here else key

    for lot in in_lots(survey.contents.items.items()):
        keys = {key: key_here(key, item) for key, item in lot}
        asked = [other for key, other in keys.items() if other != key]
        asked += (RESULTS.key(item.record.id) for _key, item in lot if item.kind is SAVED)
        stored.update(row.key for row in await saves.store.read_stored(asked))
        for key, item in lot:
            for is_as_here, wanted in (False, key), (True, keys[key]):
                if _is_new(saves, survey, item, wanted, stored):
                    survey.note_new(item, is_as_here=is_as_here)
        await pace.after(len(lot))


def _is_new(saves: Saves, survey: Survey, item: Item, key: str, stored: set[str]) -> bool:
    record: Any = item.record
    if item.kind is SAVED:
        ours, result = saves.store.get(SAVED, SAVED.name_of(record)), RESULTS.key(record.id)
        has_ended = record.is_over or result in stored or result in survey.contents.items
        return not has_ended and (ours is None or record.progress > ours.progress)
    counts = record.result if item.kind is RESULTS else item.kind is not ASIDES
    return bool(counts) and key not in stored
