"""The strategies in the lab's form: the checked presets, and the text in each text box."""

from dataclasses import dataclass
from io import BytesIO
from pathlib import PurePath

from werkzeug.datastructures import FileStorage, MultiDict

from ...engine.house import House
from ...errors import excerpt
from ...strategy import files
from ...strategy.model import MAX_NAME, MAX_STRATEGIES, UNNAMED, Strategy, StrategyError
from ...strategy.presets import preset
from ..hosting import jobs


@dataclass
class StrategyEditor:
    #: The slugs of the checked presets.
    presets: list[str]
    #: The text of each box, as typed. A blank box is not a strategy.
    texts: list[str]
    #: The index of the box that the last action was about, which gets the focus.
    current_box: int | None = None

    @classmethod
    def read(cls, submitted: MultiDict[str, str]) -> "StrategyEditor":
        """Read a submitted form or a link's query. The caller adds a link's own strategies."""
        # One text too many is kept, so that the run is refused instead of silently losing it.
        texts = submitted.getlist("text")[: MAX_STRATEGIES + 1]
        return cls(list(dict.fromkeys(submitted.getlist("preset"))), texts or [""])

    def add(self, text: str) -> None:
        """Put the text in the first blank box, or else a new one. Empty text gets a new box."""
        if text:
            text = jobs.run(files.for_editing, text)
        blank_boxes = [box for box, other in enumerate(self.texts) if not other.strip()]
        if text and blank_boxes:
            self.current_box = blank_boxes[0]
            self.texts[self.current_box] = text
        elif len(self.texts) < MAX_STRATEGIES:
            self.current_box = len(self.texts)
            self.texts.append(text)
        else:
            raise StrategyError(f"The form holds {MAX_STRATEGIES} strategies. Remove one first.")

    def load(self, upload: FileStorage) -> None:
        """Add the strategy in an uploaded file, named after the file if it has no name."""
        name = excerpt(PurePath(upload.filename or "").stem, MAX_NAME - 1) or UNNAMED
        text = jobs.run(files.read_sentences, BytesIO(upload.read()), name)
        if not text.strip():
            raise StrategyError(f"The file {name} is empty.")
        self.add(files.with_headings(text, name=name))

    def strategy(self, box: int, house: House | None = None, unit: int | None = None) -> Strategy:
        """Parse the text of one box. Raises StrategyError if it has a mistake."""
        # Default names skip blank boxes, so that they stay the same in a link, which omits those.
        earlier = sum(bool(text.strip()) for text in self.texts[:box])
        name = f"{UNNAMED} {earlier + 1}" if earlier else UNNAMED
        return files.from_text(self.texts[box], name, house, unit)

    def typed_strategies(self) -> list[Strategy]:
        return [self.strategy(box) for box, text in enumerate(self.texts) if text.strip()]

    def strategies(self) -> list[Strategy]:
        return [*(preset(slug).strategy for slug in self.presets), *self.typed_strategies()]

    def select_box(self, target: str) -> int:
        """Make current the box whose index is `target`, and return the index."""
        if target not in map(str, range(len(self.texts))):
            raise StrategyError("That strategy is no longer in the form.")
        self.current_box = int(target)
        return self.current_box

    def edit(self, verb: str, target: str) -> None:
        """Apply an action such as "copy iron-cross" or "remove 0", split into verb and target.

        An unknown verb changes nothing, and the form is simply shown again.
        """
        if verb == "new":
            self.add("")
        elif verb == "untick":
            self.presets = []
        elif verb == "copy":
            copied = preset(target)
            self.add(files.with_headings(copied.text + "\n", name=copied.title))
            self.presets = [slug for slug in self.presets if slug != target]
        elif verb == "remove":
            del self.texts[self.select_box(target)]
            self.texts = self.texts or [""]
            self.current_box = 0
        elif verb == "preview":
            self.select_box(target)

    def query(self) -> dict[str, list[str]]:
        """Return the query arguments that put these strategies in a link."""
        links = [files.to_link(strategy.text) for strategy in self.typed_strategies()]
        return {"preset": self.presets, "strategy": links}
