"""Merging a backup with what is stored here."""

from collections.abc import Callable
from dataclasses import dataclass, field

from boneyard_web.daily import attempts
from boneyard_web.friends import restoring
from boneyard_web.messages import board_state, draft, local
from boneyard_web.messages.message import Message, read_message
from boneyard_web.play.contest import GAMES
from boneyard_web.storage import (
    arrangements,
    history,
    mistakes,
    options,
    players,
    results,
    rivals,
    saved_game,
    setups,
    skill,
    solved,
    tables,
)
from boneyard_web.storage import schema as check
from boneyard_web.storage.saves import Saves
from boneyard_web.storage.store import QUARANTINE, quarantine_entry
from boneyard_web.ui.names import GUEST, REMOVED, fold
from boneyard_web.ui.options import Options

MAX_QUARANTINED = 256 * 1024  # characters. The file still has the rest, and games need the room.


@dataclass
class Restored:
    results: int = 0
    rounds: int = 0
    games: list[str] = field(default_factory=list)  # unfinished, and now waiting here
    behind: list[str] = field(default_factory=list)  # of those, the ones after a game in progress
    tables: int = 0  # with friends, and unfinished
    players: list[str] = field(default_factory=list)  # to whom something was added
    renamed: dict[str, str] = field(default_factory=dict)
    options: bool = False  # the file's were taken
    unreadable: int = 0  # items set aside
    left_out: int = 0  # unreadable items for which there was no room


@dataclass
class _Contents:
    """What could be read of a file."""

    entries: list[results.Entry] = field(default_factory=list)
    rounds: list[tuple[int, history.Finished]] = field(default_factory=list)
    games: list[saved_game.SavedGame] = field(default_factory=list)
    ids: list[str] = field(default_factory=list)
    renamings: list[players.Renaming] = field(default_factory=list)
    options: Options | None = None
    stored_setups: dict[str, setups.StoredSetup] = field(default_factory=dict)
    messages: list[Message] = field(default_factory=list)
    boards: dict[str, board_state.BoardState] = field(default_factory=dict)
    drafts: dict[str, draft.Draft] = field(default_factory=dict)
    matches: dict[str, rivals.Versus] = field(default_factory=dict)
    dailies: dict[str, attempts.Attempt] = field(default_factory=dict)
    judged: dict[str, skill.Judged] = field(default_factory=dict)
    own_mistakes: dict[str, mistakes.Mistake] = field(default_factory=dict)
    puzzles: list[solved.Solved] = field(default_factory=list)
    friends: dict[str, str] = field(default_factory=dict)  # read only as they are merged
    quarantined: dict[str, str] = field(default_factory=dict)
    unreadable: set[str] = field(default_factory=set)  # those of `quarantined` that this file adds

    def read(self, key: str, text: str) -> None:
        readers: dict[str, Callable[[str, str], object]] = {
            results.KIND: self._results,
            history.KIND: self._round,
            history.LATER_KIND: self._round,
            saved_game.KIND: self._game,
            saved_game.OLD_KIND: self._game,
            players.LIST: lambda _, text: self.ids.extend(players.read_list(text)),
            players.KIND: lambda _, text: self.renamings.append(players.read_renaming(text)),
            options.KEY: self._options,
            options.APPEARANCE: self._options,
            options.THEME: lambda *_: None,  # it follows from the options
            options.LANGUAGE: lambda *_: None,  # whoever restores can read the one that is showing
            setups.KIND: self._setup,
            setups.OLD_KIND: self._setup,
            arrangements.KIND: lambda *_: None,  # this device's hands stay as they lie
            local.KIND: lambda _, text: self.messages.append(read_message(text)),
            board_state.KIND: lambda key, text: self.boards.setdefault(
                key, board_state.read_state(text)
            ),
            draft.KIND: lambda key, text: self.drafts.setdefault(key, draft.read_draft(text)),
            tables.KIND: self.friends.setdefault,
            tables.IDENTITY: self.friends.setdefault,
            tables.VALUE: lambda *_: None,  # only the first release would put it in a file
            rivals.KIND: self._versus,
            attempts.KIND: lambda key, text: self.dailies.setdefault(
                key, attempts.read_attempt(text)
            ),
            skill.KIND: lambda key, text: self.judged.setdefault(key, skill.read_judged(text)),
            mistakes.KIND: lambda key, text: self.own_mistakes.setdefault(
                key, mistakes.read_mistake(text)
            ),
            solved.KIND: lambda _, text: self.puzzles.append(solved.read_solved(text)),
            QUARANTINE: self.quarantined.setdefault,
        }
        try:
            readers.get("".join(key.partition(":")[:2]), _unknown)(key, text)
        except ValueError as fault:
            self.set_aside(key, text, fault)

    def set_aside(self, key: str, text: str, fault: ValueError) -> None:
        name, self.quarantined[name] = quarantine_entry(key, text, fault)
        self.unreadable.add(name)

    def _versus(self, key: str, text: str) -> None:
        self.matches[key] = rivals.read_versus(text)

    def _results(self, _key: str, text: str) -> None:
        entries, fault = results.read_page(text)
        self.entries += entries
        if fault:
            raise fault

    def _round(self, key: str, text: str) -> None:
        finished = history.read_finished(text)
        self.rounds.append((history.order_in(key) or finished.when, finished))

    def _game(self, key: str, text: str) -> None:
        _known_game(key)
        saved = saved_game.read(key, text)
        match = saved.replayed().match
        earlier, records, salts = match.earlier, saved.records[-1:], saved.salts[-1:]
        self.games.append(saved._replace(earlier=earlier, records=records, salts=salts))
        if saved.ending:
            self.entries.append(saved.ending)

    def _options(self, key: str, text: str) -> None:
        theirs, fault = options.read_options(key, text, self.options or Options())
        if fault:
            raise fault
        self.options = theirs

    def _setup(self, key: str, text: str) -> None:
        stored = setups.read_setup(game := _known_game(key), text)
        if key.startswith(setups.KIND) or game not in self.stored_setups:
            self.stored_setups[game] = stored


def _unknown(*_: str) -> None:
    raise check.NewerError("this release does not know its kind")


def _known_game(key: str) -> str:
    if (game := saved_game.game_in(key)) not in GAMES:
        _unknown()
    return game


def merge(saves: Saves, items: dict[str, str]) -> Restored:
    file, restored = _Contents(), Restored()
    for key, text in items.items():
        file.read(key, text)
    saves.refresh()
    is_new = _is_new(saves)
    # Names say whose the rest is, and results say which of the saved games have ended since.
    _merge_players(saves, file, restored)
    _merge_results(saves, file, restored)
    _merge_games(saves, file, restored)
    rounds = [each for each in file.rounds if each[1].is_anyones(saves.roster)]
    restored.rounds = history.remember(saves.store, rounds)
    _merge_options(saves, file, restored, is_new=is_new)
    _merge_messages(saves, file)
    _merge_practice(saves, file)
    _merge_friends(saves, file, restored)
    _quarantine(saves, file, restored)
    saves.refresh()
    restored.players = sorted({name or GUEST for name in restored.players}, key=fold)
    return restored


def _is_new(saves: Saves) -> bool:
    """Nobody has played here, given a name or changed an option."""
    has_options = saves.options._replace(learned=frozenset()) != Options()
    has_moved = any(stored.saved.moved for game in GAMES for stored in saves.games.of(game))
    return not (has_options or has_moved or saves.household.players() or saves.results.in_order())


def _merge_players(saves: Saves, file: _Contents, restored: Restored) -> None:
    """A file brings back nobody who was removed here, and removes or merges none who are here."""
    roster, store = saves.roster, saves.store
    messages = store.read_all(local.KIND, read_message).values()
    writers = (each for message in messages for each in (message.author, message.to))
    ids = (*roster.listed(), *saves.results.players, *writers)
    here = {fold(each): roster.name(each) for each in ids}
    renamed = {fold(theirs.id) for theirs in file.renamings}
    taken = {fold(name) for player_id, name in here.items() if player_id not in renamed}
    for theirs in file.renamings:
        ours, before = roster.renaming(theirs.id), here.get(fold(theirs.id))
        if (ours and ours.name is None) or (theirs.name is None and before):
            continue
        if before and theirs.name and fold(theirs.name) in taken:
            continue
        if ours is None or (theirs.number, theirs.name or "") > (ours.number, ours.name or ""):
            roster.put_renaming(theirs)
            if before and theirs.name and before != theirs.name:
                restored.renamed[before] = theirs.name
    roster.add(file.ids)


def _merge_results(saves: Saves, file: _Contents, restored: Restored) -> None:
    new = {entry.id: entry.result for entry in file.entries if entry.id not in saves.results}
    saves.results.book(file.entries)
    names = [saves.roster.name(result.player) for result in new.values() if result]
    restored.players += (counted := [name for name in names if name != REMOVED])
    restored.results = len(counted)


def _merge_games(saves: Saves, file: _Contents, restored: Restored) -> None:
    games = saves.games
    here = {stored.saved.id: stored.saved for game in GAMES for stored in games.of(game)}
    furthest = {saved.id: saved for saved in sorted(file.games, key=lambda saved: saved.progress)}
    for theirs in sorted(furthest.values(), key=lambda saved: saved.order):
        ours, names = here.get(theirs.id), games.players_of(theirs)
        is_stale = theirs.ending is None and theirs.id in saves.results
        if is_stale or not names or (ours and ours.progress >= theirs.progress):
            continue
        competing = [
            saved
            for saved in here.values()
            if saved.game == theirs.game and any(games.offers(saved, name) for name in names)
        ]
        in_progress = [
            saved.order for saved in competing if saved.moved and games.is_waiting(saved)
        ]
        order = theirs.order
        if ours:
            order = ours.order
        elif theirs.ending and competing:  # its result is booked, and they have played since
            continue
        elif in_progress:
            order = max(0, min(in_progress) - 1)
            restored.behind.append(theirs.game)
        elif competing:
            order = games.next_order()
        games.put(theirs._replace(order=order))
        if theirs.ending is None:
            restored.games.append(theirs.game)
            restored.players += names


def _merge_options(saves: Saves, file: _Contents, restored: Restored, *, is_new: bool) -> None:
    for game, stored in file.stored_setups.items():
        if setups.last_setup(saves.store, game) is None:
            saves.store.put(setups.KIND + game, setups.write_setup(stored))
    if (theirs := file.options) is None:
        return
    learned = theirs.learned | saves.options.learned
    if is_new:
        player = saves.roster.name(theirs.player)
        theirs = theirs._replace(player="" if player == REMOVED else player)
        saves.preferences.change(**theirs._replace(learned=learned)._asdict())
        restored.options = theirs._replace(learned=frozenset()) != Options()
    elif learned != saves.options.learned:
        saves.preferences.change(learned=learned)


def _merge_messages(saves: Saves, file: _Contents) -> None:
    store = saves.store
    local.keep(store, file.messages)
    for key, theirs in file.boards.items():
        ours = store.read(key, board_state.read_state) or board_state.BoardState()
        store.put(key, board_state.write_state(ours.merged(theirs)))
    for key, written in file.drafts.items():
        own = store.read(key, draft.read_draft)
        store.put(key, draft.write_draft(own.merged(written) if own else written))


def _merge_practice(saves: Saves, file: _Contents) -> None:
    """A try at a daily deal is taken if it carries on the one here, or alone is finished."""
    for key, theirs in file.dailies.items():
        ours = saves.store.read(key, attempts.read_attempt)
        if ours is None or ours.leads_to(theirs) or (theirs.ending and not ours.ending):
            saves.store.put(key, attempts.write_attempt(theirs))
    skill.keep(saves, file.judged)
    mistakes.keep(saves, file.own_mistakes)
    for each in file.puzzles:
        solved.add(saves, each)


def _merge_friends(saves: Saves, file: _Contents, restored: Restored) -> None:
    store = saves.store
    for key, versus in file.matches.items():
        if store.read(key, rivals.read_versus) is None:
            store.put(key, rivals.write_versus(versus))
    for key, text in file.friends.items():
        try:
            if key == tables.IDENTITY:
                restoring.restore_identity(store, text)
            else:
                restored.tables += restoring.restore_table(store, key, text)
        except ValueError as fault:
            file.set_aside(key, text, fault)


def _quarantine(saves: Saves, file: _Contents, restored: Restored) -> None:
    """Last, and only where it fits: it must never take the place of anything sound."""
    store, room = saves.store, MAX_QUARANTINED
    for name, entry in sorted(file.quarantined.items(), key=lambda item: len(item[1])):
        room -= len(name) + len(entry)
        fits = room >= 0 and not store.trouble
        if store.get(name) is not None or (fits and store.put_if_room(name, entry)):
            restored.unreadable += name in file.unreadable
        else:
            restored.left_out += 1
