"""Keeps elements in step with a tree of nodes.

The comparing is done in Python, against the last tree. Only changes cross into JavaScript.
A browser's translator swaps our text for its own, so ours is put back wherever it has changed.
"""

from collections.abc import Sequence
from itertools import count
from typing import Any

from js import document

from boneyard_web.board.shapes import Box
from boneyard_web.ui.markup import Child, Node, flatten

_SVG = "http://www.w3.org/2000/svg"
_CONTROLS = ("input", "select", "textarea")
_LONGEST_SENTENCE = 8  # in pieces of text and elements
# To look a method up costs as much as to call it.
_new_element, _new_text = document.createElement, document.createTextNode


def box_of(element: Any) -> Box:
    rect = element.getBoundingClientRect()
    return Box(rect.left, rect.top, rect.right, rect.bottom)


def is_scrolled_to_end(element: Any) -> bool:
    return bool(element.scrollLeft + element.clientWidth >= element.scrollWidth - 2)


class Mounted:
    """A node, and the element that shows it."""

    __slots__ = ("children", "element", "handle", "node", "parent")

    def __init__(self, node: Node | str, element: Any, parent: "Mounted | None" = None) -> None:
        self.node = node
        self.parent = parent
        self.element = element
        self.children: list[Mounted] = []
        self.handle = ""


class Dom:
    def __init__(self) -> None:
        self._roots: dict[str, Mounted] = {}
        self._handled: dict[str, Mounted] = {}
        self._handles = map(str, count())
        self._opening: list[Any] = []
        self._changed: dict[Mounted, None] = {}  # those whose own text or children have changed

    def fill(self, element_id: str, content: Child) -> None:
        if element_id not in self._roots:
            if not (element := document.getElementById(element_id)):
                return  # as for a game that has a route, but no link on the home screen
            self._roots[element_id] = Mounted("", element)
        self._sync(self._roots[element_id], flatten([content]), in_svg=False)
        while self._changed:
            _take_back(self._changed.popitem()[0])
        while self._opening:
            self._opening.pop().showModal()

    def handler(self, target: Any, event: str) -> Any:
        """The handler for an event, on its target or the nearest element around it."""
        element = target.closest("[data-on]")
        while element:
            mounted = self._handled.get(element.dataset.on)
            if mounted and isinstance(mounted.node, Node) and event in mounted.node.handlers:
                return mounted.node.handlers[event]
            element = element.parentElement.closest("[data-on]")
        return None

    def _sync(self, parent: Mounted, nodes: Sequence[Node | str], *, in_svg: bool) -> None:
        spare: dict[object, list[Mounted]] = {}
        for child in parent.children:
            spare.setdefault(_identity(child.node), []).append(child)
        kept = [alike.pop(0) if (alike := spare.get(_identity(n))) else None for n in nodes]
        for child in (child for unused in spare.values() for child in unused):
            parent.children.remove(child)
            self._forget(child)
            child.element.remove()
            self._changed[parent] = None
        standing, was_there = parent.children, bool(parent.children)
        last: list[Any] = []  # new elements that go at the end, all in one call
        for index, (node, old) in enumerate(zip(nodes, kept, strict=True)):
            child = old or _create(node, parent, in_svg=in_svg)
            if (isinstance(node, str) and node != child.node) or (was_there and not old):
                self._changed[parent] = None
            self._update(child, node, in_svg=in_svg)
            if index == len(standing):
                last.append(child.element)
                standing.append(child)
            elif standing[index] is not child:
                standing[index].element.before(child.element)
                if old:
                    standing.remove(old)
                standing.insert(index, child)
            if not old and isinstance(node, Node) and node.tag == "dialog":
                self._opening.append(child.element)
        if last:
            parent.element.append(*last)

    def _update(self, mounted: Mounted, node: Node | str, *, in_svg: bool) -> None:
        was, element = mounted.node, mounted.element
        if was is node:
            return
        mounted.node = node
        if isinstance(node, str) or isinstance(was, str):
            if node != was:
                element.data = node
            return
        if node.handlers and not mounted.handle:
            mounted.handle = next(self._handles)
            self._handled[mounted.handle] = mounted
            element.setAttribute("data-on", mounted.handle)
        if node.attributes != was.attributes:
            _set_attributes(element, was.attributes, node.attributes)
        if node.children != was.children:
            self._sync(mounted, node.children, in_svg=in_svg or node.tag == "svg")
        if node.tag in _CONTROLS:
            _set_state(element, node)

    def _forget(self, mounted: Mounted) -> None:
        self._handled.pop(mounted.handle, None)
        if isinstance(mounted.node, Node) and mounted.node.tag == "dialog":
            mounted.element.close()  # so that the browser gives the focus back
        mounted.parent = None  # so that no cycle waits for the garbage collector
        for child in mounted.children:
            self._forget(child)


def _take_back(mounted: Mounted) -> None:
    """Put our own nodes back where a browser's translator has replaced them."""
    while mounted.parent and not mounted.element.isConnected:  # it was swapped for a copy
        mounted = mounted.parent
    if not _is_intact(mounted):
        _restore(mounted)


def _is_intact(mounted: Mounted) -> bool:
    element, children = mounted.element, mounted.children
    if element.childNodes.length != len(children):
        return False
    # A long list, such as the log, is not a sentence, and would be slow to check.
    return all(child.element.parentNode == element for child in children[:_LONGEST_SENTENCE])


def _restore(mounted: Mounted) -> None:
    """The whole of it, since a sentence in two languages would not be translated well."""
    if isinstance(mounted.node, str) and mounted.parent:
        mounted.element.data = mounted.node
        return
    if not _is_intact(mounted):
        mounted.element.replaceChildren(*(child.element for child in mounted.children))
    for child in mounted.children:
        _restore(child)


def _identity(node: Node | str) -> object:
    return None if isinstance(node, str) else (node.tag, node.key or node.attributes.get("class"))


def _create(node: Node | str, parent: Mounted, *, in_svg: bool) -> Mounted:
    if isinstance(node, str):
        return Mounted(node, _new_text(node), parent)
    blank = Node(node.tag, {}, (), node.key, {})
    if in_svg or node.tag == "svg":
        return Mounted(blank, document.createElementNS(_SVG, node.tag), parent)
    return Mounted(blank, _new_element(node.tag), parent)


def _set_attributes(element: Any, old: dict[str, str], new: dict[str, str]) -> None:
    for name in old.keys() - new.keys():
        element.removeAttribute(name)
    for name, value in new.items():
        if old.get(name) == value:
            continue
        if name == "style":  # the content policy forbids the attribute, but not the property
            element.style.cssText = value
        else:
            element.setAttribute(name, value)


def _set_state(element: Any, node: Node) -> None:
    """Once a player has touched a control, its attributes no longer say what it shows."""
    if node.attributes.get("type") in ("checkbox", "radio"):
        element.checked = "checked" in node.attributes
    elif "value" in node.attributes and element.value != node.attributes["value"]:
        element.value = node.attributes["value"]
