"""What strangers are called. A name follows from a key, so nobody can write one."""

# Each is much the same word in all our languages, and none is a computer's name.
_ANIMALS = (
    *("Alpaca", "Cobra", "Condor", "Dingo", "Gecko", "Ibis", "Iguana", "Impala"),
    *("Jaguar", "Kiwi", "Koala", "Okapi", "Orca", "Panda", "Puma", "Tapir"),
)
_NUMBERS = range(20, 60)


def made_up_name(key: bytes) -> str:
    return f"{_ANIMALS[key[0] % len(_ANIMALS)]}{_NUMBERS[key[1] % len(_NUMBERS)]}"
