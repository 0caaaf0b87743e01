"""Asking to be told of one's turn: the switch, the offer, and the two ways that need steps."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from boneyard_web.friends.identity import change_identity, identity
from boneyard_web.friends.open_table import OpenTable
from boneyard_web.screens.context import Context
from boneyard_web.ui.markup import Child, Click, Node, el
from boneyard_web.ui.text import _
from boneyard_web.ui.widgets import banner, button, field, icon, icon_button, switch


class Carrying(NamedTuple):
    """How to take a seat, or a place in a room, to an iPhone's Home Screen app."""

    link: Callable[[], str]
    first_step: str
    last_step: str


def waking_switch(context: Context, opened: OpenTable) -> Child:
    is_on = is_notified(context)
    toggle = partial(_turn_off, context) if is_on else partial(turn_on, context, _carrying(opened))
    return notifying_switch(context, _("Notify me of my turn"), is_on, toggle)


def is_notified(context: Context) -> bool:
    return context.waking.is_on or context.waking.is_turning_on or _tab_notifies(context)


def notifying_switch(context: Context, label: str, is_on: bool, toggle: Click) -> Child:
    waking = context.waking
    if context.host.tab.notifications == "unsupported" and not waking.has_relay:
        return None
    # While push works there is no call for another way.
    has_other_way = waking.has_relay and (waking.is_by_app or not waking.is_on)
    return el(
        "div.waking",
        switch(label, _note(context), is_on, toggle),
        el("p.error", waking.trouble or None, role="alert"),
        _app_button(context) if has_other_way else None,
        key="waking",
    )


def lobby_switch(context: Context, opened: OpenTable) -> Child:
    return waking_switch(context, opened) if context.host.relays else None


def waking_offer(context: Context, opened: OpenTable) -> Node | None:
    waking = context.waking
    if waking.has_been_offered or waking.is_on:
        return None
    # With no relay at all, even an open tab hears of no move.
    tab_would_help = bool(context.host.relays) and _may_ask(context) and not _tab_notifies(context)
    if not (waking.has_relay or tab_would_help):
        return None

    def agree() -> None:
        waking.note_offer()
        turn_on(context, _carrying(opened), partial(_report, context))

    return banner(
        _("Be told when it is your turn?"),
        button(_("No thanks"), waking.note_offer),
        button(_("Notify me"), agree, style="primary"),
    )


def _may_ask(context: Context) -> bool:
    return context.host.tab.notifications in ("default", "granted")


def _tab_notifies(context: Context) -> bool:
    return context.host.tab.notifications == "granted" and identity(context.saves.store).notifies


def _needs_home_screen(context: Context) -> bool:
    return context.host.erases_unused_storage and context.waking.has_relay


def _note(context: Context) -> str:
    waking, host = context.waking, context.host
    if waking.is_turning_on:
        return _("Turning on…")
    if _needs_home_screen(context) and not waking.is_on:
        return _("Needs Boneyard on your Home Screen")
    if waking.is_by_app or host.tab.notifications == "unsupported":
        return _("Through the ntfy app")
    if host.tab.notifications == "denied":
        return _("The browser’s settings do not allow this")
    could_push = waking.has_relay and host.push.can_subscribe and not _tab_notifies(context)
    if waking.is_on or could_push:
        return _("Even when Boneyard is closed")
    return _("Only while Boneyard is open in a tab")


def turn_on(context: Context, carrying: Carrying, then: Click = lambda: None) -> None:
    if _needs_home_screen(context):
        _explain_home_screen(context, carrying)
    elif _may_ask(context) or not context.waking.has_relay:
        change_identity(context.saves.store, notifies=True)
        context.waking.turn_on(then)
    else:
        _explain_app(context)


def _turn_off(context: Context) -> None:
    change_identity(context.saves.store, notifies=False)
    context.waking.turn_off()


def _report(context: Context) -> None:
    """The offer has gone by now, and no switch is in sight to show what came of it."""
    waking, dialogs = context.waking, context.dialogs
    if waking.is_on:
        dialogs.notify(_("You will be told, even when Boneyard is closed."))
        return
    only = _("You will be told only while Boneyard is open in a tab.")
    words = " ".join([waking.trouble, only if _tab_notifies(context) else ""]).strip()
    if dialogs.current or not waking.has_relay:  # a dialog that the player has opened must stay
        dialogs.notify(words)
    else:
        ok = button(_("OK"), dialogs.close, style="primary", autofocus=True)
        _open(context, _("Notifications"), el("p", words), _buttons(_app_button(context), ok))


def _carrying(opened: OpenTable) -> Carrying:
    return Carrying(
        opened.private_link,
        _("Copy your private link. It shows your hand, so give it to nobody."),
        _("Under Table, turn on Notify me of my turn."),
    )


def _explain_home_screen(context: Context, carrying: Carrying) -> None:
    def copy() -> None:
        context.dialogs.copy(carrying.link(), _("Private link copied."))

    steps = (
        carrying.first_step,
        _("In the browser’s Share menu, choose Add to Home Screen."),
        _("Open Boneyard from there, tap Play a friend, and paste the link."),
        carrying.last_step,
    )
    copier = button([icon("copy"), _("Copy private link")], copy, style="primary")
    _open(
        context,
        _("Add to Home Screen"),
        el("p", _("An iPhone or iPad notifies you only from there.")),
        el("ol", (el("li", step) for step in steps)),
        _buttons(_app_button(context), copier),
    )


def _app_button(context: Context) -> Node:
    label = _("Set up the ntfy app") if context.waking.is_by_app else _("Use the ntfy app instead")
    return button(label, partial(_explain_app, context), style="quiet")


def _explain_app(context: Context) -> None:
    waking, dialogs = context.waking, context.dialogs
    server, topic = waking.prepare_app()

    def to_copy(label: str, text: str, action: str) -> Node:
        copier = icon_button("copy", action, lambda: dialogs.copy(text, _("Copied.")))
        return el("div.row", field(label, el("input", value=text, readonly=True)), copier)

    def agree() -> None:
        waking.use_app()
        dialogs.close()
        dialogs.notify(_("The ntfy app will tell you of your turn."))

    _open(
        context,
        _("The ntfy app"),
        el("p", _("Install the free app ntfy, and subscribe in it to this topic on this server.")),
        el(
            "div.details",
            to_copy(_("Topic"), topic, _("Copy the topic")),
            to_copy(_("Server"), server, _("Copy the server")),
        ),
        _buttons(button(_("I have subscribed"), agree, style="primary")),
    )


def _buttons(*buttons: Node) -> Node:
    return el("div.buttons", buttons)


def _open(context: Context, title: str, *body: Node) -> None:
    context.dialogs.close()  # so that the table's sheet keeps a name that was being typed
    context.dialogs.open(title, lambda: body, "sheet.waking-steps")
