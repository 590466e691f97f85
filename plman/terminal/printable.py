"""Programs and logs are other people's text, and a terminal obeys control characters."""


def printable(text: str) -> str:
    """The text with each control character spelt out, as in `\\x1b`. Line ends stay."""
    if text.isprintable():
        return text
    return "".join(
        char if char.isprintable() or char == "\n" else repr(char)[1:-1]
        for char in text.expandtabs(4)
    )
