"""The one kind of error that is the user's to mend."""


class Refusal(ValueError):
    """A no, with a message for the user. Views and commands catch this and nothing wider."""


def excerpt(text: str, length: int = 60) -> str:
    """A user's text for a message: short, and free of characters that a terminal would obey."""
    text = text.strip()
    shown = "".join(char if char.isprintable() else " " for char in text[:length])
    return shown + "…" if len(text) > length else shown
