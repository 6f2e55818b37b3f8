"""The fields that the forms of settings are made of. parts/forms.html draws them."""

import hashlib
from collections.abc import Callable
from dataclasses import asdict
from io import BytesIO
from typing import Any, ClassVar

from flask import redirect, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm
from wtforms import BooleanField, SelectChoice, SelectField, StringField, TextAreaField
from wtforms.validators import StopValidation

from .. import settings
from ..engine.house import CHOICES, House
from ..engine.money import DOLLAR
from ..errors import Refusal, excerpt
from ..files.text import decoded
from .hosting import jobs
from .hosting.bodies import MAX_TEXT, TooLarge, is_too_large


class Form(FlaskForm):  # type: ignore[misc]
    class Meta:
        # CSRFProtect has checked every POST by now, and a GET changes nothing.
        csrf: ClassVar = False

    def check(self) -> None:
        """Mark every field at fault, and refuse with all their messages."""
        if self.validate():
            return
        faults = [(field.label.text, error) for field in self for error in field.errors]
        if any(isinstance(field, LongText) and field.is_too_large for field in self):
            raise TooLarge
        raise Refusal(" ".join(f"{label.partition(',')[0]}: {error}" for label, error in faults))


class Typed(StringField):
    """`data` stays as it was typed, and `value` is what `read` makes of it."""

    value: Any = None

    def __init__(
        self, label: str, read: Callable[[str], Any], optional: bool = False, **options: Any
    ) -> None:
        super().__init__(label, **options)
        self._read, self._optional = read, optional

    def pre_validate(self, form: Any) -> None:
        text = (self.data or "").strip()
        try:
            self.value = self._read(text) if text or not self._optional else None
        except Refusal as refusal:
            raise StopValidation(str(refusal)) from None


class LongText(TextAreaField):
    """A text box, with a file chooser beside it whose file takes the box's place."""

    is_too_large = False

    @property
    def digest(self) -> str:
        """Goes out with the text, and tells on its return whether it was changed."""
        text = (self.data or "").replace("\r\n", "\n").replace("\r", "\n").strip()
        return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]

    @property
    def was_changed(self) -> bool:
        return request.form.get(f"{self.name}_digest", self.digest) != self.digest

    def pre_validate(self, form: Any) -> None:
        text = self.data or ""
        if upload := request.files.get(f"{self.name}_file"):
            # A browser keeps a chosen file, even through Back, long after the player forgot it.
            if text.strip() and self.was_changed:
                raise StopValidation(
                    f"You typed here and also chose “{excerpt(upload.filename or '')}”. Send the "
                    "form again to use what you typed, or choose the file again to use that."
                )
            try:
                text = jobs.run(_text_of, upload.read())
            except jobs.Stopped:
                raise
            except Refusal as refusal:
                raise StopValidation(str(refusal)) from None
        if is_too_large(text):
            self.is_too_large = True
            raise StopValidation(str(TooLarge()))
        self.data = text


def _text_of(file: bytes) -> str:
    """Enough of it to show whether it is too large."""
    return "".join(decoded(BytesIO(file)))[: MAX_TEXT + 1]


def count_field(label: str, count: settings.Count, optional: bool = False) -> Typed:
    return Typed(label, count.from_page, optional, default=str(count.default))


def money_field(label: str, money: settings.Money, hint: str = "") -> Typed:
    """With a `hint` of what it means to leave it empty, it may be left so."""
    return Typed(f"{label}, $", money.read, bool(hint), default=money.as_typed, description=hint)


def seed_field() -> Typed:
    return Typed("Seed, to repeat a run", settings.read_seed, True, description="optional")


def to_fresh_seed(**query: Any) -> ResponseReturnValue:
    """Send a run that has no seed to an address that repeats it."""
    return redirect(
        url_for(request.endpoint or "", **query, seed=settings.fresh_seed(), drawn=1), 303
    )


def forget_drawn(seed: Typed) -> None:
    """If the player typed no seed, the next press of the button is a new run too."""
    if "drawn" in request.args:
        seed.data = ""


def _rule_field(label: str, rule: str, names: tuple[str, ...] = ()) -> SelectField:
    values = CHOICES[rule]
    choices = list(map(SelectChoice, map(str, values), names or map(str, values)))
    return SelectField(label, choices=choices, default=values[0])


class HouseForm(Form):
    """A rule that is not sent takes its default."""

    minimum = money_field("Table minimum", settings.TABLE_LIMIT._replace(default=House().minimum))
    maximum = money_field("Table maximum", settings.TABLE_LIMIT._replace(default=House().maximum))
    odds = _rule_field("Odds allowed", "odds")
    commission = _rule_field("Buy and lay commission", "commission", ("On a win", "Up front"))
    rounding = _rule_field("Payouts round down", "rounding", ("To the cent", "To the dollar"))
    bonus_pays = _rule_field(
        "Small, tall and all pay", "bonus_pays", ("30 and 150 to 1", "34 and 175 to 1")
    )
    triple_12 = BooleanField("The field pays triple on 12")
    hardways_on_come_out = BooleanField("Hardways work on the come-out")
    put_bets = BooleanField("Put bets: pass and come on their number")
    crapless = BooleanField("Crapless: 2, 3, 11 and 12 are points")

    @staticmethod
    def data_of(house: House) -> dict[str, Any]:
        limits = {"minimum": house.minimum, "maximum": house.maximum}
        return asdict(house) | {name: str(cents // DOLLAR) for name, cents in limits.items()}

    def validate_maximum(self, field: Typed) -> None:
        try:
            if self.minimum.value:
                House(minimum=self.minimum.value, maximum=field.value)
        except Refusal as refusal:
            raise StopValidation(str(refusal)) from None

    def house(self) -> House:
        rules = {rule: self[rule].data for rule in CHOICES}
        return House(**rules, minimum=self.minimum.value, maximum=self.maximum.value)
