"""A few large choices side by side, of which one is taken."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeVar

from boneyard_web.ui.markup import Child, Click, Node, el

T = TypeVar("T")


def choices(
    name: str,
    question: str,
    options: Mapping[T, Child],
    chosen: T | None,
    choose: Callable[[T], object],
    onward: Click,
    other: Child = None,
) -> Node:
    """`name` is unique on the page. `other` is a control for an answer that is not offered.

    Enter calls `onward`, where a browser would send the whole form.
    """

    def option(value: T) -> Node:
        radio = el(
            "input",
            type="radio",
            name=name,
            value=value,
            checked=value == chosen,
            click=None if value == chosen else partial(choose, value),  # arrow keys click too
        )
        return el("label", radio, el("span", options[value]))

    asked, answers = el("span.question", question), el("div", map(option, options), other)
    return el(
        "div.choices",
        asked,
        answers,
        role="group",
        aria_label=question,
        key=name,
        keys={"Enter": onward},
    )
