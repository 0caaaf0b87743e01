"""The friends who can be played again, each with the running score."""

from collections import Counter
from functools import partial

from boneyard.core.rules import AnyRules
from boneyard_web.contacts import KIND as CONTACTS
from boneyard_web.contacts import contact as known
from boneyard_web.play.contest import Setup
from boneyard_web.play.seat_names import friend
from boneyard_web.screens.context import Context
from boneyard_web.screens.friends.game_choice import game_choice
from boneyard_web.screens.scores.rivals_card import again_button, rival_row
from boneyard_web.storage.rivals import Rival, rivals_of
from boneyard_web.ui.markup import Child, Node, el
from boneyard_web.ui.text import _, say
from boneyard_web.ui.widgets import button, icon_button

_AT_FIRST = 3  # so that the games are not far below


class PlayAgain:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._contacts: dict[str, known.Contact] = {}
        self._friends: dict[str, Rival] = {}
        self._shows_all = False

    def refresh(self) -> None:
        """Contacts come first, by the names that are known to be theirs."""
        saves = self._context.saves
        rivals, stored = rivals_of(saves, saves.options.player), saves.store.names(CONTACTS)
        contacts = known.contacts_in(saves.store) if stored else []
        self._contacts = {each.person: each for each in contacts}
        self._friends = {
            each.person: rivals.get(each.person, Rival("", Counter()))._replace(name=each.name)
            for each in contacts
        }
        most_met = sorted(rivals, key=lambda person: -rivals[person].verdicts.total())
        self._friends |= {person: rivals[person] for person in most_met if person not in stored}

    def render(self) -> Child:
        if not self._friends:
            return None
        shown = [*self._friends][: None if self._shows_all else _AT_FIRST]
        has_more = len(shown) < len(self._friends)
        return el(
            "section.card",
            el("h2", _("Against friends")),
            el("ul.friends.rivals", map(self._row, shown)),
            button(_("Show more"), self._show_all, style="quiet") if has_more else None,
            key="again",
        )

    def _row(self, person: str) -> Node:
        rival = self._friends[person]
        if (contact := self._contacts.get(person)) is None:
            by_link = again_button(rival.name, partial(self._offer_link, rival.name))
            return rival_row(person, rival, None, by_link)
        play = partial(self._context.play_again, contact)
        again = again_button(rival.name, play, say(contact.terms.rules.title))
        label = _("More about {name}", **friend(rival.name).arguments)
        more = icon_button("options", label, partial(self._offer_more, contact))
        return rival_row(person, rival, None, [again, more])

    def _show_all(self) -> None:
        self._shows_all = True
        self._context.host.focus(f".rivals > :nth-child({_AT_FIRST + 1}) button")

    def _offer_link(self, name: str) -> None:
        context, arguments = self._context, friend(name).arguments
        words = _(
            "This time you get a link to send. After that game, {name} needs none.", **arguments
        )
        if not context.host.relays:
            words = _("This site has no relay, so send the link.")
        body = el("p", words), game_choice(context, context.invite)
        context.dialogs.open(_("Play {name} again", **arguments), lambda: body)

    def _offer_more(self, contact: known.Contact) -> None:
        def invite(rules: AnyRules, setup: Setup) -> None:
            context.play_again(contact, (rules, setup))

        context, name = self._context, friend(contact.name)
        games = el("p", _("Choose a game, and invite")), game_choice(context, invite)
        waits = el("p", _("An invitation is waiting for an answer."))
        forget = button(_("Forget {name}", **name.arguments), partial(self._ask_to_forget, contact))
        body = waits if context.contacts.awaited_at(contact.person) else games
        context.dialogs.open(name.label, lambda: [body, el("div.buttons", forget)])

    def _ask_to_forget(self, contact: known.Contact) -> None:
        context, name = self._context, friend(contact.name).arguments
        context.dialogs.ask(
            _("Forget {name}?", **name),
            _("You get no more invitations from them, and they are not told. Your score stays."),
            _("Forget"),
            partial(context.contacts.forget, contact.person),
        )
