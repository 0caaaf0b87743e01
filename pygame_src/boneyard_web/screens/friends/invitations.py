"""What the screens say of invitations between contacts."""

from functools import partial

from boneyard_web.contacts import contacts
from boneyard_web.contacts.contact import Contact, contact_with
from boneyard_web.contacts.invitations import Invitation, in_words, waiting
from boneyard_web.play.seat_names import friend
from boneyard_web.screens.context import Context
from boneyard_web.screens.friends.invitation_card import invitation_card
from boneyard_web.ui.markup import Node
from boneyard_web.ui.text import _


def invitation_cards(context: Context) -> list[Node]:
    def open_it(invitation: Invitation) -> None:
        context.host.go(contacts.route_to(invitation.letter))

    def decline(contact: Contact, invitation: Invitation) -> None:
        context.contacts.decline(invitation)
        name = friend(contact.name).arguments
        context.dialogs.notify(_("{Name} will be told that you cannot play now.", **name))

    return [
        invitation_card(
            in_words(contact, each.letter),
            _("See the table"),
            partial(open_it, each),
            partial(decline, contact, each),
            key=f"from-{contact.person}",
        )
        for contact, each in waiting(context.saves)
    ]


def about_invitation(context: Context, table_id: str) -> tuple[str, str] | None:
    """A heading and some words for the host's lobby, until the friend sits down."""
    posting = context.contacts.invitation_to(table_id)
    if not (posting and (contact := contact_with(context.saves.store, posting.person))):
        return None
    name = friend(contact.name).arguments
    if posting.is_declined:
        words = _("Send the link to someone else, or cancel the table.")
        return _("{Name} cannot play now", **name), words
    if context.contacts.is_stuck(posting):
        return _("Not sent yet"), _("No relay has taken it, so send {name} the link.", **name)
    if not posting.is_sent:
        return _("Inviting {name}…", **name), ""
    words = _("It is on their home screen in Boneyard. The link works too.")
    return _("{Name} is invited", **name), words
