"""Small pieces of English that the lab's pages and commands share."""


def counted(number: float, noun: str) -> str:
    """Return the number with its noun, such as "1 roll", "1.5 hours" or "2,000 sessions"."""
    digits = f"{number:,}" if isinstance(number, int) else f"{number:,g}"
    return f"{digits} {noun}" if number == 1 else f"{digits} {noun}s"
