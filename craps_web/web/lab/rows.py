"""The first release's editor had a row of fields for each bet. What it sends is still taken."""

import re
from typing import Any

from werkzeug.datastructures import MultiDict

from ...errors import Refusal, excerpt
from ...strategy import version1
from ...strategy.model import MAX_STRATEGIES

_FIELDS = ("bet", "amount", "when", "odds", "keep", "skip_point", "step_on", "steps", "at_end")


def sent_as_rows(given: MultiDict[str, str]) -> tuple[list[str], Refusal | None]:
    """Each strategy as sentences, and the first mistake. One with a mistake is kept as comments."""
    texts, mistakes = [], []
    for slot in range(MAX_STRATEGIES):
        if f"s{slot}-name" not in given:
            continue
        rows = [
            {key: given.get(f"s{slot}-{row}-{key}", "") for key in _FIELDS}
            for row in range(version1.MAX_ROWS)
            if f"s{slot}-{row}-bet" in given and given.get("do") != f"remove {slot} {row}"
        ]
        headings = {key: given.get(f"s{slot}-{key}", "") for key in ("name", "about")}
        try:
            texts.append(version1.from_data({**headings, "line": list(map(_data, rows))}))
        except Refusal as mistake:
            mistakes.append(mistake)
            typed = (
                "; ".join(f"{k} {v}" for k, v in row.items() if v) for row in [headings, *rows]
            )
            texts.append("".join(f"# {excerpt(line, 400)}\n" for line in typed))
    return texts, next(iter(mistakes), None)


def _data(typed: dict[str, str]) -> dict[str, Any]:
    data: dict[str, Any] = {key: typed[key] for key in ("bet", "amount", "when", "at_end")}
    data |= {key: value for key in ("odds", "keep") if (value := typed[key].strip().lower())}
    data["skip_point"] = bool(typed["skip_point"])
    if steps := typed["steps"].strip(" ,"):
        # Where spaces part the amounts, a comma inside one marks its thousands.
        data[typed["step_on"]] = re.split(r",?\s++" if " " in steps else ",", steps, maxsplit=99)
    return data
