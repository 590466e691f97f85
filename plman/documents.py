"""Users' JSON and TOML: bounded in size, and refused in one way however they are damaged."""

import io
import tomllib
from pathlib import Path
from typing import Any, BinaryIO, TypeVar

import msgspec

from plman.errors import InputError
from plman.sources import decode

T = TypeVar("T")

LARGEST_DOCUMENT = 1 << 20
_BLOCK = 1 << 20


def read_text(path: Path, most_bytes: int = LARGEST_DOCUMENT) -> str:
    try:
        with path.open("rb") as file:
            if path.stat().st_size > most_bytes:
                raise _too_large(path, most_bytes)
            return text_of(file, most_bytes)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None


def text_of(file: BinaryIO, most_bytes: int = LARGEST_DOCUMENT) -> str:
    """By blocks, since a pipe has no size, and one read would reserve the whole limit."""
    data = io.BytesIO()
    while data.write(file.read(_BLOCK)):
        if data.tell() > most_bytes:
            raise _too_large(getattr(file, "name", "The file"), most_bytes)
    return decode(data.getvalue())


def from_json(data: bytes | str | msgspec.Raw, shape: type[T]) -> T:
    """Raises `msgspec.DecodeError`, and nothing else."""
    try:
        return msgspec.json.decode(data, type=shape)
    except UnicodeError:
        raise msgspec.DecodeError("JSON is malformed: it is not UTF-8") from None
    except RecursionError:
        raise msgspec.DecodeError("JSON is nested too deeply") from None


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(read_text(path))
    except ValueError as error:
        raise InputError(f"{path} is not valid TOML: {error}.") from None
    except RecursionError:
        raise InputError(f"{path} is nested too deeply.") from None


def _too_large(name: object, most_bytes: int) -> InputError:
    return InputError(f"{name} is larger than the limit of {most_bytes >> 20} MiB.")
