"""Form fields and base forms that several pages share. parts/forms.html renders them."""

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
from ..engine.spots import NOT_AT_CRAPLESS
from ..errors import Refusal, excerpt
from ..files.text import read_text_pieces
from .hosting import jobs
from .hosting.bodies import MAX_TEXT, TooLarge, is_too_large
from .hosting.waiting import JobStopped


class BaseForm(FlaskForm):  # type: ignore[misc]
    """The base class of the site's forms."""

    class Meta:
        # CSRFProtect has already checked every POST, and a GET changes nothing.
        csrf: ClassVar = False

    def check(self) -> None:
        """Validate the form, and raise one Refusal with the message of every invalid field."""
        if self.validate():
            return
        if any(isinstance(field, LongTextField) and field.is_too_large for field in self):
            raise TooLarge
        messages = []
        for field in self:
            # A label such as "Bankroll, $" is shortened to "Bankroll".
            name = field.label.text.partition(",")[0]
            messages += [f"{name}: {error}" for error in field.errors]
        raise Refusal(" ".join(messages))


class ParsedField(StringField):
    """A text field whose text is parsed by the function `read`, which may raise Refusal.

    `data` keeps the text as it was typed. After validation, `value` has the parsed result, or
    None if an optional field was left empty.
    """

    value: Any = None

    def __init__(
        self, label: str, read: Callable[[str], Any], optional: bool = False, **options: Any
    ) -> None:
        super().__init__(label, **options)
        self._read = read
        self._optional = optional

    def pre_validate(self, form: Any) -> None:
        text = (self.data or "").strip()
        if self._optional and not text:
            self.value = None
            return
        try:
            self.value = self._read(text)
        except Refusal as refusal:
            raise StopValidation(str(refusal)) from None


class LongTextField(TextAreaField):
    """A text box with a file chooser next to it. An uploaded file replaces the box's text."""

    is_too_large = False

    @property
    def digest(self) -> str:
        """A hash of the text. The page has it in a hidden field, for `was_changed` to compare."""
        return text_digest(self.data or "")

    @property
    def was_changed(self) -> bool:
        """Whether the user edited the text after the server sent the page."""
        return request.form.get(f"{self.name}_digest", self.digest) != self.digest

    def pre_validate(self, form: Any) -> None:
        text = self.data or ""
        if upload := request.files.get(f"{self.name}_file"):
            # A browser remembers a chosen file, even after Back, so the user may have forgotten
            # it. The file must not silently replace text that they have just typed.
            if text.strip() and self.was_changed:
                raise StopValidation(
                    f"You typed here and also chose “{excerpt(upload.filename or '')}”. Submit "
                    "the form again to use what you typed, or choose the file again to use it."
                )
            try:
                text = jobs.run(_decode_upload, upload.read())
            except JobStopped:
                # The server hit a limit, so the field is not marked as invalid.
                raise
            except Refusal as refusal:
                raise StopValidation(str(refusal)) from None
        if is_too_large(text):
            self.is_too_large = True
            raise StopValidation(str(TooLarge()))
        self.data = text


def text_digest(text: str) -> str:
    """Return a short hash of a field's text, which a browser's line endings do not change."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").strip()
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


def _decode_upload(file: bytes) -> str:
    """Return an uploaded file's text, truncated to one character more than the limit."""
    return "".join(read_text_pieces(BytesIO(file)))[: MAX_TEXT + 1]


def count_field(label: str, count: settings.CountSetting, optional: bool = False) -> ParsedField:
    return ParsedField(label, count.from_page, optional, default=str(count.default))


def money_field(label: str, money: settings.MoneySetting, hint: str = "") -> ParsedField:
    """Return a field for dollars. A `hint` makes it optional, and says what empty means."""
    return ParsedField(
        f"{label}, $", money.read, optional=bool(hint), default=money.as_typed, description=hint
    )


def seed_field() -> ParsedField:
    return ParsedField(
        "Seed, to repeat a run", settings.read_seed, optional=True, description="optional"
    )


def redirect_with_new_seed(**query: Any) -> ResponseReturnValue:
    """Redirect to the current page with a new random seed, so that its URL repeats the run.

    `drawn=1` in the URL records that the server chose the seed.
    """
    return redirect(
        url_for(request.endpoint or "", **query, seed=settings.fresh_seed(), drawn=1), 303
    )


def clear_generated_seed(seed: ParsedField) -> None:
    """Empty the seed field if the server chose the seed, so that the next run gets a new one."""
    if "drawn" in request.args:
        seed.data = ""


def _rule_field(label: str, rule: str, choice_labels: tuple[str, ...] = ()) -> SelectField:
    """Return a drop-down for a house rule. By default, each choice is labeled with its value."""
    values = [str(value) for value in CHOICES[rule]]
    choices = list(map(SelectChoice, values, choice_labels or values))
    return SelectField(label, choices=choices, default=CHOICES[rule][0])


class HouseForm(BaseForm):
    """The house rules. A rule that the request leaves out gets its default."""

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
    crapless = BooleanField(f"Crapless: 2, 3, 11 and 12 are points. No {NOT_AT_CRAPLESS} bets")

    @staticmethod
    def form_data(house: House) -> dict[str, Any]:
        """Return the form data that shows the rules of `house`."""
        limits = {"minimum": house.minimum, "maximum": house.maximum}
        return asdict(house) | {name: str(cents // DOLLAR) for name, cents in limits.items()}

    def validate_maximum(self, field: ParsedField) -> None:
        """Check the maximum against the minimum. WTForms finds this method by its name."""
        try:
            if self.minimum.value:
                House(minimum=self.minimum.value, maximum=field.value)
        except Refusal as refusal:
            raise StopValidation(str(refusal)) from None

    def house(self) -> House:
        """Return the rules that were chosen. The form must have been validated."""
        rules = {rule: self[rule].data for rule in CHOICES}
        return House(**rules, minimum=self.minimum.value, maximum=self.maximum.value)
