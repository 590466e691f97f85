"""The code that every student is given, which is evidence of nothing."""

import re
from collections.abc import Iterable

from plman.lessons import LESSON_NAMES, lesson, starter

_CODE = re.compile(r"```prolog\n(.*?)```|`([^`\n]+\.)`", re.S)


def handouts(hints: Iterable[str] = ()) -> list[str]:
    """The starter, and the programs and clauses in the lessons and in these hints."""
    lessons = (lesson(name, language) for name in LESSON_NAMES for language in ("en", "es"))
    texts = [*(each.markdown for each in lessons if each), *hints]
    quoted = {block or line for text in texts for block, line in _CODE.findall(text)}
    return [starter(""), *sorted(quoted)]
