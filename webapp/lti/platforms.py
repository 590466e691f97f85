"""Our keys, and the way to a platform."""

from typing import Any
from urllib.parse import urlsplit

import requests
from cryptography.hazmat.primitives import serialization as pem
from cryptography.hazmat.primitives.asymmetric import rsa
from pylti1p3.registration import Registration
from pylti1p3.tool_config.dict import ToolConfDict
from sqlalchemy import select
from sqlalchemy.orm import Session

from webapp.models import Platform

SECONDS_TO_CONNECT, SECONDS_TO_ANSWER = 4.0, 10.0


class Client(requests.Session):
    """Gives up in time. It follows no redirect, which would turn a mark's POST into a GET."""

    def __init__(self) -> None:
        super().__init__()
        self.max_redirects = 0
        self.headers["User-Agent"] = "PLMan"

    def send(self, request: requests.PreparedRequest, **options: Any) -> requests.Response:
        options["timeout"] = SECONDS_TO_CONNECT, SECONDS_TO_ANSWER
        return super().send(request, **options)


def is_safe_url(url: str) -> bool:
    """Keys and marks travel by https, unless they never leave the machine."""
    try:
        parts = urlsplit(url)
        _ = parts.port
    except ValueError:
        return False
    if not parts.hostname or not url.isprintable() or set(url) & set(" \\") or "@" in parts.netloc:
        return False
    is_local = parts.hostname in ("localhost", "127.0.0.1", "::1")
    return parts.scheme == "https" or (parts.scheme == "http" and is_local)


def new_platform() -> Platform:
    key = rsa.generate_private_key(public_exponent=65537, key_size=2048)
    private = key.private_bytes(pem.Encoding.PEM, pem.PrivateFormat.PKCS8, pem.NoEncryption())
    public = key.public_key().public_bytes(pem.Encoding.PEM, pem.PublicFormat.SubjectPublicKeyInfo)
    return Platform(private_key=private.decode(), public_key=public.decode())


def key_set(db: Session) -> dict[str, object]:
    return {"keys": [Registration.get_jwk(key) for key in db.scalars(select(Platform.public_key))]}


def configuration(platform: Platform) -> ToolConfDict:
    """For pylti1p3, which then knows this platform and no other."""
    known = ToolConfDict(
        {
            platform.issuer: {
                "client_id": platform.client_id,
                "deployment_ids": platform.deployment_ids,
                "auth_login_url": platform.auth_url,
                "auth_token_url": platform.token_url,
                "key_set_url": platform.keys_url,
            }
        }
    )
    known.set_private_key(platform.issuer, platform.private_key)
    known.set_public_key(platform.issuer, platform.public_key)
    return known
