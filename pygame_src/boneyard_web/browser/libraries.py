"""The few JavaScript libraries, each fetched only when it is first needed."""

from collections.abc import Callable
from typing import Any

from js import window


def load(name: str, loaded: Callable[[Any], object], failed: Callable[[Any], object]) -> None:
    """Python cannot say `import()` under the content policy, so web/loader.js does."""
    window.importLibrary(name).then(loaded, failed)
