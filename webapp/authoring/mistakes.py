"""What a teacher asked for and cannot have."""

from flask_babel import gettext


class Mistake(Exception):
    """The message is marked with `N_`, and is translated when it is shown."""

    def __init__(self, message: str, **values: object) -> None:
        super().__init__(message % values)
        self._message, self._values = message, values

    def worded(self) -> str:
        return str(gettext(self._message, **self._values))
