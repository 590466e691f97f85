"""Staff see the site as a student by playing a stand-in: an account that is nobody's.

It has no password, and its role keeps it out of every list of students.
"""

import secrets

from sqlalchemy import select
from sqlalchemy.orm import Session

from webapp.accounts import enrol, new_user
from webapp.models import Member, Role
from webapp.people.personal_data import erase
from webapp.standing import take_turn


def stand_in_for(db: Session, staff: Member, name: str) -> Member:
    take_turn(db, staff)
    stand_in = db.scalar(select(Member).filter_by(stands_in_for_id=staff.id))
    if not stand_in:
        user = new_user(f"stand-in:{secrets.token_hex(8)}", name)
        stand_in = enrol(db, staff.course, user, Role.STAND_IN)
        stand_in.stands_in_for_id = staff.id
    stand_in.user.language = staff.user.language
    return stand_in


def dismiss_stand_in(db: Session, staff: Member) -> None:
    if stand_in := db.scalar(select(Member).filter_by(stands_in_for_id=staff.id)):
        erase(db, stand_in)
