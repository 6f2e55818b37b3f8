"""Rewrite a line of text, and remember which typed words each part of the result came from.

This lets a message quote "First" or "after", when the parser saw "1" or "while".
"""

import re
from collections.abc import Callable, Sequence
from itertools import groupby
from typing import NamedTuple

#: The start and the end of a slice of the typed line.
Span = tuple[int, int]

#: A word, or any other sign.
_PIECE = re.compile(r"[\w']+|\S")


class RewrittenLine(NamedTuple):
    #: The line as the player typed it.
    typed: str
    #: The line after the rewrites so far.
    text: str
    #: For each character of `text`, the part of `typed` that it stands for.
    origins: Sequence[Span]

    @classmethod
    def in_lower_case(cls, typed: str) -> "RewrittenLine":
        # In lower case, a few letters become two characters.
        origins = [(index, index + 1) for index, char in enumerate(typed) for _ in char.lower()]
        return cls(typed, typed.lower(), origins)

    def replace(
        self, pattern: re.Pattern[str], replacement: Callable[[re.Match[str]], str]
    ) -> "RewrittenLine":
        """Replace each match of the pattern, as re.sub does."""
        parts = []
        origins: list[Span] = []
        end = 0
        for match in pattern.finditer(self.text):
            new_text = replacement(match)
            parts += [self.text[end : match.start()], new_text]
            origins += self.origins[end : match.start()]
            origins += self._origins_of_replacement(match, new_text)
            end = match.end()
        if not parts:
            return self
        text = "".join(parts) + self.text[end:]
        return RewrittenLine(self.typed, text, [*origins, *self.origins[end:]])

    def origin(self, start: int, end: int) -> Span:
        """Return the part of the typed line that `text[start:end]` stands for."""
        return covering(self.origins[start:end])

    def _origins_of_replacement(self, match: re.Match[str], new_text: str) -> list[Span]:
        """Return an origin for each character of the text that replaces a match.

        A word that is kept has its old origin, even if it moves. Each run of new words stands for
        a run of dropped words, in order. If nothing was dropped, it stands for the word after it.
        """
        if _PIECE.fullmatch(match[0]) or match[0].isspace():
            return [self.origin(*match.span())] * len(new_text)
        old_pieces = list(_PIECE.finditer(self.text, match.start(), match.end()))
        new_pieces = list(_PIECE.finditer(new_text))
        unused: dict[str, list[Span]] = {}
        for piece in reversed(old_pieces):
            unused.setdefault(piece[0], []).append(piece.span())
        kept = [unused[piece[0]].pop() if unused.get(piece[0]) else None for piece in new_pieces]
        dropped = {span for spans in unused.values() for span in spans}
        dropped_runs = [
            covering([piece.span() for piece in run])
            for is_dropped, run in groupby(old_pieces, lambda piece: piece.span() in dropped)
            if is_dropped
        ]
        following = _PIECE.search(self.text, match.end())
        source = following.span() if following else (len(self.text) - 1, len(self.text))

        origins = [self.origin(*source)] * len(new_text)
        for index, piece in enumerate(new_pieces):
            starts_new_run = not kept[index] and (index == 0 or kept[index - 1])
            if starts_new_run and dropped_runs:
                source = dropped_runs.pop(0)
            origin = self.origin(*(kept[index] or source))
            origins[piece.start() : piece.end()] = [origin] * len(piece[0])
        return origins


def covering(spans: Sequence[Span]) -> Span:
    """Return the shortest span that includes all of these spans."""
    return min(start for start, _ in spans), max(end for _, end in spans)
