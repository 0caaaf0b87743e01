"""The guest's games and scores become those of the name that the guest has taken.

They are rewritten, unlike a renamed player's, because the guests of all devices have one id.
"""

from collections.abc import Callable
from typing import TypeVar

from boneyard_web.play.contest import GAMES
from boneyard_web.play.reseating import with_guest_named
from boneyard_web.storage import history, mistakes, rivals, setups, skill, solved
from boneyard_web.storage.players import key_for
from boneyard_web.storage.results import Entry
from boneyard_web.storage.saved_game import SavedGame
from boneyard_web.storage.saves import Saves
from boneyard_web.storage.store import Store
from boneyard_web.ui.names import GUEST, same

_Owned = TypeVar("_Owned", skill.Judged, mistakes.Mistake, rivals.Versus)


def hand_over(saves: Saves, player_id: str) -> None:
    store = saves.store
    saves.refresh()
    saves.results.book([_named(entry, player_id) for entry in saves.results.entries()])
    for game in GAMES:
        for stored in saves.games.of(game, GUEST):
            saves.games.put(_named_game(stored.saved, player_id))
        last = setups.last_setup(store, game)
        if last and last.chooser is not None and same(last.chooser, GUEST):
            setup = last.setup._replace(seats=with_guest_named(last.setup.seats, player_id))
            store.put(setups.KIND + game, setups.write_setup(setups.StoredSetup(setup, player_id)))
    for kind in history.KIND, history.LATER_KIND:
        for key, finished in store.read_all(kind, history.read_finished).items():
            if (seats := with_guest_named(finished.seats, player_id)) != finished.seats:
                store.put(key, history.write_finished(finished._replace(seats=seats)))
    _rewrite(store, skill.KIND, skill.read_judged, skill.write_judged, player_id)
    _rewrite(store, mistakes.KIND, mistakes.read_mistake, mistakes.write_mistake, player_id)
    _rewrite(store, rivals.KIND, rivals.read_versus, rivals.write_versus, player_id)
    if puzzles := store.read(key := solved.KIND + key_for(GUEST), solved.read_solved):
        solved.add(saves, puzzles._replace(player=player_id))
        store.put(key, None)


def _named(entry: Entry, player_id: str) -> Entry:
    if entry.result is None or not same(entry.result.player, GUEST):
        return entry
    return entry._replace(result=entry.result._replace(player=player_id))


def _named_game(saved: SavedGame, player_id: str) -> SavedGame:
    """As a later save, so that an older backup does not give it back."""
    is_guests = saved.owner is not None and same(saved.owner, GUEST)
    return saved._replace(
        seats=with_guest_named(saved.seats, player_id),
        owner=player_id if is_guests else saved.owner,
        ending=saved.ending and _named(saved.ending, player_id),
    ).after(saved)


def _rewrite(
    store: Store,
    kind: str,
    read: Callable[[str], _Owned],
    write: Callable[[_Owned], str],
    player_id: str,
) -> None:
    for key, each in store.read_all(kind, read).items():
        if same(each.player, GUEST):
            store.put(key, write(each._replace(player=player_id)))
