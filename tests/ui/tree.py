"""Ways to read and work a rendered tree, as a player would."""

from functools import partial

from boneyard_web.ui.markup import Node, flatten

_PRESSES = ("click", "focus")


def draw(app):
    """The page, brought up to date as the browser does after every event."""
    app.refresh()
    return _wired(app, app.render())


def inserts(app):
    app.refresh()
    return {name: _wired(app, content) for name, content in app.screen.inserts().items()}


def _wired(app, tree):
    """Every handler can be called, though some hold a command."""

    def wire(node):
        tag, attributes, children, key, handlers = node
        if handlers:
            handlers = {
                e: partial(app.handle, h) if e in _PRESSES else h for e, h in handlers.items()
            }
        elif not children:
            return node
        return Node(tag, attributes, wire_all(children), key, handlers)

    def wire_all(nodes):
        return tuple([node if isinstance(node, str) else wire(node) for node in nodes])

    return list(wire_all(flatten([tree])))


def _content(tree):
    """A tree is an app, or anything that `el` takes as a child."""
    return draw(tree) if hasattr(tree, "render") else flatten([tree])


def _everything_in(tree):
    """Nodes and text, in the page's order."""
    waiting = _content(tree)[::-1]
    while waiting:
        yield (each := waiting.pop())
        if isinstance(each, Node):
            waiting += each.children[::-1]


def walk(tree):
    return (each for each in _everything_in(tree) if isinstance(each, Node))


def text_of(tree):
    return "".join(each for each in _everything_in(tree) if isinstance(each, str))


def name_of(node):
    return node.attributes.get("aria-label") or text_of(node).strip()


def find_all(tree, selector="", name=None, **attributes):
    """By `tag.class`, by label or whole text, and by attributes: True is any value, None none."""
    tag, *classes = selector.split(".")
    found = [node for node in walk(tree) if tag in ("", node.tag)]
    for wanted in classes:
        found = [node for node in found if wanted in node.attributes.get("class", "").split()]
    for keyword, value in attributes.items():
        key = keyword.rstrip("_").replace("_", "-")
        if value is True:
            found = [node for node in found if key in node.attributes]
        else:
            found = [node for node in found if node.attributes.get(key) == value]
    return found if name is None else [node for node in found if name_of(node) == name]


def find(tree, selector="", name=None, **attributes):
    found = find_all(tree, selector, name, **attributes)
    assert len(found) == 1, f"{len(found)} of {selector} {name} {attributes} in: {text_of(tree)}"
    return found[0]


def _uncovered(tree):
    """An open dialog covers all else."""
    page = _content(tree)
    return find_all(page, "dialog") or page


def click(tree, name=None, selector="button", **attributes):
    """Press the one button so named."""
    node = find(_uncovered(tree), selector, name, **attributes)
    assert "disabled" not in node.attributes, f"{name_of(node)} is disabled"
    node.handlers["click"]()


def control(tree, label):
    """The input, select or textarea that has this label."""
    tree = _uncovered(tree)
    inside = [node for node in find_all(tree, "label") if text_of(node).strip().startswith(label)]
    nodes = [*walk(inside), *find_all(tree, aria_label=label)]
    [found] = [node for node in nodes if node.tag in ("input", "select", "textarea")]
    return found


def fill(tree, label, value):
    control(tree, label).handlers["change"](value)


def upload(tree, label, data):
    handler = control(tree, label).handlers["upload"]
    return handler.too_big() if len(data) > handler.limit else handler.read(data)


def submit(tree, selector="form"):
    find(_uncovered(tree), selector).handlers["submit"]()
