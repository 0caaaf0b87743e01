"""Who plays, how hard and how long, with the house rules folded away."""

from collections.abc import Callable
from functools import partial

from boneyard.core.house_rules import HouseRule
from boneyard.core.rules import AnyRules
from boneyard_web.play.contest import Setup, lone_player, people_in, slug
from boneyard_web.play.terms import length_in_words
from boneyard_web.screens.context import Context
from boneyard_web.screens.first_name import FirstName
from boneyard_web.screens.setup.choices import choices
from boneyard_web.screens.setup.draft import Draft, Fault
from boneyard_web.screens.setup.opponents import ladder_choice
from boneyard_web.screens.setup.seating import chairs_of, little_table, seat_card
from boneyard_web.storage.ratings import climb_in
from boneyard_web.ui.markup import Child, Node, el
from boneyard_web.ui.text import _, ngettext, say
from boneyard_web.ui.widgets import button, disclosure, icon, person

_NAME = ".seat-card .field input"


class SetupForm:
    def __init__(
        self,
        context: Context,
        rules: AnyRules,
        setup: Setup,
        done: Callable[[Setup], None],
        first_name: FirstName | None = None,
        *,
        has_fixed_size: bool = False,
        has_seating: bool = True,
    ) -> None:
        if setup.target is None and not has_fixed_size:
            setup = setup._replace(target=rules.target)
        self._draft = Draft(rules, setup, context.saves.household.players())
        self._dialogs, self._focus, self._first_name = (
            context.dialogs,
            context.host.focus,
            first_name,
        )
        self._saves = context.saves
        self._done, self._has_fixed_size = done, has_fixed_size
        self._has_seating = has_seating  # friends' seats are arranged as they come
        self._open_seat: int | None = None
        self._shows_faults = False  # not while the form is first being filled in

    def open_as_dialog(self, note: Callable[[Setup], str]) -> None:
        """At the table. The player's own seat is open, since they give their name there."""
        self._open_seat = people_in(self._draft.seats)[0]
        self._dialogs.open(_("Players and rules"), lambda: self.render(_("Save"), note), "wide")

    def render(
        self,
        submit: str,
        note: Callable[[Setup], str] | None = None,
        invite: Callable[[Setup], None] | None = None,
    ) -> Node:
        """`note` says what saving would do, given the seats and house rules as they now stand."""
        draft, seat = self._draft, self._seat_shown
        remark = note(draft.settled()) if note and not self._fault() else ""
        seating = (
            little_table(draft.table, chairs_of(draft.table, draft.seats), seat, self._toggle_seat),
            None if seat is None else seat_card(draft, seat, self._go_on_from),
            self._which_is_you(),
            self._how_hard(),
        )
        inviter = invite and button([icon("people"), _("Invite")], partial(self._submit, invite))
        return self._form(seating if self._has_seating else None, submit, remark, inviter)

    @property
    def _seat_shown(self) -> int | None:
        """The table may have shrunk since it was opened."""
        return self._open_seat if self._open_seat in range(len(self._draft.seats)) else None

    def _form(self, seating: Child, submit: str, remark: str, beside: Child) -> Node:
        fault = self._fault() if self._shows_faults else None
        questions = self._how_many(), seating, self._how_long(), self._house_rules()
        return el(
            "form.setup",
            el("div.scroll", el("div.questions", questions)),
            el(
                "div.buttons",
                el("p.trouble", fault.words, role="alert") if fault else None,
                el("p.side-effect", self._draft.side_effect or None, role="status"),
                el("p.what-follows", remark or None, id="what-follows"),
                beside,
                el("button.primary", submit, type="submit", aria_describedby="what-follows"),
            ),
            submit=partial(self._submit, self._done),
            novalidate=True,
        )

    def _how_many(self) -> Child:
        counts = {players: str(players) for players in self._draft.rules.player_counts}
        if len(counts) == 1 or self._has_fixed_size:
            return None
        draft, onward = self._draft, partial(self._go_on_from, 0)
        return choices("players", _("Players"), counts, len(draft.seats), draft.set_players, onward)

    def _which_is_you(self) -> Child:
        draft, guest = self._draft, self._first_name
        if not guest or draft.fault() or not (names := guest.asked_among(draft.settled())):
            return None
        options: dict[str, Child] = {name: person(name) for name in names}
        options[""] = _("None of these")
        question = _("Which is you? Your games and scores as Guest go to that name.")
        chosen = guest.given_in(draft.settled())
        asked = choices("you", question, options, chosen, guest.answer, self._go_on)
        return el("div.which-is-you", asked, key="you")

    def _how_hard(self) -> Child:
        seat, computers = self._seat_shown, len(self._draft.levels)
        is_asked_of_one = seat is not None and self._draft.seats[seat].level and computers > 1
        if is_asked_of_one or not computers:
            return None
        first, *others = self._draft.levels
        level = first if all(other == first for other in others) else None
        draft, player = self._draft, lone_player(self._draft.seats)
        beaten = () if player is None else climb_in(self._saves, slug(draft.rules), player).beaten
        return ladder_choice(
            "levels", _("How hard"), draft.rules, level, draft.set_levels, self._go_on, beaten
        )

    def _how_long(self) -> Child:
        draft, rules = self._draft, self._draft.table
        if not rules.lengths[1:] or draft.target is None or self._has_fixed_size:
            return None

        def length(target: int) -> str:
            return length_in_words(rules, target) if rules.goal.counts_rounds else str(target)

        named = zip(rules.lengths, (_("Short"), _("Usual"), _("Long")), strict=True)
        options = {str(n): [name, " ", el("small", length(n))] for n, name in named}
        typed = el("input", value=draft.target, inputmode="numeric", change=draft.set_target)
        caption = _("Rounds") if rules.goal.counts_rounds else _("Play to")
        other = None if rules.has_set_lengths else el("label.other", el("small", caption), typed)
        return choices(
            "target", _("How long"), options, draft.target, draft.set_target, self._go_on, other
        )

    def _house_rules(self) -> Child:
        rules = (rule for rule in self._draft.rules.house_rules if rule.choices[1:])
        offered = [rule for rule in rules if rule.only_scores or not self._has_fixed_size]
        if not offered:
            return None
        changed = sum(self._choice_of(rule) != rule.names[0] for rule in offered)
        mark = el("span.badge", ngettext("{count} changed", "{count} changed", changed))
        summary = _("House rules"), " ", mark if changed else None
        return disclosure(summary, map(self._house_rule, offered), style="house-rules")

    def _house_rule(self, rule: HouseRule) -> Node:
        options = {choice.name: say(choice.label) for choice in rule.choices}
        choose = partial(self._draft.set_house_rule, rule.key)
        return choices(
            f"rule-{rule.key}", say(rule.label), options, self._choice_of(rule), choose, self._go_on
        )

    def _choice_of(self, rule: HouseRule) -> str:
        return self._draft.table.choice_of(rule).name

    def _toggle_seat(self, number: int) -> None:
        self._open_seat = None if number == self._seat_shown else number

    def _go_on_from(self, first: int) -> None:
        """Enter leads to the next person who has no name, but not past a name that will not do."""
        seats, fault = self._draft.seats, self._draft.fault()
        unnamed = [n for n in people_in(seats) if n >= first and not seats[n].name.strip()]
        is_behind = fault and fault.seat is not None and fault.seat < first
        if unnamed and self._has_seating and not is_behind:
            self._open_seat = unnamed[0]
            self._focus(_NAME)
        else:
            self._go_on()

    def _go_on(self) -> None:
        """To whatever must be put right, or else to the button. Only that deals."""
        if self._check():
            self._focus(".setup [type=submit]")

    def _submit(self, then: Callable[[Setup], None]) -> None:
        if self._check():
            then(self._draft.settled())

    def _fault(self) -> Fault | None:
        draft, guest = self._draft, self._first_name
        if guest and not draft.fault() and guest.given_in(draft.settled()) is None:
            return Fault(_("Say which player is you."))
        return draft.fault()

    def _check(self) -> bool:
        fault = self._fault()
        self._shows_faults = fault is not None
        if fault and not self._draft.fault():
            self._focus(".which-is-you input")
        elif fault and fault.seat is None:
            self._focus(".setup .other input")
        elif fault and fault.seat is not None:
            self._open_seat = fault.seat
            self._focus(_NAME if self._draft.seats[fault.seat].is_here else ".seat-card :checked")
        return fault is None
