"""How far a search may go. It is counted in work, so every device stops at the same point."""

from dataclasses import dataclass
from math import ceil, inf


@dataclass(frozen=True)
class Limit:
    """A share of the work that the game's search usually spends on a move."""

    share: float = 1

    def __post_init__(self) -> None:
        if not 0 < self.share < inf:
            raise ValueError(f"a share of the usual work is above zero, not {self.share}")

    def work(self, usual: int) -> int:
        return ceil(usual * self.share)


USUAL_LIMIT = Limit()
