"""How long 200 people wait for a stranger, over simulated relays, beside perfect ones.

.venv/bin/python -m tests.benchmarks.strangers
"""

from statistics import mean, median

from tests.ui.crowd import Weather, gather

PEOPLE = 200
WEATHERS = {
    "three perfect relays": Weather(loses=0, loses_posts=0),
    "three lossy relays": Weather(),
    "one lossy Nostr relay": Weather(("nostr",)),
}


def main():
    print(
        "minutes | relays | paired | median s | 90% s | left alone | twice | calls | most a minute"
    )
    for minutes in 0.5, 10, 60:
        for name, weather in WEATHERS.items():
            outcome = gather(PEOPLE, minutes, weather=weather)
            waits, people = outcome.waits, outcome.people
            alone = sum(players == 1 for players in outcome.tables.values())
            twice = sum(len(each.begun_at) > 1 or each.most_at_once > 1 for each in people)
            calls = [len(each.words) for each in people]
            print(
                f"{minutes} | {name} | {len(waits)} | {median(waits):.1f}",
                f"{waits[len(waits) * 9 // 10]:.0f} | {alone} | {twice}",
                f"{mean(calls):.1f}, at most {max(calls)} | {outcome.most_in_a_minute}",
                sep=" | ",
                flush=True,
            )


if __name__ == "__main__":
    main()
