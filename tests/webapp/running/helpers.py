from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from bs4 import BeautifulSoup
from sqlalchemy import select

from webapp.models import Course, Member, User
from webapp.standing import progress_of_all

STAFF = "/courses/logic/staff"
WHY = {"reason": "As agreed"}


def in_minutes(minutes):
    return datetime.now(UTC).replace(second=0, microsecond=0) + timedelta(minutes=minutes)


def member_id(site, login):
    with site.session() as db:
        return db.scalar(select(Member.id).join(User).filter_by(login=login))


def progress(site, login="ada"):
    """Through the remembered path that the gradebook takes."""
    with site.session() as db:
        member = db.get(Member, member_id(site, login))
        return progress_of_all(db, member.course, [member])[member.id]


def change_maze(teacher, maze, action, login="ada", **form):
    path = f"{STAFF}/students/{member_id(teacher.site, login)}/mazes/{maze}"
    return teacher.post(path, data={"action": action, **WHY, **form})


def form_in(response):
    """What a browser would send from the page's main form, before any button is added."""
    form, sent = BeautifulSoup(response.text, "html.parser").select_one(".area form[method]"), {}
    for control in form.select("input[name], select[name]"):
        if control.name == "select":
            sent[control["name"]] = (control.select_one("[selected]") or control.option)["value"]
        elif control.get("type") not in ("checkbox", "radio") or control.has_attr("checked"):
            sent[control["name"]] = control.get("value", "on")
    return sent


def confirm(teacher, page, path="settings"):
    button = BeautifulSoup(page.text, "html.parser").select_one("[name=reviewed]")
    return teacher.post(f"{STAFF}/{path}", data=form_in(page) | {"reviewed": button["value"]})


def errors(response):
    found = BeautifulSoup(response.text, "html.parser").select(".mistake")
    return {each["id"].removesuffix("-error"): each.text for each in found}


def settings(site):
    with site.session() as db:
        return db.scalar(select(Course).filter_by(slug="logic")).settings


def in_madrid(minutes):
    """As a teacher types it. The offset keeps a test alive on the night that the clocks change."""
    return in_minutes(minutes).astimezone(ZoneInfo("Europe/Madrid")).isoformat()
