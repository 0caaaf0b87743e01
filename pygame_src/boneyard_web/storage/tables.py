"""As much of tables with friends as a page needs to know before it loads their code."""

from boneyard_web.storage import schema as check
from boneyard_web.storage.store import Store

KIND = "table:"
IDENTITY = "identity"
# The host's random value, kept until the deal. No backup has it, so a table is dealt only once.
VALUE = "value:"


def unfinished_tables(store: Store) -> list[str]:
    """Their keys."""

    def is_unfinished(text: str) -> bool:
        return check.flag(check.read_document(text).get("unfinished"), "'unfinished'")

    return [key for key in store.keys(KIND) if store.read(key, is_unfinished)]
