"""Who plays, how hard and how long, with the house rules folded away."""

from collections.abc import Callable
from functools import partial

from boneyard.core.house_rules import HouseRule
from boneyard.core.rules import AnyRules
from boneyard_web.play.contest import Setup, people_in
from boneyard_web.play.terms import length_in_words
from boneyard_web.screens.setup.choices import choices, levels
from boneyard_web.screens.setup.draft import Draft, Fault
from boneyard_web.screens.setup.seating import chairs_of, little_table, seat_card
from boneyard_web.ui.markup import Child, Node, el
from boneyard_web.ui.text import _, ngettext, say
from boneyard_web.ui.widgets import button, disclosure, icon


class SetupForm:
    def __init__(
        self,
        rules: AnyRules,
        setup: Setup,
        known: list[str],
        done: Callable[[Setup], None],
        *,
        has_fixed_size: bool = False,
    ) -> None:
        if setup.target is None and not has_fixed_size:
            setup = setup._replace(target=rules.target)
        self._draft = Draft(rules, setup, known)
        self._done, self._has_fixed_size = done, has_fixed_size
        self._open_seat: int | None = None
        self._fault: Fault | None = None

    def open_own_seat(self) -> None:
        self._open_seat = people_in(self._draft.seats)[0]

    def render(
        self,
        submit: str,
        note: Callable[[Setup], str] | None = None,
        invite: Callable[[Setup], None] | None = None,
    ) -> Node:
        """`note` says what saving would do, given the seats and house rules as they now stand."""
        draft, seat = self._draft, self._seat_shown
        remark = note(Setup(tuple(draft.seats), None, draft.table.choices)) if note else ""
        seating = (
            little_table(draft.table, chairs_of(draft.table, draft.seats), seat, self._toggle_seat),
            None if seat is None else seat_card(draft, seat),
            self._how_hard(),
        )
        inviter = invite and button([icon("people"), _("Invite")], partial(self._submit, invite))
        return self._form(seating, submit, [el("p.muted", remark) if remark else None, inviter])

    def render_for_friends(self) -> Node:
        """Their seats are arranged as they come."""
        return self._form(None, _("Invite"))

    @property
    def _seat_shown(self) -> int | None:
        """The table may have shrunk since it was opened."""
        return self._open_seat if self._open_seat in range(len(self._draft.seats)) else None

    def _form(self, seating: Child, submit: str, beside: Child = None) -> Node:
        questions = self._how_many(), seating, self._how_long(), self._house_rules()
        return el(
            "form.setup",
            el("div.scroll", el("div.questions", questions)),
            el(
                "div.buttons",
                el("p.trouble", self._fault.words, role="alert") if self._fault else None,
                el("p.side-effect", self._draft.side_effect or None, role="status"),
                beside,
                el("button.primary", submit, type="submit"),
            ),
            submit=partial(self._submit, self._done),
            novalidate=True,
        )

    def _how_many(self) -> Child:
        counts = {players: str(players) for players in self._draft.rules.player_counts}
        if len(counts) == 1 or self._has_fixed_size:
            return None
        return choices(
            "players", _("Players"), counts, len(self._draft.seats), self._draft.set_players
        )

    def _how_hard(self) -> Child:
        seat, computers = self._seat_shown, len(self._draft.levels)
        is_asked_of_one = seat is not None and self._draft.seats[seat].level and computers > 1
        if is_asked_of_one or not computers:
            return None
        first, *others = self._draft.levels
        level = first if all(other == first for other in others) else None
        return choices("levels", _("How hard"), levels(), level, self._draft.set_levels)

    def _how_long(self) -> Child:
        draft, rules = self._draft, self._draft.table
        if not rules.lengths[1:] or draft.target is None or self._has_fixed_size:
            return None

        def length(target: int) -> str:
            return length_in_words(rules, target) if rules.goal.counts_rounds else str(target)

        named = zip(rules.lengths, (_("Short"), _("Usual"), _("Long")), strict=True)
        options = {str(n): [name, " ", el("small", length(n))] for n, name in named}
        typed = el("input", value=draft.target, inputmode="numeric", change=draft.set_target)
        other = (
            None if rules.has_set_lengths else el("label.other", el("small", _("Play to")), typed)
        )
        return choices("target", _("How long"), options, draft.target, draft.set_target, other)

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
        return choices(f"rule-{rule.key}", say(rule.label), options, self._choice_of(rule), choose)

    def _choice_of(self, rule: HouseRule) -> str:
        return self._draft.table.choice_of(rule).name

    def _toggle_seat(self, number: int) -> None:
        self._open_seat = None if number == self._seat_shown else number

    def _submit(self, then: Callable[[Setup], None]) -> None:
        self._fault = self._draft.fault()
        if self._fault is None:
            then(self._draft.settled())
        else:
            self._open_seat = self._fault.seat
