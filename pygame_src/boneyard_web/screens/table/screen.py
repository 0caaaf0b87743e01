"""The table, at which every game is played: what the player can do there."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from boneyard.core.match import cost_of_quitting
from boneyard.core.moves import Action, Move
from boneyard.core.refusals import IllegalMoveError
from boneyard.core.tiles import spell
from boneyard_web.board.gestures import Gestures
from boneyard_web.board.stage import FLIGHT_MS, Stage
from boneyard_web.games.kinds import handling_for
from boneyard_web.games.words import Name, names_at
from boneyard_web.play.contest import Contest, Setup, slug
from boneyard_web.play.dealer import Dealer
from boneyard_web.play.reseating import is_free, reseated, who_resumes
from boneyard_web.screens.screen import Screen
from boneyard_web.screens.table import choices
from boneyard_web.screens.table.coaching import Coaching
from boneyard_web.screens.table.layout import lay_table
from boneyard_web.screens.table.menus import Menus
from boneyard_web.screens.table.panels import Log
from boneyard_web.ui import sounds
from boneyard_web.ui.markup import Child, Click, Node
from boneyard_web.ui.widgets import button, count, sentence

if TYPE_CHECKING:
    from boneyard_web.app.shell import App


class Table(Screen):
    stage: Stage
    gestures: Gestures

    def __init__(self, app: "App", contest: Contest, way_back: str = "") -> None:
        """`way_back` is the route of the review that this is a retry from, if it is one."""
        super().__init__(app)
        self.way_back = way_back
        self.title = str(contest.rules.title)
        self.stage = Stage(app.host.clock)
        self.dealer = Dealer(app, contest, self._changed)
        self.handling = handling_for(contest.rules)(self)
        self.gestures = Gestures(self.stage, self.handling)
        self.coach = Coaching(self)
        self.menus = Menus(self)
        self.log = Log()
        self.remark = ""  # stands in the status line until the position changes
        self.is_refusal = False
        self.refusals = 0  # counted, so that each is seen and heard as new
        self._was_waiting = not self.dealer.awaits_person
        self._deal = contest.salt
        self.dealer.carry_on()

    @property
    def names(self) -> list[Name]:
        return names_at(self.dealer.contest.rules, self.dealer.contest.seats)

    @property
    def noun(self) -> str:
        return "match" if self.dealer.contest.match.target else "game"

    @property
    def turn(self) -> str:
        if self.dealer.is_finished:
            return "over"
        return "player" if self.dealer.awaits_person else "computer"

    @property
    def situation(self) -> object:
        return self.dealer.turn_began, self.turn, self.dealer.is_covered

    @property
    def gains_nothing(self) -> bool:
        """For the Hi-Score, after help."""
        return self.dealer.contest.has_hi_score and self.dealer.contest.assisted

    def render(self) -> Node:
        self.stage.duration = self.app.pace(FLIGHT_MS)
        scene = self.handling.look.scene(self.dealer.view, self.stage)
        self.stage.show(scene._replace(places=self.handling.places()))
        return lay_table(self)

    def press(self, key: str) -> bool:
        commands: dict[str, Click] = {
            "d": lambda: self.attempt(Action.DRAW),
            "p": lambda: self.attempt(Action.PASS),
            "h": self.coach.hint,
            "u": self.coach.undo,
            "s": self.sort,
            "v": self.dealer.uncover,
            "c": self.dealer.cover,
            "n": self.deal_again if self.dealer.is_finished else self.new_game,
            "q": self.exit,
            "?": self.menus.keys,
        }
        if key in commands:
            commands[key]()
            return True
        return self.handling.press(key)

    def stored_elsewhere(self) -> None:
        self.dealer.catch_up()

    def leave(self) -> None:
        self.dealer.stop()
        self.coach.forget()

    def say(self, remark: str) -> None:
        self.remark, self.is_refusal = remark, False

    def refuse(self, reason: str) -> None:
        self.remark, self.is_refusal = sentence(reason), True
        self.refusals += 1
        self.app.sound(sounds.HORN)

    def ask(self, question: str, cost: str, yes: str, then: Click, other: Child = None) -> None:
        """Play waits for the answer, so that the cost stays true."""
        self.dealer.stop()
        self.app.ask(question, cost, yes, then, other, closed=self.dealer.carry_on)

    def explain_wait(self) -> None:
        if self.dealer.is_finished:
            self.say("The round is over.")
        else:
            self.say(
                "Show your hand first." if self.dealer.awaits_person else "It is not your turn yet."
            )

    def attempt(self, move: Move | str) -> None:
        if not self.dealer.may_move:
            self.explain_wait()
            return
        try:
            self.dealer.play(move)
        except IllegalMoveError as refusal:
            self.refuse(str(refusal))

    def sort(self) -> None:
        self.app.saves.change_options(sort=not self.app.saves.options.sort)

    def next_setup(self) -> Setup:
        return choices.next_setup(self.app, self.dealer.contest.rules)

    def reseat(self, setup: Setup) -> None:
        contest = self.dealer.contest
        resumer = who_resumes(self.app.saves, contest, setup.seats) if is_free(contest) else None
        if not contest.practice:
            choices.remember(self.app, contest.rules, setup)
        if resumer is not None:
            self._resume(resumer)
        elif is_free(contest):
            self.dealer.change(reseated(contest, setup))
        else:
            self.app.notify(f"Saved for the next {self.noun}.")

    def deal_again(self) -> None:
        contest, setup = self.dealer.contest, self.next_setup()
        if contest.practice:
            self.app.host.go(slug(contest.rules))
        elif not contest.is_over:
            self.dealer.change(contest.next_round())
        elif (player := who_resumes(self.app.saves, contest, setup.seats)) is not None:
            self._resume(player)
        else:
            self.dealer.change(Contest.dealt(contest.rules, setup))

    def new_game(self) -> None:
        self._give_up(f"Start a new {self.noun}?", f"New {self.noun}", self.deal_again)

    def exit(self) -> None:
        home = partial(self.app.host.go, "")
        self._give_up(f"Quit this {self.noun}?", "Quit", home, button("Keep for later", home))

    def review(self) -> None:
        from boneyard_web.sharing.links import review_route

        route = review_route(self.dealer.contest.round, self.dealer.view.seat)
        self.app.reviews.notes(route).seats = self.dealer.contest.seats
        self.app.host.go(route)

    def _resume(self, player: str) -> None:
        self.app.saves.choose_player(player)
        if waiting := self.app.saves.load(slug(self.dealer.contest.rules)):
            self.dealer.take_over(waiting)
            self.app.notify(f"This {self.noun} was waiting for you.")

    def _give_up(self, question: str, yes: str, then: Click, other: Child = None) -> None:
        def give_up() -> None:
            contest = self.dealer.contest
            if (
                contest.is_over
                or contest.practice
                or self.dealer.change(replace(contest, abandoned=True))
            ):
                then()

        if cost := self._cost_of_giving_up():
            self.ask(question, cost, yes, give_up, other)
        else:
            give_up()

    def _cost_of_giving_up(self) -> str:
        contest = self.dealer.contest
        if contest.is_over or contest.practice:
            return ""
        if contest.has_hi_score:
            points = count(cost_of_quitting(contest.round, self.dealer.view.seat), "point")
            return (
                f"It counts as a loss, and takes the pips in your hand off your Hi-Score: {points}."
            )
        if not contest.moved:
            return ""
        return (
            "It counts as a loss."
            if len(contest.people) == 1
            else f"The {self.noun} ends with no winner."
        )

    def _changed(self, by_move: bool) -> None:
        view, contest = self.dealer.view, self.dealer.contest
        self.say("")
        self.coach.forget()
        chosen, dealer = self.handling.chosen, self.dealer
        # A tile taken up while the computer moves stays up, unless it turns out not to fit.
        misfits = chosen and dealer.may_move and not self.handling.plays(chosen)
        if misfits or dealer.is_finished or not (by_move and self._was_waiting):
            self.handling.put_back()
            self.gestures.void_tile_presses()
        self._was_waiting = not self.dealer.awaits_person
        if by_move:
            self._show_move()
        else:
            self.log.forget()
        if self._deal != contest.salt:
            self._deal = contest.salt
            self.stage.start_afresh()
        if by_move and view.outcome and not contest.practice:
            self.app.persistence.round_ended(self._deal)
        if self.dealer.may_move:
            self.app.host.reveal(".tile[data-playable]")
        if contest.practice and by_move:
            from boneyard_web.sharing.links import deal_route

            self.app.rename(deal_route(contest.round, view.seat))

    def _show_move(self) -> None:
        view, app = self.dealer.view, self.app
        step = view.steps[-1]
        if step.move is Action.DRAW:
            app.sound(sounds.DRAW)
            if step.drawn:
                app.host.reveal(f'[data-tile="{spell(step.drawn)}"]')
        elif step.move is not Action.PASS:
            source = f'[data-tile="{spell(step.move.tile)}"], [data-seat="{step.seat}"]'
            self.stage.throw_from(app.host.locate("#carried") or app.host.locate(source))
            if landing := app.pace(0.6 * FLIGHT_MS):
                app.host.later(landing, lambda: app.sound(sounds.CLICK))
            else:
                app.sound(sounds.CLICK)
            if self.dealer.contest.moved and step.seat in self.dealer.contest.people:
                app.learn(view.rules.game)
        if view.outcome and view.outcome.winner is not None:
            sides = {view.rules.side(seat) for seat in self.dealer.contest.people}
            app.sound(sounds.FLOURISH if view.outcome.winner in sides else sounds.SIGH)
