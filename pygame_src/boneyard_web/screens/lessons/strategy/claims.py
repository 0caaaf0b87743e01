"""All that a lesson in strategy says about a position. The tests prove each where it is said.

{name} is the next seat to play. A claim rests only on what the learner's seat can know.
"""

from boneyard.core.phrases import counted, phrase

ON_YOUR_OWN = phrase("On your own now. One play is best: find it.")
WINS = phrase("That move wins, however the hidden bones lie.")
LOSES = phrase("Against best play it loses, however the hidden bones lie.")
MAY_LOSE = phrase(
    "Against best play it loses in {lost} of the {all} ways that the hidden bones can lie."
)

# Counting a suit
SUIT = phrase("Seven bones have a {number}. The table has {laid} of them, and you hold the rest.")
LEAVE_OWN_END = phrase("Leave an end that only you can play on.")
OWN_END = phrase("Only you can play on the {number}, so it will wait for you.")
NO_OWN_END = phrase("That leaves no end that is yours alone.")

# Reading a pass
PASSED = phrase("{Name} passed on {numbers}, and so has no such bone.")
LEAVE_THEIR_LACK = phrase("Leave only numbers that {name} lacks.")
MUST_PASS = phrase("{Name} has no {numbers}, and must pass again.")
MAY_PLAY = phrase("That leaves a {number}, and {name} may have one.")

# Helping a partner
PARTNER_PASSED = phrase("Your partner passed on {numbers}, and so has no such bone.")
LEAVE_PARTNER_A_CHANCE = phrase("Leave a number that your partner may have.")
PARTNER_MAY_PLAY = phrase("That leaves a {number}, which your partner may have.")
PARTNER_LACKS_ALL = phrase("That leaves only numbers that your partner lacks.")
BOTH_PASSED = phrase(
    "Both opponents passed on {number}, so your partner holds all that you cannot see of that suit."
)
LEAVE_PARTNERS_END = phrase("Leave a {number} open for your partner.")
PARTNER_WILL_PLAY = phrase("No opponent can cover the {number}, so your partner is sure to play.")
PARTNER_MAY_PASS = phrase("That leaves no {number}, and your partner may have to pass.")

# When to block
CAN_BLOCK = phrase("You can block: no bone is left to follow a {number} at both ends.")
LIGHTER = counted(
    "A block leaves you {count} pip, and {name} at least {least}.",
    "A block leaves you {count} pips, and {name} at least {least}.",
)
HEAVIER = counted(
    "A block leaves you {count} pip, and {name} at most {most}.",
    "A block leaves you {count} pips, and {name} at most {most}.",
)
BLOCK_IF_LIGHTER = phrase("The lighter of those two hands wins it, so block only if that is yours.")
BLOCKS = phrase("That blocks the round.")
GOES_ON = phrase("That keeps the round going.")

# Keeping the count
COUNT = phrase("The ends add up to {total}.")
MAKE_FIVES = phrase("Work out the count after each play, and make a multiple of five.")
SCORES = phrase("That makes the count {total}, and scores it.")
NO_SCORE = phrase("That makes the count {total}, which scores nothing.")
CANNOT_SCORE = phrase("No play of yours scores.")
LEAVE_NO_SCORE = phrase("Try the hidden bones on each count that you could leave: let none score.")
SAFE = phrase("No hidden bone scores in reply.")
THREAT = phrase("{Name} may hold {tile}, which scores {points} in reply.")

# These tell what comes of a move. The rest tell of the board, which changes as it is played out.
OF_THE_SEQUEL = frozenset(claim.code for claim in (WINS, LOSES, MAY_LOSE, SAFE, THREAT))
