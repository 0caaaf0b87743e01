"""The order in which games are dealt and ended. It is the time, unless the clock has gone back."""

from typing import NamedTuple

from boneyard.core.phrases import phrase
from boneyard_web.database import schema as check
from boneyard_web.database.kind import Kind
from boneyard_web.database.schema import Document
from boneyard_web.database.store import Store

_NAME = "latest"


class Order(NamedTuple):
    latest: int


class _Orders(Kind[Order]):
    name, title = "order", phrase("Some data")

    def name_of(self, _order: Order) -> str:
        return _NAME

    def read(self, document: Document) -> Order:
        return Order(check.moment(document.get("latest")))

    def merged(self, ours: Order, theirs: Order) -> Order:
        return max(ours, theirs)


ORDERS = _Orders()


def order_after(store: Store, now: int) -> int:
    last = store.get(ORDERS, _NAME)
    return min(max(now, last.latest + 1 if last else 0), check.LAST_TIME)


def take_order(store: Store, now: int) -> int:
    store.put(ORDERS, order := Order(order_after(store, now)))
    return order.latest
