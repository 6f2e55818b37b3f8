"""The base class for errors that the user can correct, and a helper for their messages."""


class Refusal(ValueError):
    """A request was refused. The message tells the user why, and is safe to show to them."""

    def __reduce__(self) -> tuple[object, ...]:
        """Pickle the error without calling `__init__`, whose arguments vary between subclasses.

        An error must be pickled to be sent back from a worker process.
        """
        return ValueError.__new__, (type(self), *self.args), self.__dict__


def excerpt(text: str, length: int = 60) -> str:
    """Shorten a user's text so that it can be quoted in a message.

    Unprintable characters become spaces, so that the text cannot send commands to a terminal.
    """
    text = text.strip()
    shown = "".join(char if char.isprintable() else " " for char in text[:length])
    return shown + "…" if len(text) > length else shown
