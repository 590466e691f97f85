"""The search box of the staff's lists."""

from collections.abc import Iterable

from webapp.collation import folded, plain_words
from webapp.models import Member


def matching(members: Iterable[Member], search: str) -> list[Member]:
    """Those with each word in their name, ID or email, whatever its case and accents."""
    words = set(plain_words(search))

    def has_all(member: Member) -> bool:
        text = folded(f"{member.user.name} {member.student_id} {member.user.email or ''}")
        return all(word in text for word in words)

    return [member for member in members if not words or has_all(member)]
