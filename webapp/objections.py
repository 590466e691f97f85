"""What a user asked for and cannot have."""

from flask_babel import gettext

from plman.errors import InputError


class Objection(InputError):
    """Its message is marked with `N_`. A command prints the English, and the site translates it."""

    def __init__(self, message: str, field: str = "", **details: object) -> None:
        super().__init__(message % details)
        self.message, self.field, self.details = message, field, details

    def worded(self) -> str:
        return str(gettext(self.message, **self.details))
