from webapp.models import SimilarPair, utc_now


def pair_with_oneself(student):
    """Enough for a test of access. The student has made the first submission."""
    both = {"member_id": student.id, "submission_id": 1, "since": utc_now()}
    sides = {f"{side}_{name}": both[name] for side in ("first", "second") for name in both}
    scores = {"strength": 9, "share": 1, "uncommon_clauses": 0, "clauses": []}
    return SimilarPair(course_id=student.course_id, **sides, **scores)
