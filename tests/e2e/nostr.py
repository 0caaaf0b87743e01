"""A real Nostr relay on loopback. It is a process of its own, so that it can be killed."""

import asyncio
import sys

from tests.e2e.programs import Program

EVENTS_A_MINUTE = 100_000  # it would refuse the 61st
BAN = "too many dominoes"  # it puts "blocked: " before any reason


class Nostr(Program):
    def __init__(self, folder):
        super().__init__(folder)
        self.url = f"ws://127.0.0.1:{self.port}"

    def start(self, events_a_minute=EVENTS_A_MINUTE, bans=""):
        """It keeps events in memory, so it starts empty. `bans` is "EVENT" or "REQ"."""
        self.run([sys.executable, "-m", __name__, str(self.port), str(events_a_minute), bans])


async def serve(port, events_a_minute, bans):
    import nostr_sdk as sdk  # noqa: PLC0415 - in its own process

    class Ban(sdk.WritePolicy, sdk.QueryPolicy):
        async def admit_event(self, _event, _address):
            return sdk.WritePolicyResult.REJECT(BAN)

        async def admit_query(self, _query, _address):
            return sdk.QueryPolicyResult.REJECT(BAN)

    sdk.uniffi_set_event_loop(asyncio.get_running_loop())
    limit = sdk.RateLimit(max_reqs=100, notes_per_minute=events_a_minute)
    builder = sdk.LocalRelayBuilder().addr("127.0.0.1").port(port).rate_limit(limit)
    if bans:
        builder = (builder.write_policy if bans == "EVENT" else builder.query_policy)(Ban())
    relay = builder.build()
    await relay.run()
    await asyncio.Event().wait()


if __name__ == "__main__":
    asyncio.run(serve(int(sys.argv[1]), int(sys.argv[2]), sys.argv[3]))
