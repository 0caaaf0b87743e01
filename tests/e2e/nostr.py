"""A real Nostr relay on loopback. It is a process of its own, so that it can be killed."""

import asyncio
import sys

from tests.e2e.programs import Program

EVENTS_A_MINUTE = 100_000  # it would refuse the 61st


class Nostr(Program):
    def __init__(self, folder):
        super().__init__(folder)
        self.url = f"ws://127.0.0.1:{self.port}"

    def start(self, events_a_minute=EVENTS_A_MINUTE):
        """It keeps events in memory, so it starts empty."""
        self.run([sys.executable, "-m", __name__, str(self.port), str(events_a_minute)])


async def serve(port, events_a_minute):
    from nostr_sdk import LocalRelayBuilder, RateLimit  # noqa: PLC0415 - in its own process

    limit = RateLimit(max_reqs=100, notes_per_minute=events_a_minute)
    relay = LocalRelayBuilder().addr("127.0.0.1").port(port).rate_limit(limit).build()
    await relay.run()
    await asyncio.Event().wait()


if __name__ == "__main__":
    asyncio.run(serve(*map(int, sys.argv[1:])))
