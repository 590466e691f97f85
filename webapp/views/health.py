"""The health check."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from webapp.access import public
from webapp.context import db, services
from webapp.operations.health import checks

blueprint = Blueprint("health", __name__)


@blueprint.get("/api/health")
@public
def health() -> ResponseReturnValue:
    """200 while submissions can be taken, for a load balancer. With `?all`, only if all is well."""
    well = checks(services().installation, db())
    return well, 503 if "all" in request.args and not all(well.values()) else 200
