"""The strategies in the lab's form: presets that are ticked, and texts as they were typed."""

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
from .menus import MENUS, with_sentence


@dataclass
class StrategyEditor:
    presets: list[str]
    #: One for each box. A blank one is no strategy.
    texts: list[str]
    #: The box that the last press was about.
    current_box: int | None = None

    @classmethod
    def read(cls, submitted: MultiDict[str, str]) -> "StrategyEditor":
        """From a sent form or a link's query. A link's own strategies are added afterwards."""
        texts = submitted.getlist("text")[: MAX_STRATEGIES + 1]
        return cls(list(dict.fromkeys(submitted.getlist("preset"))), texts or [""])

    def add(self, text: str) -> None:
        """Into a blank box, if there is one."""
        blank = [box for box, other in enumerate(self.texts) if text and not other.strip()]
        if not blank and len(self.texts) >= MAX_STRATEGIES:
            raise StrategyError(f"The form holds {MAX_STRATEGIES} strategies. Remove one first.")
        self.current_box = blank[0] if blank else len(self.texts)
        self.texts[self.current_box : self.current_box + 1] = [text]

    def load(self, upload: FileStorage) -> None:
        name = excerpt(PurePath(upload.filename or "").stem, MAX_NAME - 1) or UNNAMED
        text = jobs.run(files.text_of, BytesIO(upload.read()), name)
        if not text.strip():
            raise StrategyError(f"The file {name} is empty.")
        self.add(files.with_headings(text, name=name))

    def strategy(self, box: int, house: House | None = None, unit: int | None = None) -> Strategy:
        # Blank boxes are not counted, as a link leaves them out.
        earlier = sum(bool(text.strip()) for text in self.texts[:box])
        name = f"{UNNAMED} {earlier + 1}" if earlier else UNNAMED
        return files.from_text(self.texts[box], name, house, unit)

    def typed_strategies(self) -> list[Strategy]:
        return [self.strategy(box) for box, text in enumerate(self.texts) if text.strip()]

    def strategies(self) -> list[Strategy]:
        return [*(preset(slug).strategy for slug in self.presets), *self.typed_strategies()]

    def select_box(self, target: str) -> int:
        """The box that a button names."""
        if target[:1] not in map(str, range(len(self.texts))):
            raise StrategyError("That strategy is no longer in the form.")
        self.current_box = int(target[0])
        return self.current_box

    def edit(self, verb: str, target: str, submitted: MultiDict[str, str]) -> None:
        """Any other press only shows the form again, with each text's preview."""
        if verb == "new":
            self.add("")
        elif verb == "untick":
            self.presets = []
        elif verb == "copy":
            copied = preset(target)
            self.add(files.with_headings(copied.text + "\n", name=copied.title))
            self.presets = [slug for slug in self.presets if slug != target]
        elif verb == "remove" and " " not in target:
            del self.texts[self.select_box(target)]
            self.texts, self.current_box = self.texts or [""], 0
        elif verb == "add":
            box, kind = self.select_box(target), target[2:]
            chosen = {
                field: submitted.get(f"menu{box}-{field}", "") for field in MENUS.get(kind, ())
            }
            self.texts[box] = with_sentence(self.texts[box], kind, chosen)
        elif verb == "preview":
            self.select_box(target)

    def query(self) -> dict[str, list[str]]:
        links = [files.to_link(strategy.text) for strategy in self.typed_strategies()]
        return {"preset": self.presets, "strategy": links}
