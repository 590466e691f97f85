"""The health check."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from webapp.access import public
from webapp.context import db, services
from webapp.operations.health import checks, redis_fault

blueprint = Blueprint("health", __name__)


@blueprint.get("/api/health")
@public
def health() -> ResponseReturnValue:
    """200 while submissions can be taken, for a load balancer. With `?all`, only if all is well."""
    installation = services().installation
    well = checks(installation, db())
    if url := installation.settings.redis_url:
        well["redis"] = redis_fault(url) is None
    return well, 503 if "all" in request.args and not all(well.values()) else 200
