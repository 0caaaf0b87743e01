"""The sheet that says whether a deal is fair, and checks it."""

from boneyard.core.phrases import Phrase
from boneyard_web.play.audit import Audit
from boneyard_web.play.dealer import Dealer
from boneyard_web.play.snapshot import Snapshot
from boneyard_web.ui.dialogs import Dialogs
from boneyard_web.ui.markup import Child, Click, Node, el
from boneyard_web.ui.text import _, ngettext, say
from boneyard_web.ui.widgets import button, disclosure, icon


def open_fair_deal(dialogs: Dialogs, dealer: Dealer, fairness: Phrase) -> None:
    audits: dict[str, Audit] = {}  # by fingerprint, since another tab may deal again meanwhile

    def verify() -> None:
        found = dealer.audit()
        audits[found.fingerprint] = found

    def body() -> Child:
        game = dealer.snapshot
        by_hand = disclosure(_("Check it yourself"), _by_hand(game, dialogs))
        return [_claim(fairness, audits.get(game.fingerprint), verify), by_hand]

    dialogs.open(_("Fair deal"), body, "sheet.fair-deal")


def _claim(fairness: Phrase, audit: Audit | None, verify: Click) -> Child:
    answer, why = _("Yes, the deal is fair."), say(fairness)
    if audit and not audit.passed:
        answer = _("No: this round fails the check.")
        why = _("Its saved game has been altered, or Boneyard has a fault.")
    check = button(_("Verify"), verify, style="primary", autofocus=True)
    return [
        el("div.claim", el("div", el("h3", answer), el("p", why)), check),
        el("div.audit", audit and _findings(audit), role="status"),
    ]


def _findings(audit: Audit) -> Child:
    deal = (
        _("The deal is the one that was sealed.")
        if audit.deal_matches
        else _("The deal is not the one that was sealed.")
    )
    if not audit.tiles_follow:
        tiles = _("The tiles in play do not follow from the deal.")
    elif audit.moves:
        tiles = ngettext(
            "After {count} move, every tile played, drawn or held follows from the deal.",
            "After {count} moves, every tile played, drawn or held follows from the deal.",
            audit.moves,
        )
    else:
        tiles = _("Every hand is as it was dealt.")
    limit = _("So no tile was swapped. This does not test the shuffle, or what the computer sees.")
    return [
        el("ul", _finding(deal, audit.deal_matches), _finding(tiles, audit.tiles_follow)),
        el("p.muted", limit) if audit.passed else None,
    ]


def _finding(words: str, is_sound: bool) -> Node:
    return el("li", icon("check"), words) if is_sound else el("li.error", icon("close"), words)


def _by_hand(game: Snapshot, dialogs: Dialogs) -> Child:
    intro = _("The seal is this SHA-256 fingerprint of the deal:")
    seal = [el("p", intro), el("code.block", game.fingerprint, id="fingerprint")]
    if not game.proof:
        later = _("Keep a copy. When the round ends, come back here to check it against the deal.")
        copy = button(_("Copy"), lambda: dialogs.copy(game.fingerprint, _("Fingerprint copied.")))
        return [seal, el("p", later), el("div.buttons", copy)]
    copy = button(_("Copy"), lambda: dialogs.copy(game.proof, _("Command copied.")))
    return [
        seal,
        el("p", _("On a computer, this must print the same. It holds a random salt and the deal.")),
        el("code.block", game.proof, id="seal-check"),
        el("div.buttons", copy),
    ]
