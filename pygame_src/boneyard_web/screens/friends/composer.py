"""The parts of a dialog of messages: the thread, and the field in which one is written."""

from collections.abc import Callable, Sequence

from boneyard_web.friends.terms import MAX_TEXT
from boneyard_web.ui.markup import Child, Node, el
from boneyard_web.ui.text import _
from boneyard_web.ui.widgets import icon, person


class Composer:
    def __init__(self, send: Callable[[str], object]) -> None:
        self._send = send
        self.draft = ""

    def render(self, above: Child = None) -> Node:
        text = el(
            "input",
            value=self.draft,
            change=self._write,
            dir="auto",
            autocomplete="off",
            enterkeyhint="send",
            placeholder=_("Write a message"),
            aria_label=_("Message"),
        )
        send = el("button.primary", icon("send"), type="submit", aria_label=_("Send"))
        length = len(self.draft.strip())
        fault = _(
            "A message is at most {most} characters, and this has {length}.",
            most=MAX_TEXT,
            length=length,
        )
        return el(
            "form.compose",
            above,
            el("p.error", fault if length > MAX_TEXT else None, role="alert"),
            el("div.row", text, send),
            submit=self._submit,
        )

    def _write(self, text: str) -> None:
        self.draft = text

    def _submit(self) -> None:
        if 0 < len(text := self.draft.strip()) <= MAX_TEXT:
            self.draft = ""
            self._send(text)


def thread(items: Sequence[Node], earlier: Child = None) -> Node:
    empty = None if items else el("p.empty", _("No messages yet."))
    notes = el("div", earlier, empty, el("ol", items), aria_live="polite", data_empty=not items)
    return el("div.thread", notes, tabindex=0, role="group", aria_label=_("Messages so far"))


def message(author: str, words: str, *, is_own: bool, when: str = "", key: str = "") -> Node:
    heading = el("p.from", el("b", person(author)), [" ", el("small", when)] if when else None)
    said = el("div.said", heading, el("p.text", words, dir="auto"))
    return el("li.own" if is_own else "li", said, key=key or None)
