"""The base class of the parts of the builder's form, and the kinds of field that they share."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, TypeVar

from wtforms import Field, FieldList, Form, FormField, SelectChoice, SelectField

from ....engine.spots import SPOTS
from ....errors import Refusal
from ....settings import CountSetting
from ....strategy.amounts import NOTHING, Amount
from ....strategy.phrases import share_of_group
from .amounts import read_amount

_Value = TypeVar("_Value")
_COUNT = CountSetting(1, page_maximum=100, maximum=100)

#: The values of a part's fields, by name.
FormData = dict[str, Any]


class FormPart(Form):
    """Some of the builder's questions.

    A part's `answer` method reads its fields, and records an error at each one that is wrong. It
    skips any field that the page hides because of another answer. Its `data_for` method is the
    inverse.
    """

    def read(self, field: Field, reader: Callable[[str], _Value], if_wrong: _Value) -> _Value:
        try:
            return reader(field.data or "")
        except Refusal as refusal:
            self.refuse(field, str(refusal))
            return if_wrong

    def read_amount(self, field: Field, group: str = "") -> Amount:
        """Read an amount, which for a group such as "inside" must divide among its numbers."""

        def reader(text: str) -> Amount:
            amount = read_amount(text)
            if group:
                share_of_group(amount, SPOTS["place:5"], group)
            return amount

        return self.read(field, reader, NOTHING)

    def read_count(self, field: Field) -> int:
        return self.read(field, _COUNT.from_page, 1)

    def refuse(self, field: Field, message: str) -> None:
        field.errors = [message]

    @property
    def wrong_fields(self) -> list[Field]:
        """The fields that have errors, in this part and in all the parts inside it."""
        return [field for field in _plain_fields(self) if field.errors]


def menu(label: str, choices: Mapping[str, str], default: str | None = None) -> SelectField:
    """Return a field for one of `choices`, which are values with their labels."""
    options = [SelectChoice(value, text) for value, text in choices.items()]
    return SelectField(label, choices=options, default=default or options[0].value)


def _plain_fields(fields: "Form | FieldList[Any]") -> Iterator[Field]:
    for field in fields:
        if isinstance(field, FormField | FieldList):
            yield from _plain_fields(field.form if isinstance(field, FormField) else field)
        else:
            yield field
