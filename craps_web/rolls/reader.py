"""Text to rolls. Every number is a roll, plainly not one, or a question: see docs/scoring.md."""

from collections.abc import Iterable, Iterator
from itertools import chain

from .documents import MAX_DOCUMENT, JsonRoute, is_json, is_json_lines
from .errors import Answers, NoRolls, Problem, Unreadable, Unsettled
from .ledger import Ledger
from .lists import ListRoute
from .route import Route
from .style import Style
from .tables import find_table
from .text import Block, Pace, blocks, in_plain_type, joined, pieces
from .workbook import MAX_UNPACKED, SHEET_HEADING, one_sheet

_NO_ROLLS = "There are no rolls to score. Write pairs such as 2,4 1,1 or totals such as 6 2 7."


class Reader:
    """Iterate once for the rolls, as `codes`. Unreadable, when raised, voids those given so far.

    The first block that holds numbers settles the route and the style of the whole text.
    """

    def __init__(
        self, texts: Iterable[str], answers: Answers | None = None, pace: Pace = iter
    ) -> None:
        self._texts, self._answers = in_plain_type(texts), answers or {}
        self._pace = pace
        self.ledger, self.style = Ledger(), Style()

    def __iter__(self) -> Iterator[bytes]:
        route: Route | None = None
        for block in self._pace(self._blocks()):
            if route is None or (isinstance(route, ListRoute) and not route.has_numbers):
                route = self._route(block)
                self.style = route.style
            yield route.read(block, self.ledger)
        self.ledger.check()
        if route and (die := route.runs.first_die):
            why = f"The last die, “{die.text}”, has no partner."
            raise Unsettled(Problem(block.first_line + block.text.count("\n"), why))
        if not self.ledger.rolls:
            skipped = self.ledger.skipped
            example = f" Skipped as a note, for one: “{skipped[-1].text}”." if skipped else ""
            raise NoRolls(_NO_ROLLS + example)

    def up_to(self, most: int, advice: str) -> bytes:
        """All the rolls, or Unreadable as soon as there are more than `most`."""
        rolls = bytearray()
        for more in self:
            rolls += more
            if len(rolls) > most:
                raise Unreadable(
                    f"This list has more than {most:,} rolls, the limit here. {advice}"
                )
        return bytes(rolls)

    def _blocks(self) -> Iterable[Block]:
        start = next(self._texts, "")
        texts: Iterable[str] = chain([start], self._texts)
        if start.startswith(SHEET_HEADING):
            texts = pieces(one_sheet(joined(texts, 2 * MAX_UNPACKED, "A workbook"), self._answers))
        elif is_json(start) and not is_json_lines(start):
            return [Block(1, joined(texts, MAX_DOCUMENT, "A JSON document"))]
        return blocks(texts)

    def _route(self, block: Block) -> Route:
        if is_json(block.text):
            return JsonRoute(block, self._answers, self._pace)
        return find_table(block, self._answers) or ListRoute(block, self._answers)
