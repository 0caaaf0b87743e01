"""`dataclasses` and `namedtuple` write source for each class. Compiling it was half of our start.

The build has compiled what they will write. Anything else is compiled here, as usual.
"""

import collections
import dataclasses
import marshal
from hashlib import sha256
from typing import Any

_FILE = "/lib/python3.14/precompiled.marshal"


def use() -> None:
    with open(_FILE, "rb") as file:  # noqa: PTH123
        code = marshal.load(file)

    def known(text: str) -> Any:
        return code.get(sha256(text.encode()).digest()[:8], text)

    vars(dataclasses)["exec"] = lambda text, *scopes: exec(known(text), *scopes)
    vars(collections)["eval"] = lambda text, *scopes: eval(known(text), *scopes)
