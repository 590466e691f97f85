"""Tells whether settings are still the same, from one request or process to another."""

import hashlib

import msgspec


def digest(settings: msgspec.Struct) -> str:
    """The same in every process, though each orders a set of bans in its own way."""
    plain = msgspec.to_builtins(settings, order="deterministic")
    return hashlib.sha256(msgspec.json.encode(plain)).hexdigest()
