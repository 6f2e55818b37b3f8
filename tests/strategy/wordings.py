"""Draw the meaning of a sentence at random, and write it both plainly and as a player might.

The plain wording names every bet and amount in full, so it relies on no rule of spelling.
"""

from random import Random

#: Makes every bet that a drawn sentence can press, and defines the counter that it can change.
START = "n runs from 0 to 3\nbet $30 on 4, 5, 6, 8, 9, 10\n"

WORDS = {1: "one", 2: "two", 3: "three", 4: "four", 5: "five", 6: "six", 8: "eight", 9: "nine"}
WORDS |= {10: "ten", 12: "twelve", 25: "twenty-five", 30: "thirty", 110: "a hundred and ten"}
WORDS |= {300: "three hundred", 1500: "fifteen hundred", 2000: "two thousand"}
POINTS = (4, 5, 6, 8, 9, 10)
NUMBERED = {"place": POINTS, "buy": POINTS, "lay": POINTS, "hard": (4, 6, 8, 10), "big": (6, 8)}
OTHER_SPOTS = {
    "field": ["field", "the field"],
    "pass": ["pass", "the pass line"],
    "don't come": ["don't come", "dont come", "the don’t come"],
    "any seven": ["any seven", "any 7"],
    "c and e": ["c and e", "C&E"],
    "horn": ["horn", "the horn"],
    "hop 1-3": ["hop 1-3", "hop 3-1"],
}
PROGRESSIONS = [
    (5, 10, 20, 40, 80, 160, 320, 640, 1280),
    (1, 2, 5, 100, 150),
    (25, 50, 100, 200, 400, 800),
    (100, 250, 500, 1000, 1500, 2500, 5000, 12500),
]


def number(rand: Random, value: int) -> str:
    return rand.choice([str(value), str(value), WORDS.get(value, f"{value:,}")])


def money(rand: Random, value: int) -> str:
    spelled = number(rand, value)
    return rand.choice([f"${value}", f"${value:,}", f"{spelled} dollars", f"{spelled} bucks"])


def listed(rand: Random, items: list[str]) -> str:
    comma = rand.choice([", ", ",", " , "])
    last = rand.choice([comma, " and ", ", and ", " & "])
    return last.join(filter(None, [comma.join(items[:-1]), items[-1]]))


def spots(rand: Random, kinds: list[str]) -> tuple[str, str]:
    plain, typed = [], []
    # The kind that a player would expect a number alone to have.
    implied = "place"
    for kind in rand.choices(kinds, k=rand.randint(1, 3)):
        if kind in OTHER_SPOTS:
            plain.append(kind)
            typed.append(rand.choice(OTHER_SPOTS[kind]))
            implied = "place"
            continue
        for value in rand.sample(NUMBERED[kind], rand.randint(1, 2)):
            plain.append(f"{kind} {value}")
            named = "" if kind == implied and rand.random() < 0.8 else f"{kind} "
            typed.append(rand.choice(["", "the "]) + named + number(rand, value))
            implied = kind
    return ", ".join(plain), listed(rand, typed)


def amount_list(rand: Random) -> tuple[str, str]:
    progression = rand.choice(PROGRESSIONS)
    start = rand.randrange(len(progression) - 1)
    values = progression[start : start + rand.randint(2, 6)]
    comma = rand.choice([",", ", "])
    # Without spaces, nobody could read thousands' commas unless a zero or a sign gave them away.
    bare = comma.join(
        f"{value:,}" if (comma == ", " or value % 1000 == 0) else str(value) for value in values
    )
    if rand.random() < 0.5:
        return ", ".join(f"{value} units" for value in values), f"{bare} units"
    signed = comma.join(f"${value:{rand.choice(['', ','])}}" for value in values)
    return ", ".join(f"${value}" for value in values), rand.choice([signed, f"${bare}"])


def condition(rand: Random) -> tuple[str, list[str]]:
    count = rand.randint(2, 3)
    hits = rand.choice([f"{number(rand, count)} hits", f"the {['second', 'third'][count - 2]} hit"])
    profit = money(rand, 110)
    return rand.choice(
        [
            (f"hits under {count}", [f" until {hits}", f", then take them down after {hits}"]),
            (f"hits under {count}", [f" if hits < {count}", f" unless hits is at least {count}"]),
            (f"hits at least {count}", [f" after {hits}", f" while hits >= {count}"]),
            (f"hits at least {count} and hits under 5", [f" after {hits} until five hits"]),
            (f"points at least {count}", [f" after {number(rand, count)} points made"]),
            ("point is off", [" on the come-out", " only when the point is off"]),
            ("point is not 4, 10", [" unless the point is four or ten", " while point isn't 4,10"]),
            ("last roll is 6, 8", [" if the last roll was a 6 or 8"]),
            ("profit at most $110", [f" unless my profit is more than {profit}"]),
            ("profit under $110", [f" as long as profit is below {profit}"]),
            ("bets on hard 6, field, place 8 under 2", [" while bets on hard 6, field, 8 < 2"]),
        ]
    )


def bet(rand: Random) -> tuple[str, str]:
    plain_spots, typed_spots = spots(rand, [*NUMBERED, "place", "place", *OTHER_SPOTS])
    if rand.random() < 0.5:
        plain_amounts, typed_amounts = amount_list(rand)
        by = rand.choice([" by hits", " by points" if "come" in plain_spots else " by own losses"])
        plain = f"bet {plain_amounts} on {plain_spots}{by}"
        typed = f"bet {typed_amounts} on {typed_spots}{by}"
    else:
        value = rand.choice([5, 12, 25, 110, 1500, 2000, 12500])
        stake = money(rand, value) + rand.choice(["", " each"])
        plain = f"bet ${value} on {plain_spots}"
        verb = rand.choice(["bet ", "put ", ""])
        typed = rand.choice([f"{verb}{stake} on {typed_spots}", f"bet {typed_spots} for {stake}"])
    if rand.random() < 0.5:
        return plain, typed
    plain_condition, typed_conditions = condition(rand)
    return f"{plain} while {plain_condition}", typed + rand.choice(typed_conditions)


def take_down(rand: Random) -> tuple[str, str]:
    plain, typed = spots(rand, [*NUMBERED, "place", "field", "horn"])
    wording = rand.choice(["take down {}", "take {} down", "pull {} down", "remove {}"])
    return f"take down {plain} while hits at least 2", wording.format(typed) + " after two hits"


def press(rand: Random) -> tuple[str, str]:
    plain, typed = spots(rand, ["place"])
    by = rand.choice([" by ", " "]) + money(rand, 30)
    each_hit = rand.choice(["", " after each hit", ", every time it wins"])
    return rand.choice(
        [
            (f"press {plain} by $30", f"press {typed}{by}{each_hit}"),
            (f"press {plain} fully up to $1500", f"full press {typed} up to {money(rand, 1500)}"),
        ]
    )


def steps(rand: Random) -> tuple[str, str]:
    plain, typed = spots(rand, ["place"])
    choices = [
        *((step, step) for step in ("collect", "half press", "full press", "power press")),
        ("collect", "the same bet"),
        ("press $30", f"press {money(rand, 30)}"),
        ("press 1 unit", rand.choice(["press a unit", "press one unit"])),
        ("press 0.5 units", "press half a unit"),
        ("go to $1500", f"go to {money(rand, 1500)}"),
    ]
    plain_steps, typed_steps = zip(*rand.choices(choices, k=3), strict=True)
    sentence = f"on {rand.choice(['each', 'any'])} hit of " + "{}: {}, {}, then repeat {}"
    tight = sentence.replace(", ", rand.choice([",", ", "]))
    return sentence.format(plain, *plain_steps), tight.format(typed, *typed_steps)


def when(rand: Random) -> tuple[str, str]:
    plain, typed = spots(rand, [*NUMBERED, "place", "field", "horn"])
    opening = rand.choice(["when", "if"])
    return f"when {plain} wins: n goes up by 1", f"{opening} {typed} wins: n goes up by one"


def sentence(rand: Random) -> tuple[str, str]:
    """Return the plain wording of a random sentence, and a player's wording of it."""
    plain, typed = rand.choice([bet, bet, bet, take_down, press, steps, when])(rand)
    typed = rand.choice([str, str.capitalize, str.upper])(typed)
    return plain, typed + rand.choice(["", "", ".", "  # my note"])
