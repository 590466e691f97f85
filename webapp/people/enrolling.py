"""Puts people in a course, a whole roster or one at a time, and changes their details."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from enum import StrEnum

from sqlalchemy import delete, select
from sqlalchemy.orm import Session, joinedload, selectinload

from webapp import audit
from webapp.accounts import new_alias, new_user, normal_login
from webapp.collation import folded
from webapp.languages import N_
from webapp.models import STUDENT_ROLES, Course, Link, Member, Role, User
from webapp.objections import Objection
from webapp.people.groups import group_key, groups_named, remove_unused_groups
from webapp.people.links import end_links
from webapp.people.roster import Place, Roster, Student
from webapp.people.trust import foreign_courses, is_same_person, manages, needs_confirming
from webapp.standing import touch


class Effect(StrEnum):
    CHANGED = "changed"
    RETURNS = "returns"
    JOINS = "joins"
    """They have an account from another course."""
    NEW = "new"
    SAME = "same"


@dataclass
class Step:
    """What one person's row would do."""

    person: Student
    account: User | None = None
    member: Member | None = None
    replaced: dict[str, str | None] = field(default_factory=dict)
    """The old value of each of the person's fields that changes."""
    surname_first: str | None = None

    @property
    def effect(self) -> Effect:
        if not self.member:
            return Effect.JOINS if self.account else Effect.NEW
        if self.member.role.has_left:
            return Effect.RETURNS
        return Effect.CHANGED if self.replaced else Effect.SAME


@dataclass
class Plan:
    steps: dict[Place, Step]
    errors: dict[Place, Objection]
    absent: list[Member]
    """The course's students who are not in the roster."""

    def changes_first(self) -> list[tuple[Place, Step]]:
        return sorted(self.steps.items(), key=lambda item: list(Effect).index(item[1].effect))


def members_of(db: Session, course: Course, *, for_trust: bool = True) -> list[Member]:
    """Everyone but the stand-ins, by name. `trust` also asks for the other courses of each."""
    account = joinedload(Member.user)
    account = account.subqueryload(User.memberships) if for_trust else account
    members = select(Member).filter_by(course=course).where(Member.role != Role.STAND_IN)
    found = db.scalars(members.options(account, joinedload(Member.group)))
    return sorted(found, key=lambda member: folded(member.user.listed_name))


def plan_import(db: Session, actor: User, course: Course, roster: Roster) -> Plan:
    members = members_of(db, course)
    accounts = _accounts(db, members, roster.students.values())
    own = {member.user_id: member for member in members}
    plan = Plan({}, dict(roster.errors), [])
    first_rows: dict[User, Place] = {}
    for place, student in roster.students.items():
        account = accounts.get(student)
        if account and (first := first_rows.setdefault(account, place)) != place:
            plan.errors[place] = Objection(N_("This is the student of row %(row)s."), row=first)
            continue
        member = own.pop(account.id, None) if account else None
        try:
            plan.steps[place] = step_for(actor, student, Role.STUDENT, account, member)
            plan.steps[place].surname_first = roster.surname_first.get(place)
        except Objection as objection:
            plan.errors[place] = objection
    plan.absent = [member for member in own.values() if member.role is Role.STUDENT]
    return plan


def import_roster(db: Session, actor: User, course: Course, plan: Plan, drop_absent: bool) -> None:
    take_steps(db, actor, course, Role.STUDENT, plan.steps.values())
    remove_unused_groups(db, course)
    dropped = plan.absent if drop_absent else []
    for member in dropped:
        member.role = Role.DROPPED
    touch(db, [member.id for member in dropped])
    effects = [step.effect for step in plan.steps.values()]
    changed, same = effects.count(Effect.CHANGED), effects.count(Effect.SAME)
    message = N_("Imported a roster: %(added)s added, %(changed)s changed, %(dropped)s dropped")
    added = len(effects) - changed - same
    audit.record(db, actor, course, message, added=added, changed=changed, dropped=len(dropped))


def step_for(
    actor: User, person: Student, role: Role, account: User | None, member: Member | None
) -> Step:
    """What is left empty stays as it is, and so do the details of an account managed elsewhere."""
    if not account:
        return Step(person)
    # A login can outlast an ID that was mistyped, and that ID may be somebody else's.
    is_known = member and normal_login(person.id) == normal_login(member.student_id)
    by_login = not member or (normal_login(person.id) == account.login and not is_known)
    if by_login and not is_same_person(account, person.name, person.email):
        message = N_("The ID %(id)s belongs to someone with another name and email, on this site.")
        raise Objection(message, "login", id=person.id)
    if member and (member.role in STUDENT_ROLES) == role.is_staff:
        message = N_("%(id)s cannot be both staff and a student of this course.")
        raise Objection(message, "login", id=person.id)
    now = {"name": account.name, "email": account.email} if manages(actor, account) else {}
    if member:
        now |= {"id": member.student_id, "group": member.group.name if member.group else None}
        if member.unconfirmed:
            now.setdefault("email", member.invite_to)
    if person.id == person.email or (member and _lost_zeros(person.id, member.student_id)):
        now.pop("id", None)
    if group_key(now.get("group") or "") == group_key(person.group or ""):
        now.pop("group", None)
    wanted = person._asdict()
    replaced = {name: old for name, old in now.items() if wanted[name] not in (None, old)}
    return Step(person, account, member, replaced)


def take_steps(
    db: Session, actor: User, course: Course, role: Role, steps: Collection[Step]
) -> list[Member]:
    """In a number of queries that does not grow with the steps, the inserts aside."""
    groups = groups_named(db, course, (step.person.group for step in steps))
    aliases = set(db.scalars(select(Member.alias).filter_by(course=course)))
    foreign = foreign_courses(db, course)
    members = []
    with db.no_autoflush:
        for step in steps:
            person, account, member = step.person, step.account, step.member
            if not account:
                account = new_user(person.id, person.name)
                account.email, account.sponsored = person.email, not actor.is_admin
                account.surname_first = step.surname_first
            elif manages(actor, account):
                _set_details(actor, account, step)
            if not member:
                unconfirmed = bool(step.account) and needs_confirming(account, foreign)
                alias = new_alias(aliases.__contains__)
                aliases.add(alias)
                member = Member(course=course, user=account, alias=alias, unconfirmed=unconfirmed)
                db.add(member)
            if not step.member or "id" in step.replaced:
                member.roster_id = person.id
            if member.unconfirmed and person.email:
                member.invite_to = person.email
            if person.group:
                member.group = groups[person.group]
            member.role = role
            members.append(member)
    db.flush()
    _end_misdirected_links(db, actor, [step for step in steps if "email" in step.replaced])
    touch(db, [s.member.id for s in steps if s.member and s.replaced])
    return members


def _accounts(
    db: Session, members: list[Member], students: Collection[Student]
) -> dict[Student, User]:
    """By ID. Failing that, a student of the course whose ID lost its zeros, or by email."""
    logins = [normal_login(student.id) for student in students]
    known = select(User).where(User.login.in_(logins)).options(selectinload(User.memberships))
    by_id = {user.login: user for user in db.scalars(known)}
    by_id |= {normal_login(member.student_id): member.user for member in members}
    found: dict[Student, User] = {}
    taken: set[User] = set()
    for student, login in zip(students, logins, strict=True):
        if account := by_id.get(login):
            found[student] = account
            taken.add(account)
    left: defaultdict[str | None, list[User]] = defaultdict(list)
    for member in members:
        left[normal_login(member.student_id).lstrip("0")].append(member.user)
        left[member.user.email].append(member.user)
    for student, login in zip(students, logins, strict=True):
        for account in (*left[login.lstrip("0")], *left[student.email or "@"]):
            is_free = student not in found and account not in taken
            if is_free and is_same_person(account, student.name, None):
                found[student] = account
                taken.add(account)
    return found


def _lost_zeros(new_id: str, old_id: str) -> bool:
    return len(new_id) < len(old_id) and new_id.zfill(len(old_id)) == old_id


def _set_details(actor: User, account: User, step: Step) -> None:
    if "name" in step.replaced:
        account.name, account.surname_first = step.person.name, None
    account.surname_first = step.surname_first or account.surname_first
    if "email" in step.replaced:
        account.email = step.person.email
        account.sponsored = account.sponsored or not actor.is_admin


def _end_misdirected_links(db: Session, actor: User, steps: list[Step]) -> None:
    """A link that went to the old address must not outlive it."""
    end_links(db, [s.account.id for s in steps if s.account and manages(actor, s.account)])
    db.execute(delete(Link).where(Link.joins_id.in_([s.member.id for s in steps if s.member])))
