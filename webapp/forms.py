"""A form that comes back as it was typed, with its errors. Its controls are in forms.html."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeVar

from flask import render_template

from webapp.context import db
from webapp.objections import Objection

Value = TypeVar("Value")


class Form:
    def __init__(self, typed: Mapping[str, str]) -> None:
        self.typed = dict(typed)
        self.errors: dict[str, str] = {}
        """By field. One that is about the whole form is under ""."""

    def text(self, name: str) -> str:
        return self.typed.get(name, "")

    def read(self, name: str, reader: Callable[..., Value], *arguments: Any) -> Value | None:
        """None if it is wrong, and then `errors` says why."""
        try:
            return reader(self.text(name).strip(), *arguments)
        except Objection as objection:
            self.errors[name] = objection.worded()
            return None

    def read_if_given(
        self, name: str, reader: Callable[..., Value], *arguments: Any
    ) -> Value | None:
        return self.read(name, reader, *arguments) if self.text(name).strip() else None

    @contextmanager
    def attempt(self) -> Iterator[None]:
        """An objection undoes the changes, and becomes the error of the field that it names."""
        try:
            yield
        except Objection as objection:
            db().rollback()
            self.errors[objection.field] = objection.worded()

    def page(self, template: str, **values: object) -> tuple[str, int]:
        return render_template(template, form=self, **values), 422 if self.errors else 200
