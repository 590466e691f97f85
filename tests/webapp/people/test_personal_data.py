from datetime import datetime
from enum import Enum

import msgspec.inspect
from sqlalchemy import select

from tests.webapp.people.acting import import_rows, link_from, member, page_of
from tests.webapp.sites import RIGHT, only_stage
from webapp.models import Assignment, Base, Grading, Maze, MazeVersion, utc_now

CODE = "% Zebedee wrote this\n" + RIGHT


def everything(site):
    with site.session() as db:
        return {t.name: db.execute(select(t)).all() for t in Base.metadata.sorted_tables}


def personal_tables():
    """Those from which foreign keys lead to a member."""
    found = {"members"}
    for table in Base.metadata.sorted_tables:
        if any(key.column.table.name in found for key in table.foreign_keys):
            found.add(table.name)
    return [table for table in Base.metadata.sorted_tables if table.name in found]


def least(shape):
    """A value for a JSON column."""
    match shape:
        case msgspec.inspect.StructType():
            return {field.name: least(field.type) for field in shape.fields if field.required}
        case msgspec.inspect.CollectionType():
            return []
        case msgspec.inspect.DictType():
            return {}
        case msgspec.inspect.UnionType():
            return least(shape.types[0])
        case msgspec.inspect.StrType():
            return ""
        case msgspec.inspect.BoolType():
            return False
    return 0


def add_a_row_to_each_table(db, ids):
    """`ids` has a row for some tables. Columns get whatever value their type takes."""

    def value(column):
        if column.foreign_keys:
            target = next(iter(column.foreign_keys)).column.table
            return ids.get(target.name) or add(target)
        if hasattr(column.type, "shape"):
            return least(msgspec.inspect.type_info(column.type.shape))
        kind = getattr(column.type, "impl_instance", column.type).python_type
        if issubclass(kind, Enum):
            return next(iter(kind))
        return utc_now() if kind is datetime else kind(ids["members"])

    def add(table):
        needed = (c for c in table.columns if c.foreign_keys or not (c.nullable or c.default))
        row = {c.name: value(c) for c in needed if c.name != "id" and not c.references(table.c.id)}
        ids[table.name] = db.scalar(table.insert().values(row).returning(table.c.id))
        return ids[table.name]

    for table in personal_tables():
        if table.name not in ids:
            add(table)
    return ids


def test_every_table_that_leads_to_a_student_is_exported_and_erased(site, teacher):
    rows = {}
    for login in ("ada", "bob"):
        site.visitor(login, group="A")
        student = member(site, login)
        known = {"members": student.id, "users": student.user_id, "lab_groups": student.group_id}
        with site.session.begin() as db:
            rows[login] = add_a_row_to_each_table(db, known | {"courses": 1, "maze_versions": 1})
            db.get(Assignment, rows[login]["assignments"]).stage = 0
    exported = teacher.post(f"{page_of(site, 'ada')}/export").json
    teacher.post(f"{page_of(site, 'ada')}/erase", data={"confirm": "ADA"})
    assert "reason" not in exported["audit_entries"][0]
    left = everything(site)
    for name in ("users", *(table.name for table in personal_tables())):
        own, other = rows["ada"][name], rows["bob"][name]
        shown = set() if name in ("similar_pairs", "student_forecasts") else {own}
        assert {own, other} & {row["id"] for row in exported.get(name, [])} == shown, name
        assert {own, other} & {row.id for row in left[name]} == {other}, name


def test_erasing_leaves_no_trace_of_a_student(site, teacher):
    import_rows(teacher, "zebedee,Zebedee Zed,zebedee@ua.es,A\n")
    page, student = page_of(site, "zebedee"), site.logged_in("zebedee")
    site.configure(ladder=only_stage(1), mazes="generated")
    student.submit(student.deal(1, 1, 1), CODE)
    link_from(teacher, "zebedee")
    teacher.post(page, data={"name": "Zebedee Z.", "role": "student"})
    assert teacher.post(f"{page}/erase", data={"confirm": "other"}).status_code == 422
    assert "private-" in str(everything(site))
    teacher.post(f"{page}/erase", data={"confirm": "zebedee"})
    left = everything(site)
    assert not any(trace in str(left).lower() for trace in ("zebedee", "private-"))
    assert (left["links"], left["audit_entries"][-1].message) == ([], "Erased a student's data")
    assert student.get("/api/mazes").status_code == 401


def test_an_export_has_their_work_and_no_secret(site, teacher, ada):
    site.configure(ladder=only_stage(1), mazes="generated")
    maze = ada.deal(1, 1, 1)
    ada.submit(maze, CODE)
    ada.post("/account")
    link_from(teacher, "ada")
    with site.session.begin() as db:
        assignment, grade = db.get(Assignment, maze), db.get(Grading, 1).grade
        student, text = assignment.member, assignment.version.text
        secrets = [assignment.seed, student.course.seed, grade.seed, *(r.seed for r in grade.runs)]
        secrets += [student.user.session_key, student.user.token_hash, "the coming exam"]
        coming = Maze(course_id=1, name=f"private-{student.id}-5-1", stage=1, difficulty=1)
        coming.in_pool = False
        db.add(MazeVersion(maze=coming, text="the coming exam", stories={}))
    answer = teacher.post(f"{page_of(site, 'ada')}/export")
    assert [secret for secret in secrets if str(secret) in answer.text] == []
    assert answer.json["submissions"][0]["source"] == CODE
    assert answer.json["maze_versions"][0]["text"] == text
    assert answer.json["gradings"][0]["mark"] == grade.thousandths
    assert "token_hash" not in answer.json["links"][0]


def test_another_courses_data_is_neither_exported_nor_erased(site, teacher, rival, ada):
    maze = ada.deal()
    ada.submit(maze, CODE)
    import_rows(rival, "ada,Ada Surname,,\n", "other")
    page = page_of(site, "ada", "other")
    assert "Zebedee" not in rival.post(f"{page}/export").text
    rival.post(f"{page}/erase", data={"confirm": "ada"})
    assert member(site, "ada", "other") is None
    assert "Zebedee" in ada.get(f"/mazes/{maze}").text


def test_a_newcomer_inherits_nothing_from_an_erased_student(site, teacher, ada):
    def ids():
        tables = everything(site)
        return [tables[name][-1].id for name in ("users", "members", "assignments", "gradings")]

    ada.submit(ada.deal(), RIGHT)
    assert "0.100" in teacher.get("/courses/logic/leaderboard").text
    old = ids()
    teacher.post(f"{page_of(site, 'ada')}/erase", data={"confirm": "ada"})
    bob = site.visitor("bob")
    bob.submit(bob.deal(), "do(move(none)).")
    assert all(new > erased for new, erased in zip(ids(), old, strict=True))
    assert "0.100" not in teacher.get("/courses/logic/leaderboard").text
