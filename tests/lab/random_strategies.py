"""Random strategies from the grammar, each with a random table and plan, for Hypothesis."""

from hypothesis import strategies as st

from craps_web import House
from craps_web.engine.house import CHOICES
from craps_web.lab.session import Plan

ON_NUMBERS = ["6", "5, 9", "buy 4", "lay 10", "hard 8", "big 6"]
OTHERS = ["pass", "don't pass", "field", "horn", "hop 1-3", "c and e", "small", "fire"]
NUMBERS = [
    "hits",
    "rolls",
    "points",
    "n",
    "m",
    "bets on pass, come",
    "bets on 6",
    "covered of 6, 8",
]
EVENTS = ["pass wins", "pass loses", "come wins", "6, 5 wins", "field loses", "2, 3, 12 rolls"]
EVENTS += ["any roll", "point is made", "seven-out", "point is set", "each come loses"]
EVENTS += ["each 5, 6, 9 loses", "hard 6, 8 rolls", "2, 1-6 rolls"]
TESTS = ["point is on", "point is off", "point is 6, 8", "point is not 6", "last roll is 2, 3, 7"]
TESTS += ["profit under $10", "profit at least -2 units", "profit over $0"]
TESTS += ["shooter profit under $7", "shooter profit at least -0.5 units"]
DOWN = ["6", "inside", "don't pass", "don't come", "don't come 6, 8", "odds on pass, come", "field"]
PRESSES = ["press 1 unit", "half press", "full press", "power press"]
STEPS = [*PRESSES, *PRESSES, "collect", "same bet", "go to 1 unit", "go to 3 units", "down"]


def _random_tests(rand, numbers, extra_tests=()):
    """Return a list that holds one random condition, or sometimes none."""
    choices = [*TESTS, *extra_tests]
    for number in rand.sample(numbers, 3):
        bound = rand.choice([1, 2, 3, "n"])
        choices.append(f"{number} {rand.choice(['under', 'at least'])} {bound}")
    first, *rest = rand.sample(choices, rand.choice([1, 1, 2, 3]))
    tests = first + "".join(f" {rand.choice(['and', 'or'])} {test}" for test in rest)
    return [tests] if rand.random() < 0.7 else []


def _random_bet(rand):
    kind = rand.choice(["number", "number", "other", "other", "come", "odds", "group"])
    amounts, numbers, tests, working = ["$5", "$12", "1 unit", "0.5 units"], NUMBERS, (), False
    if kind == "odds":
        amounts, where = ["max", "2x", "$7"], rand.choice(["pass", "don't pass", "come"])
        working, tests = where == "come", ("it is 6, 8", "it is not 4, 10")
    elif kind == "come":
        where = rand.choice(["come", "don't come"])
    else:
        numbers = [*NUMBERS, "own wins", "own losses", "own wins", "own losses"]
        where = rand.choice(OTHERS if kind == "other" else ON_NUMBERS)
        if kind != "other":
            tests, working = ("it is not the point", "it is not covered"), where != "big 6"
    if kind == "group":
        amounts = ["$22", "$44", "1 unit"]
    listed = [rand.choice(amounts), *rand.choices([*amounts, "nothing"], k=rand.randint(0, 2))]
    is_list = len(listed) > 1
    conditions = _random_tests(rand, numbers, tests)
    if kind == "come":
        conditions.append(f"bets on {where} under 2")
    if is_list and rand.random() < 0.4:
        listed.append("again")
    words = [
        "bet " + ", ".join(listed),
        "odds" if kind == "odds" else "",
        "times n" if rand.random() < 0.15 else "",
        "inside" if kind == "group" else f"on {where}",
        rand.choice(["working", "off"]) if working and rand.random() < 0.3 else "",
        f"by {rand.choice(numbers)}" if is_list else "",
        f"while {' and '.join(conditions)}" if conditions else "",
    ]
    lines = [" ".join(words)]
    if kind == "odds":
        lines.append(f"bet $5 on {where} while points under 2")
    elif kind != "come" and rand.random() < 0.4:
        how = rand.choice(["fully", "by 0.5 units", "by 1 unit"])
        lines.append(f"press {'inside' if kind == 'group' else where} {how} up to 3 units")
    if rand.random() < 0.4:
        down = rand.choice([where if "don't" in where else rand.choice(DOWN), rand.choice(DOWN)])
        lines.append(" while ".join([f"take down {down}", *_random_tests(rand, NUMBERS)]))
    return "\n".join(lines)


def _random_steps(rand):
    """Return a sentence with steps, under `bet` lines that may treat its numbers differently."""
    spots = rand.choice([["4"], ["8", "9"], ["buy 10"], ["4", "buy 4"], ["8", "4", "buy 10"]])
    lines = []
    for spot in spots:
        line = f"bet {rand.choice(['$7', '2 units'])} on {spot} {rand.choice(['', '', 'working'])}"
        conditions = _random_tests(rand, NUMBERS) if rand.random() < 0.3 else []
        lines.append(" while ".join([line, *conditions]))
    first = ", ".join(rand.choices(STEPS, k=rand.randint(1, 3)))
    # Presses without end would be over the tests' budget of states.
    repeated = ", ".join(rand.sample([rand.choice(STEPS), "go to 2 units"], 2))
    steps = rand.choice([first, f"{first}, then repeat {repeated}", f"repeat {repeated}"])
    lines.append(f"on {rand.choice(['each', 'any'])} hit of {', '.join(spots)}: {steps}")
    return "\n".join(lines)


def _random_when(rand):
    changes = (
        f"{rand.choice('nm')} goes {rand.choice(['up by', 'up by', 'down by', 'to'])} "
        f"{rand.choice([0, 1, 1, 2, 'm', 'result'])}"
        for _ in range(rand.randint(1, 2))
    )
    conditions = [rand.choice(EVENTS), *_random_tests(rand, NUMBERS)]
    return f"when {' and '.join(conditions)}: {'; '.join(changes)}"


@st.composite
def runs_of_strategies(draw):
    rand = draw(st.randoms(use_true_random=True))
    lines = ["n runs from 0 to 2 starting at 1", "m runs from -1 to 1"]
    bet_count = rand.randint(1, 3)
    if rand.random() < 0.35:
        lines.append(_random_steps(rand))
        bet_count -= 1
    lines += [_random_bet(rand) for _ in range(bet_count)]
    lines += [_random_when(rand) for _ in range(rand.randint(0, 3))]
    rules = {rule: rand.choice(choices) for rule, choices in CHOICES.items()}
    house = House(**rules | {"crapless": rand.random() < 0.1}, minimum=rand.choice([100, 500]))
    goal, limit = rand.choice([None, 8_000]), rand.choice([None, 15_000])
    bankroll, unit = rand.choice([8_000, 40_000]), rand.choice([None, 700])
    seed, days = rand.randrange(99), rand.choice([1, 1, 2])
    return "\n".join(lines), Plan(house, bankroll, 40 // days, 8, goal, limit, seed, unit, days)
