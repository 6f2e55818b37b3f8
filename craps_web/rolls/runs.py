"""What a run's tokens mean, given the text's style and the rolls before them."""

import re
from collections.abc import Iterator, Sequence

from ..engine.line import decide
from . import codes, words
from .errors import Answers
from .grammar import DASHES, is_dice
from .marks import IS_ROLL, IS_SEVEN, IS_TWO, Mark, answered, dice, doubt, fault, left_out, roll
from .style import Style
from .tokens import BARE, HINTED, Kind, Token

NO_PARTNER = "is a die without its partner."
SPREADSHEET_DATE = (
    "is what a spreadsheet makes of a pair such as 2-4. Format the cells as text and type it again."
)
REPEATS = "the roll before, said again"
_NEW_OR_REPEAT = "may be a new roll, or repeat the one before."
_NICKNAMES = {"y": codes.of_total(11), "s": codes.of_dice(1, 1), "b": codes.of_dice(6, 6)}
_NICKNAMES |= {"aces": codes.of_dice(1, 1), "a": codes.of_dice(1, 2)}
_SEVEN = codes.of_total(7)
#: Rolls that are kept to look back on. Hands are far shorter.
_RECENT = 400
_EDGE, _TOTAL = r"""[\s,;"'\[\](){}]*+""", r"(?:1[0-2]|[2-9])(?!\d)"
_EVEN_PAIRS = re.compile(
    rf"""{_EDGE}[1-6](,\s*+|[-+ ])[1-6]([\s,;|"'\[\]()]++)[1-6]\1[1-6](?:\2[1-6]\1[1-6])*+{_EDGE}"""
)
_EVEN_TOTALS = re.compile(rf"{_EDGE}{_TOTAL}(,\s*+|[-;\t ]){_TOTAL}(?:\1{_TOTAL})++{_EDGE}")


class RunReader:
    def __init__(self, style: Style, answers: Answers, recent: bytes = b"") -> None:
        self.style, self._answers, self.recent = style, answers, recent
        #: A "Die 1: 4" that waits for its partner.
        self.first_die: Token | None = None
        #: Set when a token's meaning depended on the rolls before it.
        self.looked_back = False

    def take(self, mark: Mark) -> Mark:
        mark = answered(mark, self._answers)
        self.follow(mark.rolls)
        return mark

    def follow(self, rolls: bytes) -> None:
        self.recent = (self.recent + rolls)[-_RECENT:]

    def read(self, run: Sequence[Token]) -> list[Mark]:
        return [self.take(mark) for mark in self._marks(run)]

    def trial(self, run: Sequence[Token]) -> list[Mark]:
        """The marks that the run would get. Nothing is taken."""
        self.looked_back = True
        return RunReader(self.style, {}, self.recent).read(run)

    def is_first(self) -> bool:
        """Once it is not, it never is again, so that answer may be remembered."""
        self.looked_back |= not self.recent
        return not self.recent

    def last_total(self) -> int | None:
        self.looked_back = True
        return codes.TOTAL[self.recent[-1]] if self.recent else None

    def _point(self, rolls: bytes) -> int | None:
        self.looked_back = True
        totals = [codes.TOTAL[code] for code in rolls[-100:]]
        point = None
        for total in totals:
            point = decide(point, total)[1]
        return point

    def _marks(self, run: Sequence[Token]) -> Iterator[Mark]:
        style, numbers = self.style, [number for token in run for number in token.numbers]
        is_bare = all(token.kind in BARE for token in run)
        if style.total_at is not None and is_bare and len(numbers) in (3, len(run) // 3 * 3):
            step = min(3, len(run))
            for at in range(0, len(run), step):
                three = numbers[at : at + 3]
                total = three.pop(style.total_at)
                yield dice(run[at]._replace(end=run[at + step - 1].end), three[0], three[1], total)
            return
        partners = _partners(run) if style.in_pairs else set()
        numbering = 0
        for at, token in enumerate(run):
            if at in partners:
                yield dice(
                    token._replace(end=run[at + 1].end), *token.numbers, *run[at + 1].numbers
                )
            elif at - 1 in partners:
                continue
            elif token.kind is Kind.PAIR:
                yield from self._pair(token, at, len(run))
            elif token.kind is Kind.NUMBER:
                yield self._tally(token, run) if at == len(run) - 1 else self._number(token, at)
            elif token.kind is Kind.NUMBERING:
                # In "6. 8. 5. 6." there is nothing between them to number.
                is_listed = at and run[at - 1].kind is token.kind
                yield self._numbering(token, None if is_listed else numbering, at)
                numbering = token.numbers[0]
            else:
                yield self._spelled_out(token, at)

    def _pair(self, token: Token, at: int, length: int) -> Iterator[Mark]:
        style, joint, (first, second) = self.style, token.joint, token.numbers
        one = codes.of_dice(first, second)
        two = codes.of_total(first) + codes.of_total(second)
        two = two if len(two) == 2 else b""
        opens_text = length == 1 and self.is_first()
        is_usual = joint in (style.joints if style.in_pairs else style.partings)
        if joint == "/" and not is_usual and not (style.in_pairs and at):
            if not one and max(first, second) <= 31 and (opens_text or not two):
                yield left_out(token, "a date")
            else:
                yield doubt(token, "may be a date.", "#/#", one or two)
        elif style.in_pairs and style.run_together and min(first, second) > 10:
            yield from (self._number(half, at) for half in _halves(token))
        elif style.in_pairs:
            yield dice(token, first, second)
        elif not one and two and not is_usual and (joint == "-" or "and" in joint):
            yield doubt(token, "may be two rolls, or a note.", f"# {joint.strip()} #", two)
        elif not one or (is_usual and joint not in DASHES and (length == 1 or not token.held_by)):
            yield from (self._number(half, at) for half in _halves(token))
        elif opens_text and style.hands:
            yield doubt(token, "may be a date.", "#-#", one)
        elif (
            not two or token.held_by == "(" or (not is_usual and (joint in DASHES or token.held_by))
        ):
            yield roll(token, one)
        else:
            asked = doubt(token, "may be one roll of two dice, or two totals.", "two faces", one)
            yield asked._replace(options=((IS_ROLL, one), (IS_TWO, two)))

    def _number(self, token: Token, at: int) -> Mark:
        (number,) = token.numbers
        total = codes.of_total(number)
        if not self.style.in_pairs:
            if total and token.held_by == "(" and token.gap.strip(" ,") == "(":
                return doubt(token, "stands in brackets, so it may be a note.", "(#)", total)
            hint = " Is a comma or a space missing?" if number > 12 else ""
            return roll(token, total) if total else fault(token, f"is no total from 2 to 12.{hint}")
        if self.style.run_together and 10 < number < 100:
            return dice(token, *divmod(number, 10))
        if number <= 6 and not (total and self.style.has_totals):
            return fault(token, NO_PARTNER)
        if total:
            return doubt(token, "is a total among pairs of dice.", "bare totals", total)
        return fault(token, "is not a pair of dice.")

    def _tally(self, token: Token, run: Sequence[Token]) -> Mark:
        """A hand may end with its length, as in "6 8 7 (3)"."""
        is_set_off = token.gap in (" (", " [", " - ", " = ") and len(run) > 1
        if not is_set_off or token.gap == run[-2].gap or self.last_total() != 7:
            return self._number(token, len(run) - 1)
        length = sum(
            1 + (t.kind is Kind.PAIR and not self.style.in_pairs and t.joint not in DASHES)
            for t in run[:-1]
        )
        if token.numbers[0] == length:
            return left_out(token, "the hand's length")
        rolls = codes.of_total(token.numbers[0])
        return doubt(token, "follows the 7, so it may be a count.", "7 (#)", rolls)

    def _numbering(self, token: Token, before: int | None, at: int) -> Mark:
        (number,) = token.numbers
        total = b"" if self.style.in_pairs else codes.of_total(number)
        if not total or number - 1 == before:
            return left_out(token, "a line's number")
        if at and number == 7 and token.text.endswith("."):
            return roll(token, total)
        return doubt(token, "may be a roll or the line's number.", "#.", total)

    def _spelled_out(self, token: Token, at: int) -> Mark:
        numbers, said = token.numbers, token.text.lower()
        total = codes.of_total(numbers[-1]) if numbers else b""
        match token.kind:
            case Kind.DICE_THEN_TOTAL:
                return dice(token, *numbers)
            case Kind.TOTAL_THEN_DICE:
                return dice(token, numbers[1], numbers[2], numbers[0])
            case Kind.SYMBOLS:
                return dice(token, *numbers) if len(numbers) == 2 else fault(token, NO_PARTNER)
            case Kind.FIRST_DIE | Kind.SECOND_DIE:
                return self._die(token)
            case Kind.TOTAL:
                return self._total(token, total, at)
            case Kind.POINT:
                if numbers[0] in (self.last_total(), self._point(self.recent)):
                    return left_out(token, "the point")
                return doubt(token, "names a point that no roll has set.", "point #", total)
            case Kind.SEVEN_OUT | Kind.OUT:
                return self._seven_out(token)
            case Kind.CRAPS:
                last = self.last_total()
                if last and decide(None, last)[0].lost:
                    return left_out(token, REPEATS)
                return doubt(token, "may stand for a roll that was not written.", "craps")
            case Kind.HARD:
                hard = codes.of_dice(numbers[0] // 2, numbers[0] // 2)
                may_echo = at and self.style.in_pairs and self.recent[-1:] == hard
                return (
                    self._echo(token, hard, token.held_by == "(") if may_echo else roll(token, hard)
                )
            case Kind.EASY:
                return roll(token, total)
            case Kind.NICKNAME:
                named = _NICKNAMES.get(said) or _NICKNAMES[said[0]]
                if self.last_total() != codes.TOTAL[named[0]]:
                    return roll(token, named)
                return self._echo(token, named, bool(at) and "," not in token.gap)
            case Kind.SPELLED:
                spelled = codes.of_total(words.SPELLED.get(said, 0))
                if at and token.gap in (" ", " (") and self.last_total() == words.SPELLED.get(said):
                    return left_out(token, REPEATS)
                return doubt(token, "is a number in words.", "numbers in words", spelled)
            case Kind.MANGLED:
                return fault(token, SPREADSHEET_DATE)
        if numbers:
            what = "has a decimal point, which no roll has." if "." in said else "is not a roll."
            return fault(token, what)
        asked = doubt(token, "stands where a roll may be missing.", "signs")
        if said.startswith("x") and self._point(self.recent):
            return asked._replace(topic="x", options=((IS_SEVEN, _SEVEN), *asked.options))
        return asked

    def _die(self, token: Token) -> Mark:
        self.looked_back = True
        first, self.first_die = self.first_die, token if token.kind is Kind.FIRST_DIE else None
        if first and token.kind is Kind.SECOND_DIE:
            return dice(token, first.numbers[-1], token.numbers[-1])
        if not first and token.kind is Kind.FIRST_DIE:
            return roll(token, b"")
        return fault(token, "follows a die without its partner." if first else NO_PARTNER)

    def _total(self, token: Token, total: bytes, at: int) -> Mark:
        last = self.last_total()
        if last and codes.has_faces(self.recent[-1]):
            if token.numbers[0] == last:
                return left_out(token, "the total of its dice")
            if at:
                return fault(token, f"disagrees with its dice, which make {last}.")
        if self.style.totalled:
            return roll(token, total) if total else fault(token, "is no total from 2 to 12.")
        if not total:
            return left_out(token, "a count")
        return doubt(token, "may be a roll, or a count.", "total #", total)

    def _seven_out(self, token: Token) -> Mark:
        if self.last_total() == 7:
            ended_hand = token.kind is Kind.OUT or self._point(self.recent[:-1]) is not None
            return self._echo(token, _SEVEN, ended_hand)
        if token.kind is Kind.OUT:
            asked = doubt(token, "may stand for a 7 that was not written.", "out", _SEVEN)
            return asked._replace(options=((IS_SEVEN, _SEVEN), asked.options[1]))
        return roll(token, _SEVEN)

    def _echo(self, token: Token, rolls: bytes, is_sure: bool) -> Mark:
        if is_sure:
            return left_out(token, REPEATS)
        return doubt(token, _NEW_OR_REPEAT, "repeated calls", rolls)


def could_be_rolls(tokens: Sequence[Token], style: Style) -> list[Token]:
    """Among words, the tokens that are not "a number that no roll could be"."""
    faces = [t for t in tokens if t.kind is Kind.NUMBER and 1 <= t.numbers[0] <= 6]

    def could_be(token: Token) -> bool:
        if token.kind not in (Kind.NUMBER, Kind.PAIR, Kind.NUMBERING):
            return token.kind not in (Kind.WORD, Kind.STAKE, Kind.SCRAWL, Kind.SPELLED, *HINTED)
        if not style.in_pairs:
            return is_dice(token) or any(map(codes.of_total, token.numbers))
        if style.run_together and codes.of_dice(*divmod(token.numbers[0], 10)):
            return True
        is_a_total = style.has_totals and any(map(codes.of_total, token.numbers))
        is_a_die = len(faces) > 3 and token.kind is Kind.NUMBER
        return is_dice(token) or token.joint in style.joints or is_a_total or is_a_die

    return list(filter(could_be, tokens))


def evenly_spaced(text: str, style: Style) -> bytes | None:
    """The rolls of a text that holds nothing else, all spaced alike. It needs no parsing."""
    is_plain = not style.is_transcript and style.total_at is None
    if not (is_plain and (_EVEN_PAIRS if style.in_pairs else _EVEN_TOTALS).fullmatch(text)):
        return None
    numbers = re.findall(r"\d++", text)
    if not style.in_pairs:
        return bytes(map(codes.OF_TOTAL.__getitem__, map(int, numbers)))
    return bytes(map(codes.OF_FACES.__getitem__, zip(numbers[::2], numbers[1::2], strict=True)))


def _halves(pair: Token) -> list[Token]:
    first, second = pair.text.split(pair.joint)
    return [
        Token(Kind.NUMBER, pair.start, pair.start + len(first), first, pair.numbers[:1]),
        Token(Kind.NUMBER, pair.end - len(second), pair.end, second, pair.numbers[1:]),
    ]


def _partners(run: Sequence[Token]) -> set[int]:
    """The first of each two dice in evenly spaced stretches, such as "2 4 1 1"."""
    stretches: list[list[int]] = []
    for at, token in enumerate(run):
        if token.kind is Kind.NUMBER and token.numbers[0] < 10:
            last = stretches[-1] if stretches else [-2]
            if last[-1] == at - 1 and (len(last) == 1 or run[at - 1].gap == token.gap):
                last.append(at)
            else:
                stretches.append([at])
    return {at for places in stretches if len(places) % 2 == 0 for at in places[::2]}
