"""What a launch says, once its signature is verified."""

from typing import Annotated, Final

from msgspec import Meta, Struct, field

from webapp.lti.platforms import is_safe_url
from webapp.models import Role

SCORE_SCOPE: Final = "https://purl.imsglobal.org/spec/lti-ags/scope/score"

_CLAIM = "https://purl.imsglobal.org/spec/lti/claim/"
_MEMBERSHIP = "http://purl.imsglobal.org/vocab/lis/v2/membership"
# The first that fits counts. Roles in the institution, and not in the course, count for nothing.
_ROLES = {
    f"{_MEMBERSHIP}/Instructor#TeachingAssistant": Role.ASSISTANT,
    f"{_MEMBERSHIP}#Instructor": Role.TEACHER,
    "Instructor": Role.TEACHER,
    f"{_MEMBERSHIP}#Learner": Role.STUDENT,
    "Learner": Role.STUDENT,
}

_Id = Annotated[str, Meta(min_length=1, max_length=255, pattern="^[^\0]*$")]


class Titled(Struct):
    id: _Id
    title: str | None = None

    @property
    def name(self) -> str:
        return _tidy(self.title) or self.id


class _Registry(Struct):
    person_sourcedid: str | None = None


class _Grading(Struct):
    scope: list[str] = []
    lineitem: str | None = None


class Launch(Struct):
    subject: _Id = field(name="sub")
    deployment_id: _Id = field(name=f"{_CLAIM}deployment_id")
    context: Titled = field(name=f"{_CLAIM}context")
    activity: Titled = field(name=f"{_CLAIM}resource_link")
    roles: list[str] = field(name=f"{_CLAIM}roles")
    full_name: str | None = field(name="name", default=None)
    given_name: str | None = None
    family_name: str | None = None
    address: str | None = field(name="email", default=None)
    registry: _Registry | None = field(name=f"{_CLAIM}lis", default=None)
    grading: _Grading | None = field(
        name="https://purl.imsglobal.org/spec/lti-ags/claim/endpoint", default=None
    )

    @property
    def role(self) -> Role | None:
        return next((role for name, role in _ROLES.items() if name in self.roles), None)

    @property
    def name(self) -> str:
        parts = f"{self.given_name or ''} {self.family_name or ''}"
        return _tidy(self.full_name) or _tidy(parts) or self.email or self.subject

    @property
    def email(self) -> str:
        return _tidy(self.address).lower()

    @property
    def student_id(self) -> str:
        given = _tidy(self.registry.person_sourcedid if self.registry else None)
        # Canvas sends a variable's name when it has no value for it.
        return "" if given.startswith("$") else given

    @property
    def line_item(self) -> str | None:
        url = self.grading.lineitem if self.grading and SCORE_SCOPE in self.grading.scope else None
        return url if url and is_safe_url(url) else None


def _tidy(text: str | None) -> str:
    return "".join(filter(str.isprintable, " ".join((text or "").split())))[:200]
