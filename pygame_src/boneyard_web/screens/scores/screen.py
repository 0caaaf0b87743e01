"""The device's players, its Hi-Score table, and each player's ratings and statistics."""

from functools import partial

from boneyard.core.levels import LEVELS
from boneyard.core.phrases import phrase
from boneyard_web.contacts import KIND as CONTACTS
from boneyard_web.contacts import contact as known
from boneyard_web.database.reading import Reading
from boneyard_web.play.contest import GAMES
from boneyard_web.play.seat_names import LEVEL_NAMES, Name, you
from boneyard_web.screens.context import Context
from boneyard_web.screens.scores.players_card import PlayersCard
from boneyard_web.screens.scores.rating_card import rating_card
from boneyard_web.screens.scores.rivals_card import again_button, rivals_card
from boneyard_web.screens.scores.skill_card import SkillCard
from boneyard_web.screens.screen import Screen
from boneyard_web.screens.whose import looked_at, player_choice
from boneyard_web.storage.climb import Climb
from boneyard_web.storage.results import Tally
from boneyard_web.storage.rivals import Rival, rivals_of
from boneyard_web.ui.markup import Child, Node, el
from boneyard_web.ui.names import GUEST, same, shown
from boneyard_web.ui.text import _, capitalised, in_context, say, with_markup
from boneyard_web.ui.widgets import number, page, person, scrolling_columns

_COLUMNS = (
    in_context("how many games", "Played"),
    in_context("how many games", "Won"),
    phrase("Streak"),
    phrase("Best"),
)
_GAMES_IN_SIGHT = 2  # the screen does not wait for the statistics of those below


class Scores(Screen):
    name = "scores"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._card = PlayersCard(context, chosen=lambda: self._look_at(None))
        self._looking_at: str | None = None  # None follows who is playing
        self._tallies: dict[str, dict[str, Tally]] = {}
        self._climbs: dict[str, Climb] = {}
        self._graphed = ""  # the game, once one is chosen
        self._rivals: dict[str, Rival] = {}
        self._contacts: list[known.Contact] = []
        self._skill = SkillCard(context)
        self._is_painted = Reading(context.host, False, changed=tuple)

    @property
    def title(self) -> str:
        return _("Players and scores")

    @property
    def _playing(self) -> str:
        return self.context.saves.options.player or GUEST

    def refresh(self) -> None:
        saves = self.context.saves
        player = looked_at(saves, self._looking_at)
        score, self._rivals = saves.household.score(player), rivals_of(saves, player)
        self._tallies, self._climbs = score.tallies, score.climbs
        can_invite = same(player, self._playing) and saves.store.names(CONTACTS)
        self._contacts = known.contacts_in(saves.store) if can_invite else []
        self._skill.read(player)
        self._is_painted.keep_up(True, self._until_painted)

    def leave(self) -> None:
        self._skill.stop()

    async def _until_painted(self) -> bool:
        await self.context.host.until_painted()
        return True

    def render(self) -> Child:
        trouble = self.context.saves.trouble
        warning = el("p.error", trouble, role="alert") if trouble else None
        player = looked_at(self.context.saves, self._looking_at)
        whose = you() if same(player, self._playing) else Name(shown(player), shown(player))
        again = {contact.person: self._again(contact) for contact in self._contacts}
        cards = (
            rating_card(self._climbs, self._graphed, self._graph, whose),
            rivals_card(self._rivals, whose, again),
            self._hi_scores(),
            self._statistics(),
            self._skill.render(whose),
        )
        return page(self.title, warning, self._card.render(), cards)

    def _again(self, contact: known.Contact) -> Node:
        play = partial(self.context.play_again, contact)
        return again_button(contact.name, play, say(contact.terms.rules.title))

    def _graph(self, game: str) -> None:
        self._graphed = game

    def _hi_scores(self) -> Node | None:
        """Once somebody has played for one."""
        saves = self.context.saves
        names = saves.household.players()
        if self._playing == GUEST or saves.household.score(GUEST).played:
            names.append(GUEST)
        played = {game for name in names for game in saves.household.score(name).tallies}
        if not any(rules.has_hi_score for game, rules in GAMES.items() if game in played):
            return None
        scores = {name: saves.household.hi_score(name) for name in names}
        names.sort(key=lambda name: -scores[name])
        ranks: dict[int, int] = {}  # by score, so that equals share one
        for place, name in enumerate(names, start=1):
            ranks.setdefault(scores[name], place)

        def row(name: str) -> Node:
            rank = ranks[scores[name]]
            leads = rank == 1 and scores[name] > 0
            return el(
                "tr.leader" if leads else "tr",
                el("td.rank", el("span", str(rank))),
                el("th", person(name), scope="row"),
                el("td.number", number(scores[name])),
                key=name,
                aria_current="true" if name == self._playing else None,
            )

        heads = el("th.rank", _("Rank")), el("th", _("Player")), el("th.number", _("Hi-Score"))
        rows = map(row, names)
        return el(
            "section.card.hi-scores",
            el("h2", _("Hi-Scores")),
            _table(_("Hi-Scores"), heads, el("tbody", rows)),
            el("p.muted", _("A running total of Dominoes against the computer, on this device.")),
        )

    def _statistics(self) -> Node:
        saves = self.context.saves
        player = looked_at(saves, self._looking_at)
        games = self._tallies
        heads = [el("th.number", say(head)) for head in _COLUMNS]
        played = [game for game in GAMES if game in games]
        listed = played if self._is_painted.value else played[:_GAMES_IN_SIGHT]
        groups = [_group(game, games[game]) for game in listed]
        table = [
            _table(_("Statistics"), [el("th", _("Level")), heads], groups),
            el(
                "p.muted",
                _(
                    "Streak is wins in a row now (and at most). Best is the highest score, "
                    "or in Mexican Train and Chicken Foot the lowest that won."
                ),
            ),
        ]
        unplayed = _("{name} has not finished a game against the computer.")
        aside = _("Daily deals and practice do not count here.")
        nothing = el("p.empty", with_markup(unplayed, name=person(player)), " ", aside)
        return el(
            "section.card.statistics",
            el(
                "div.heading",
                el("h2", _("Statistics")),
                player_choice(saves, player, self._look_at),
            ),
            table if groups else nothing,
        )

    def _look_at(self, player: str | None) -> None:
        self._looking_at = player


def _table(label: str, heads: Child, body: Child) -> Node:
    return scrolling_columns(el("table", el("thead", el("tr", heads)), body), label)


def _group(game: str, levels: dict[str, Tally]) -> Node:
    def row(level: str, tally: Tally) -> Node:
        best = tally.best_score or 0
        has_best = best or (tally.won and GAMES[game].goal.sign < 0)
        return el(
            "tr",
            el("th", capitalised(say(LEVEL_NAMES[level])), scope="row"),
            el("td.number", str(tally.played)),
            el("td.number", str(tally.won)),
            el("td.number", str(tally.streak), el("span.muted", f" ({tally.longest_streak})")),
            el("td.number", number(best) if has_best else "–"),
        )

    title = el("tr.variant", el("th", say(GAMES[game].title), colspan=5, scope="rowgroup"))
    return el("tbody", title, (row(n, levels[n]) for n in LEVELS if n in levels), key=game)
