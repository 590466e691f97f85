"""What the tests about people do on the site."""

import io
import re

from sqlalchemy import select

from webapp.models import Member, User

PASSWORD = "correct horse"
HEADER = "id,name,email,group\n"


def people(course="logic"):
    return f"/courses/{course}/staff/people"


def preview(teacher, text, course="logic"):
    file = io.BytesIO(text if isinstance(text, bytes) else text.encode())
    return teacher.post(f"{people(course)}/roster", data={"file": (file, "roster.csv")})


def import_rows(teacher, rows, course="logic", header=HEADER, **form):
    page = preview(teacher, header + rows, course)
    assert page.status_code == 200, page.text
    form["previewed"] = re.search('name="previewed" value="(.*?)"', page.text)[1]
    assert teacher.post(f"{people(course)}/roster", data=form).status_code == 302


def account(site, login):
    with site.session() as db:
        return db.scalar(select(User).filter_by(login=login))


def member(site, login, course="logic"):
    with site.session() as db:
        found = select(Member).where(Member.user.has(login=login), Member.course.has(slug=course))
        if found := db.scalar(found):
            _ = found.user, found.group, found.assists
        return found


def page_of(site, login, course="logic"):
    return f"{people(course)}/{member(site, login, course).id}"


def links_in(text):
    return re.findall("/link/[a-z2-7]{24}", text)


def link_from(teacher, login, course="logic"):
    """None if the site refuses."""
    page = teacher.post(f"{page_of(teacher.site, login, course)}/link", data={"way": "slips"})
    return next(iter(links_in(page.text)), None)


def stranger(site, address="127.0.0.1"):
    """A browser with no login."""
    visitor = site.app.test_client()
    visitor.site = site
    visitor.environ_base["REMOTE_ADDR"] = address
    return with_token(visitor)


def with_token(visitor):
    page = visitor.get("/login").text
    visitor.environ_base["HTTP_X_CSRFTOKEN"] = re.search('token" content="(.*)"', page)[1]
    return visitor


def use(site, link, password=PASSWORD, email=""):
    """The browser that is then logged in, or None."""
    visitor = stranger(site)
    answer = visitor.post(link, data={"password": password, "email": email})
    return visitor if answer.status_code == 302 else None


def log_in(visitor, login, password=PASSWORD):
    return visitor.post("/login", data={"login": login, "password": password}).status_code
