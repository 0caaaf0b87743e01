"""The usual table: a game that is dealt and saved on this device, and counts."""

from collections.abc import Callable
from dataclasses import replace
from enum import Enum, auto
from typing import Self

from boneyard.core.rules import AnyRules
from boneyard_web.play.contest import Contest, Setup, company, lone_player, slug
from boneyard_web.play.dealer import Change, Dealer
from boneyard_web.play.reseating import keeps_deal, with_guest_named
from boneyard_web.play.snapshot import Snapshot
from boneyard_web.screens.context import Context
from boneyard_web.screens.first_name import FirstName, name_guest
from boneyard_web.screens.home import Home
from boneyard_web.screens.screen import Screen
from boneyard_web.screens.table.screen import Table
from boneyard_web.screens.waiting import route_to
from boneyard_web.storage.saves import Saves
from boneyard_web.ui.names import GUEST, fold, shown
from boneyard_web.ui.text import _


def open_saved_table(
    context: Context, rules: AnyRules, game_id: str, show: Callable[[Screen], None], *, again: bool
) -> Screen:
    """Going back never deals: a game costs points to leave, so it must be asked for."""
    saves, kind = context.saves, SavedTable(context, rules)

    def table_of(contest: Contest) -> Table:
        if not again:
            _plan_rematch(saves, contest)
        return Table(context, Dealer(contest, kind), kind)

    if game_id == "new":
        return _set_up(context, rules, _for_another(saves, rules), kind, show)
    if game_id and (wanted := kind.resume(game_id)):
        return table_of(wanted)
    if game_id:  # it has gone
        context.rename(slug(rules))
    waiting = saves.shelf.load(slug(rules))
    returning = again or (context.came_from or "").startswith("review")
    if waiting and (returning or not waiting.is_over):
        return table_of(waiting)
    if again and context.came_from is not None and rules.target is None:
        context.rename("")
        return Home(context)
    if rules.target is None:
        return kind.table_for(saves.plans.next_setup(rules))
    return _set_up(context, rules, saves.plans.next_setup(rules), kind, show)


def _for_another(saves: Saves, rules: AnyRules) -> Setup:
    """Beside a game between people, the player is likeliest to want the computer."""
    saves.shelf.load(slug(rules))  # or the games that wait would seem to be another tab's new deals
    last = saves.plans.next_setup(rules)
    return Setup.usual(rules, saves.options.player) if lone_player(last.seats) is None else last


def _plan_rematch(saves: Saves, contest: Contest) -> None:
    """A game is followed by one for the same people, though others have played meanwhile."""
    game, planned = slug(contest.rules), saves.plans.next_setup(contest.rules).seats
    others = (stored.saved for stored in saves.games.of(game) if stored.saved.id != contest.id)
    was_dealt = any(company(saves.roster.named(s.seats)) == company(planned) for s in others)
    has_several = contest.people[1:] or lone_player(planned) is None
    if was_dealt and has_several and company(planned) != company(contest.seats):
        saves.plans.remember_setup(game, contest.setup)


def _set_up(
    context: Context,
    rules: AnyRules,
    last: Setup,
    kind: "SavedTable",
    show: Callable[[Screen], None],
) -> Screen:
    from boneyard_web.screens.setup.screen import NewMatch  # late: the classic games need none

    first_name = FirstName(context.saves, last)

    def note(setup: Setup) -> str:
        name = first_name.given_in(setup) or ""
        is_waiting = context.saves.shelf.waiting_for(slug(rules), setup.seats, name)
        words = first_name.in_words(setup), kind.about_waiting(setup) if is_waiting else ""
        return " ".join(filter(None, words))

    def take_name(setup: Setup) -> None:
        if name := first_name.given_in(setup):
            name_guest(context, name)

    def invite(setup: Setup) -> None:
        take_name(setup)
        context.invite(rules, setup)

    def start(setup: Setup) -> None:
        take_name(setup)
        context.saves.plans.plan(rules, setup)
        show(kind.table_for(setup))

    return NewMatch(context, rules, last, first_name, start=start, invite=invite, note=note)


class _Effect(Enum):
    """Of a change of setup at the table."""

    NAME_ONLY = auto()  # the guest gives their name, which holds at once
    NEXT_GAME = auto()
    SAME_DEAL = auto()
    NEW_DEAL = auto()  # in this one's place
    OTHER_PEOPLE = auto()  # they get a game of their own, and this one waits for its player


class SavedTable:
    way_back = ""
    has_fixed_size = False

    def __init__(self, context: Context, rules: AnyRules) -> None:
        self._context, self._saves, self._rules = context, context.saves, rules
        self._game = slug(rules)
        self._planned = Setup.usual(rules)  # for the next game, as the form was opened
        self.first_name: FirstName | None = None  # of that form

    @property
    def reseating(self) -> Self:
        return self

    def save(self, contest: Contest) -> bool:
        if is_saved := self._saves.shelf.save(contest):
            self._readdress(contest)
        return is_saved

    def follow(self, contest: Contest) -> Contest | None:
        if followed := self._saves.shelf.follow(contest):
            self._readdress(followed)
        return followed

    def resume(self, game_id: str) -> Contest | None:
        before = self._saves.options.player
        if contest := self._saves.shelf.resume(self._game, game_id):
            self._readdress(contest)
        if (player := self._saves.options.player) != before:
            self._context.dialogs.notify(_("Now playing: {name}.", name=shown(player or GUEST)))
        return contest

    def table_for(self, setup: Setup) -> Table:
        if theirs := self._resume_for(setup):
            return Table(self._context, Dealer(theirs, self), self)
        dealer = Dealer(Contest.dealt(self._rules, setup), self)
        # Saved at once, so that a reload is no way to a better hand.
        return Table(self._context, dealer, self, dealer.change(lambda dealt: dealt))

    def moved(self, game: Snapshot) -> None:
        if game.view.outcome:
            self._context.persistence.round_ended(game.fingerprint)

    def setup_to_edit(self, game: Snapshot) -> Setup:
        self._planned = self._saves.plans.next_setup(self._rules)
        self.first_name = FirstName(self._saves, self._edited(game))
        return self._edited(game)

    def about_waiting(self, setup: Setup) -> str:
        player, is_match = lone_player(setup.seats), self._rules.target is not None
        if player is None and is_match:
            return _("These players have a match waiting, and this opens it.")
        if player is None:
            return _("These players have a game waiting, and this opens it.")
        if is_match:
            return _("{name} has a match waiting, and this opens it.", name=shown(player or GUEST))
        return _("{name} has a game waiting, and this opens it.", name=shown(player or GUEST))

    def what_follows(self, game: Snapshot, setup: Setup) -> str:
        about_name = self.first_name.in_words(setup) if self.first_name else ""
        return " ".join(filter(None, [about_name, self._about_deal(game, setup)]))

    def reseat(self, dealer: Dealer, game: Snapshot, setup: Setup) -> Change:
        effect, change = self._effect(game, setup), Change.NONE
        if name := self._guests_name(setup):
            name_guest(self._context, name)
            change = dealer.catch_up()
        self._saves.plans.plan(self._rules, setup)
        if effect is _Effect.NAME_ONLY:
            self._context.dialogs.notify(_("Now playing: {name}.", name=name))
            return change
        if effect is _Effect.NEXT_GAME:
            self._context.dialogs.notify(
                _("Saved for the next match.")
                if game.setup.target
                else _("Saved for the next game.")
            )
            return change
        if effect is _Effect.SAME_DEAL:
            return dealer.change(lambda contest: contest.reseated(setup))
        if effect is _Effect.OTHER_PEOPLE:
            return self._sit_down(dealer, setup)
        if self._opens_another(game, setup):
            self.give_up(dealer, game)  # nobody has moved in it, and it costs nothing
            return self._sit_down(dealer, setup)
        return dealer.change(lambda old: replace(Contest.dealt(self._rules, setup), id=old.id))

    def give_up(self, dealer: Dealer, game: Snapshot) -> Change:
        return Change.NONE if game.is_over else dealer.change(Contest.given_up)

    def deal_again(self, dealer: Dealer, game: Snapshot) -> Change:
        if not game.is_over:
            return dealer.change(Contest.next_round)
        return self._sit_down(dealer, self._saves.plans.next_setup(self._rules))

    def _guests_name(self, setup: Setup) -> str:
        return (self.first_name and self.first_name.given_in(setup)) or ""

    def _edited(self, game: Snapshot) -> Setup:
        return game.setup if _is_unplayed(game) else self._planned

    def _effect(self, game: Snapshot, setup: Setup) -> _Effect:
        before = self._edited(game)
        if name := self._guests_name(setup):
            before = before._replace(seats=with_guest_named(before.seats, name))
        if not _is_unplayed(game):
            return _Effect.NAME_ONLY if name and before == setup else _Effect.NEXT_GAME
        player = lone_player(before.seats)
        if player is not None and fold(player) not in company(setup.seats):
            return _Effect.OTHER_PEOPLE
        if keeps_deal(self._rules, before, setup, self._saves.household.players()):
            return _Effect.SAME_DEAL
        if not game.has_hi_score:
            return _Effect.NEW_DEAL
        # A new deal in its place would be a free way out of a poor hand.
        return _Effect.OTHER_PEOPLE if lone_player(setup.seats) is None else _Effect.NEXT_GAME

    def _about_deal(self, game: Snapshot, setup: Setup) -> str:
        effect = self._effect(game, setup)
        if effect is _Effect.NAME_ONLY:
            return ""
        if effect is _Effect.NEXT_GAME and game.setup.target:
            return _("Changes apply to the next match.")
        if effect is _Effect.NEXT_GAME:
            return _("Changes apply to the next game.")
        if effect is _Effect.SAME_DEAL:
            return _("Changes apply to this deal.")
        if self._opens_another(game, setup):
            return self.about_waiting(setup)
        if effect is _Effect.NEW_DEAL:
            return _("This deals again.")
        return _("This deals again, and this hand waits on the home screen.")

    def _opens_another(self, game: Snapshot, setup: Setup) -> bool:
        are_others = company(setup.seats) != company(game.setup.seats)
        waiting = self._saves.shelf.waiting_for(self._game, setup.seats, self._guests_name(setup))
        return are_others and waiting not in (None, game.id)

    def _resume_for(self, setup: Setup) -> Contest | None:
        """Those who have a game waiting are never dealt another over it."""
        game_id = self._saves.shelf.waiting_for(self._game, setup.seats)
        if contest := self.resume(game_id) if game_id else None:
            self._context.dialogs.notify(
                _("This match was waiting for you.")
                if contest.match.target
                else _("This game was waiting for you.")
            )
        return contest

    def _sit_down(self, dealer: Dealer, setup: Setup) -> Change:
        if theirs := self._resume_for(setup):
            return dealer.take_over(theirs)
        return dealer.change(lambda _last: Contest.dealt(self._rules, setup))

    def _readdress(self, contest: Contest) -> None:
        """So that a reload opens this game, and no other that is waiting."""
        route = self._game if self._saves.shelf.opens_first(contest) else route_to(contest)
        if route != self._context.route:
            self._context.rename(route)


def _is_unplayed(game: Snapshot) -> bool:
    """Until the player has moved, a change of setup applies at once."""
    return not (game.moved or game.is_over)
