from webapp.lti.platforms import new_platform
from webapp.models import LmsCourse, Vouches


def linked_lms(db, course):
    """One that has no column of marks, and so is never called."""
    platform = new_platform()
    for name in ("name", "issuer", "client_id", "auth_url", "token_url", "keys_url"):
        setattr(platform, name, "unused")
    platform.deployment_ids, platform.vouches = ["1"], Vouches.NOTHING
    texts = ("deployment_id", "context_id", "title", "activity_id", "activity_title")
    linked = LmsCourse(platform=platform, course=course, enrols=True, **dict.fromkeys(texts, "1"))
    db.add(linked)
    db.flush()
    return linked
