"""Copes with standard streams that are closed, full, or unable to encode some characters."""

import codecs
import io
import os
import sys

# Windows encodes redirected output in a code page that has no minus sign (−). Without a
# substitute, a loss would be printed as "?$6.91".
_ASCII_SUBSTITUTES = str.maketrans(
    {"−": "-", "–": "-", "“": '"', "”": '"', "…": "...", "×": "x", "¢": "c", "·": "-"}
)


def _substitute_ascii(error: UnicodeError) -> tuple[str, int]:
    """Handle an encoding error by writing similar ASCII characters, or else question marks."""
    assert isinstance(error, UnicodeEncodeError)
    plain = error.object[error.start : error.end].translate(_ASCII_SUBSTITUTES)
    return plain.encode("ascii", "replace").decode(), error.end


codecs.register_error("craps-ascii", _substitute_ascii)


def prepare() -> None:
    """Replace each closed stream with the null device, and let output use ASCII substitutes."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, os.fdopen(os.open(os.devnull, os.O_RDWR), mode))
        elif mode == "w" and isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="craps-ascii")


def drop_output() -> None:
    """Discard unwritten output. Python would otherwise try to write it at exit, and fail again."""
    sys.stdout = io.StringIO()
