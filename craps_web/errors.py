"""The one kind of error that is the user's to mend."""


class Refusal(ValueError):
    """A no, with a message for the user. Views and commands catch this and nothing wider."""

    def __reduce__(self) -> tuple[object, ...]:
        """So that it can leave a worker process, whatever its own __init__ takes."""
        return ValueError.__new__, (type(self), *self.args), self.__dict__


def excerpt(text: str, length: int = 60) -> str:
    """A user's text for a message: short, and free of characters that a terminal would obey."""
    text = text.strip()
    shown = "".join(char if char.isprintable() else " " for char in text[:length])
    return shown + "…" if len(text) > length else shown
