"""All that differs from one kind of table to another. The app has one for each kind."""

from typing import Protocol

from boneyard_web.play.contest import Setup
from boneyard_web.play.dealer import Change, ContestStore, Dealer
from boneyard_web.play.snapshot import Snapshot
from boneyard_web.screens.first_name import FirstName


class Reseating(Protocol):
    has_fixed_size: bool  # the deal and its moves stand, so only seats and scoring can be changed

    def setup_to_edit(self, game: Snapshot) -> Setup: ...

    @property
    def first_name(self) -> FirstName | None:
        """For the setup that is being edited. None where a name takes over nothing."""

    def what_follows(self, game: Snapshot, setup: Setup) -> str:
        """A sentence on what saving this setup would do."""

    def reseat(self, dealer: Dealer, game: Snapshot, setup: Setup) -> Change: ...


class TableKind(ContestStore, Protocol):
    way_back: str  # a route, if there is one besides home

    @property
    def reseating(self) -> Reseating | None:
        """None where the seats are not this device's to change."""

    def moved(self, game: Snapshot) -> None:
        """A move has been made and saved."""

    def give_up(self, dealer: Dealer, game: Snapshot) -> Change: ...

    def deal_again(self, dealer: Dealer, game: Snapshot) -> Change: ...
