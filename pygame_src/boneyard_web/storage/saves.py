"""What the screens ask of storage. They deal in players' names, and never see an id."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from boneyard.core.rules import AnyRules
from boneyard_web.play.contest import (
    GAMES,
    Contest,
    Result,
    Seat,
    Setup,
    company,
    lone_player,
    slug,
)
from boneyard_web.play.reseating import with_guest_named
from boneyard_web.ports import Host
from boneyard_web.storage import setups
from boneyard_web.storage.options import FIELDS, THEME, read_options, write_options
from boneyard_web.storage.players import Players
from boneyard_web.storage.results import Results
from boneyard_web.storage.saved_game import SavedGame
from boneyard_web.storage.saved_games import SavedGames
from boneyard_web.storage.setups import StoredSetup
from boneyard_web.storage.store import Store
from boneyard_web.ui.names import GUEST, REMOVED, fold, same
from boneyard_web.ui.options import Options
from boneyard_web.ui.text import _


class Waiting(NamedTuple):
    contest: Contest
    other_player: str | None  # whose it is, unless it is offered to whoever is playing


class Saves:
    def __init__(self, host: Host) -> None:
        self._host = host
        self.store = Store(host.storage)
        self.revision = 0  # changes whenever what others have read from the store may be stale
        self.roster = Players(self.store)
        self.games = SavedGames(self.store, self.roster, self.now)
        self._options: Options | None = None

    def refresh(self) -> None:
        self.store.refresh()
        self.roster.refresh()
        self.games.refresh()
        self.revision += 1
        self._options = None

    def catch_up(self) -> None:
        """Read whatever is stale. The options, players and results can then be had with no I/O."""
        _all = self.options, self.roster.listed(), self.results, self.has_quarantined

    def now(self) -> int:
        return int(self._host.now() * 1000)

    @property
    def trouble(self) -> str | None:
        cause = self.store.trouble
        return cause and _("Cannot save: {cause}.", cause=cause)

    @property
    def has_quarantined(self) -> bool:
        return self.store.has_quarantined

    @property
    def options(self) -> Options:
        if self._options is None:
            stored = self._stored_options()
            player = self.roster.name(stored.player)
            self._options = stored._replace(player="" if player in (GUEST, REMOVED) else player)
        return self._options

    def change_options(self, **changes: Any) -> None:
        if "player" in changes:
            self.add_players([name := changes["player"]])
            changes["player"] = "" if same(name, GUEST) else self.roster.id(name)
        # Read afresh, since another tab may just have changed some other option.
        options = self._stored_options()._replace(**changes)
        for key, names in FIELDS.items():
            if changes.keys() & names:
                self.store.put(key, write_options(key, options))
        self.store.put(THEME, None if options.theme == "system" else options.theme)
        self._options = None

    def learn(self, lesson: str) -> None:
        if lesson not in (learned := self.options.learned):
            self.change_options(learned=learned | {lesson})

    def next_setup(self, rules: AnyRules) -> Setup:
        return self.setup(slug(rules)) or Setup.usual(rules, self.options.player)

    def plan(self, rules: AnyRules, setup: Setup) -> None:
        """One who is to play alone becomes the player: now, or else once their game is dealt.

        Until then the game in progress stays in view, through a reload too.
        """
        if (player := lone_player(setup.seats)) is not None and not self.is_waiting(slug(rules)):
            self.change_options(player=player)
        self.remember_setup(slug(rules), setup)

    def setup(self, game: str) -> Setup | None:
        """The last one, as it applies to whoever is playing now."""
        if (stored := setups.last_setup(self.store, game)) is None:
            return None
        player, (setup, chooser) = self.options.player, stored
        named = self.roster.named(setup.seats)
        seats = tuple(Seat() if seat.name == REMOVED else seat for seat in named)
        people = [seat for seat in seats if seat.is_here]
        if chooser is not None and same(self.roster.name(chooser), player) and seats == named:
            return setup._replace(seats=seats)
        if len(people) == 1:
            return setup.played_alone_by(player)
        is_seated = any(seat.name and same(seat.name, player) for seat in people)
        return setup._replace(seats=seats) if chooser is None or is_seated else None

    def remember_setup(self, game: str, setup: Setup) -> None:
        self.setup(game)  # sets aside what cannot be read
        self.add_players(seat.name for seat in setup.seats)
        setup = setup._replace(seats=self.roster.identified(setup.seats))
        stored = StoredSetup(setup, self.roster.id(self.options.player))
        self.store.put(setups.KIND + game, setups.write_setup(stored))

    def players(self) -> list[str]:
        """All who have given a name. The guest is not among them."""
        names = map(self.roster.name, [*self.roster.listed(), *sorted(self.results.players)])
        # Reversed, so that the first spelling of a name is the one that stays.
        found = {fold(name): name for name in reversed([*names, self.options.player])}
        return [name for _folded, name in sorted(found.items()) if name not in ("", GUEST, REMOVED)]

    def add_players(self, names: Iterable[str]) -> None:
        self.roster.add([self.roster.id(name) for name in names])

    def rename_player(self, name: str, new_name: str) -> None:
        self.roster.rename(name, new_name)
        self.refresh()

    def remove_player(self, name: str) -> None:
        """With their scores and games. A game that they shared stays, for the others."""
        from boneyard_web.storage.history import forget_removed_players

        self.roster.remove(name)
        self.games.forget_removed_players()
        forget_removed_players(self.store)
        self.refresh()

    @property
    def results(self) -> Results:
        return self.games.results

    def results_of(self, player: str) -> list[Result]:
        """Oldest first."""
        ids = set(map(fold, self.roster.ids(player)))
        return [result for result in self.results.in_order() if fold(result.player) in ids]

    def hi_score(self, player: str) -> int:
        return sum(self.results.hi_scores[fold(each)] for each in self.roster.ids(player))

    def waiting(self, game: str, player: str) -> list[str]:
        """The ids of that player's unfinished games."""
        theirs = (stored.saved for stored in self.games.of(game, player))
        return [saved.id for saved in theirs if self.games.is_waiting(saved)]

    def is_waiting(self, game: str) -> bool:
        """Whoever is playing has an unfinished game of this variant."""
        return bool(self.waiting(game, self.options.player))

    def waiting_for(self, game: str, seats: Sequence[Seat], guests_name: str = "") -> str | None:
        """The id of an unfinished game of just these people, once the guest has that name."""
        if (player := lone_player(seats)) is None:
            player = next((seat.name for seat in seats if seat.name), self.options.player)
        for stored in self.games.of(game, GUEST if guests_name else player):
            theirs = with_guest_named(self.roster.named(stored.saved.seats), guests_name)
            if company(theirs) == company(seats) and self.games.is_waiting(stored.saved):
                return stored.saved.id
        return None

    def in_progress(self) -> list[Waiting]:
        """Everyone's: the player's own and then others', the last played first. It replays them."""
        every = (stored.saved for game in GAMES for stored in self.games.of(game))
        unfinished = list(filter(self.games.is_waiting, every))
        unfinished.sort(key=lambda saved: (self._other_player(saved) is not None, -saved.when))
        return [
            Waiting(contest, self._other_player(saved))
            for saved in unfinished
            if (contest := self.games.load(saved.game, None, saved.id))
        ]

    def opens_first(self, contest: Contest) -> bool:
        """It is the one that `load` gives."""
        offered = self.games.of(slug(contest.rules), self.options.player)
        return bool(offered) and offered[0].saved.id == contest.id

    def resume(self, game: str, game_id: str) -> Contest | None:
        """If it is another player's, they become the player."""
        contest = self.games.load(game, None, game_id)
        for saved in (stored.saved for stored in self.games.of(game)):
            if saved.id == game_id and (player := self._other_player(saved)) is not None:
                self.choose_player(player)
        return contest

    def next_player(self, game: str) -> str:
        """Whoever is playing, unless another has been named to play the next game alone."""
        setup = self.setup(game)
        player = lone_player(setup.seats) if setup else None
        return self.options.player if player is None else player

    def choose_player(self, name: str) -> None:
        """This overrides any name that was given for the next deal of a game."""
        self.change_options(player=name)
        for game in GAMES:
            setup = self.setup(game)
            if setup and lone_player(setup.seats) is not None:
                self.remember_setup(game, setup.played_alone_by(self.options.player))

    def load(self, game: str) -> Contest | None:
        """The game of whoever is playing: one that is waiting, or else the last that ended."""
        return self.games.load(game, self.options.player)

    def follow(self, contest: Contest) -> Contest | None:
        """This game as another tab has left it, whoever is playing there, or what replaced it."""
        return self.games.follow(contest, self.options.player)

    def save(self, contest: Contest) -> bool:
        """False, with nothing written, if another tab has got there first."""
        if not self.games.save(contest, self.options.player):
            return False
        if not contest.moved:
            self._switch_to_next_player(contest)
        return True

    def _switch_to_next_player(self, contest: Contest) -> None:
        """One who was named for the next game becomes the player as it is dealt."""
        first, *others = contest.people
        name, game = contest.seats[first].name, slug(contest.rules)
        if not (others or same(name, self.options.player)) and same(name, self.next_player(game)):
            self.choose_player(name)

    def _other_player(self, saved: SavedGame) -> str | None:
        if self.games.offers(saved, self.options.player):
            return None
        return next(iter(self.games.players_of(saved)), "") or GUEST

    def _stored_options(self) -> Options:
        options = Options()
        for key in FIELDS:
            if (text := self.store.get(key)) is not None:
                options, fault = read_options(key, text, options)
                if fault:
                    self.store.reject(key, fault, write_options(key, options))
        return options
