"""Standard streams that are closed, full, or short of our signs."""

import codecs
import io
import os
import sys

# Windows redirects in a code page with no minus sign, and a loss must not read "?$6.91".
_ASCII_SUBSTITUTES = str.maketrans(
    {"−": "-", "–": "-", "“": '"', "”": '"', "…": "...", "×": "x", "¢": "c", "·": "-"}
)


def _substitute_ascii(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    plain = error.object[error.start : error.end].translate(_ASCII_SUBSTITUTES)
    return plain.encode("ascii", "replace").decode(), error.end


codecs.register_error("craps-stand-in", _substitute_ascii)


def prepare() -> None:
    """A stream that is closed becomes one that is empty."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, os.fdopen(os.open(os.devnull, os.O_RDWR), mode))
        elif mode == "w" and isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="craps-stand-in")


def drop_output() -> None:
    """Python would try once more at exit to write what could not be written."""
    sys.stdout = io.StringIO()
