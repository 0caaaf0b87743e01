"""The trains on their sidings."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from boneyard.games.trains.board import MEXICAN, Car
from boneyard.games.trains.rules import TrainView
from boneyard_web.board.shapes import Box, Piece, Scene
from boneyard_web.games.bones.art import COLOURED_FORM
from boneyard_web.games.bones.signs import signs_on
from boneyard_web.games.look import Vantage
from boneyard_web.games.trains.layout import Plan, Siding, plan_for
from boneyard_web.ui.emblems import Emblem


class ShownTrain(NamedTuple):
    """A train, as much of it as shows."""

    siding: Siding
    pieces: tuple[Piece, ...]
    free: tuple[complex, ...]  # the next two squares, in pixels


def plan_of(view: TrainView, vantage: Vantage) -> Plan:
    return plan_for(len(view.board.trains), vantage.size)


def trains_of(view: TrainView, vantage: Vantage) -> dict[int, ShownTrain]:
    """The others' in the order of play, then the Mexican train, and last the player's own."""
    plan, players = plan_of(view, vantage), view.rules.players
    others = ((vantage.seat + step) % players for step in range(1, players))
    sidings = zip((*others, MEXICAN, vantage.seat), plan.sidings, strict=True)
    return {n: _shown_train(siding, view.board.trains[n], plan.unit) for n, siding in sidings}


def yard_scene(view: TrainView, vantage: Vantage, emblems: Sequence[Emblem]) -> Scene:
    plan, engine = plan_of(view, vantage), view.board.engine
    pieces = [piece for train in trains_of(view, vantage).values() for piece in train.pieces]
    hub = None if plan.hub is None else plan.hub / plan.unit
    if hub is not None:
        pieces.append(Piece(COLOURED_FORM, (engine, engine), hub, 1j))
    room, signs = Box.spanning([0, vantage.size / plan.unit]), signs_on(pieces, view, emblems)
    return Scene(tuple(pieces), room, fills=True, hub=hub, signs=signs)


def place_of(view: TrainView, vantage: Vantage, car: Car) -> Piece:
    """Where a bone would join its train, before the others have made room for it."""
    near, far = trains_of(view, vantage)[MEXICAN if car.train is None else car.train].free
    centre = (near + far) / 2 / plan_of(view, vantage).unit
    return Piece(COLOURED_FORM, car[:2], centre, (far - near) / abs(far - near))


@lru_cache(maxsize=32)
def _shown_train(siding: Siding, cars: tuple[Car, ...], unit: float) -> ShownTrain:
    spots, free = siding.spots([car.tile for car in cars])
    shown = zip(cars[len(cars) - len(spots) :], spots, strict=True)
    pieces = (Piece(COLOURED_FORM, car[:2], at / unit, facing) for car, (at, facing) in shown)
    return ShownTrain(siding, tuple(pieces), free)
