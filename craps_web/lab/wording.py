"""Small pieces of English that the lab's pages and commands share."""


def counted(number: float, noun: str) -> str:
    """Return the number with its noun, such as "1 roll", "1.5 hours" or "2,000 sessions"."""
    digits = f"{number:,}" if isinstance(number, int) else f"{number:,g}"
    return f"{digits} {noun}" if number == 1 else f"{digits} {noun}s"


def duration(hours: float) -> str:
    """Return a length of time such as "25 minutes", "1.5 hours" or "12 hours"."""
    if hours < 1:
        return counted(max(round(60 * hours), 1) if hours else 0, "minute")
    return counted(round(hours, 1 if hours < 10 else 0), "hour")
