"""Every invitation that waits for an answer, for the home screen and for Play a friend."""

from boneyard_web.screens.context import Context
from boneyard_web.screens.friends import invitations
from boneyard_web.screens.rooms import cards as room_cards
from boneyard_web.ui.markup import Node


def invitations_to_answer(context: Context) -> list[Node]:
    """Those from friends, and then the challenges in rooms."""
    cards = invitations.invitation_cards(context) if context.has_invitations else []
    return cards + (room_cards.challenge_cards(context) if context.has_rooms else [])
