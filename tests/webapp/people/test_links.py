"""Invitations, resets and passwords."""

import email
import email.policy
import socketserver
from datetime import timedelta
from threading import Thread

import pytest
from sqlalchemy import select, update

from plman.tables import read_table
from tests.webapp.people.acting import (
    PASSWORD,
    import_rows,
    link_from,
    links_in,
    log_in,
    people,
    stranger,
    use,
)
from webapp.models import Base, Job, Link, utc_now
from webapp.people import mail
from webapp.settings import Settings

INVITATIONS = f"{people()}/invitations"
ROWS = "1,Íñigo Gil,inigo@ua.es,A\n2,Eva Sol,,B\n3,Leo Paz,unknown@ua.es,A\n"


class MailServer(socketserver.StreamRequestHandler):
    def handle(self):
        self.wfile.write(b"220 ready\r\n")
        sent_before = len(self.server.inbox)
        for line in self.rfile:
            answer = b"250 fine"
            if self.server.is_down or len(self.server.inbox) > sent_before + 25:
                answer = b"421 come back later"
            elif b"unknown@" in line:
                answer = b"550 no such mailbox"
            elif line.upper().startswith(b"QUIT"):
                answer = b"221 bye"
            elif line.upper().startswith(b"DATA"):
                self.wfile.write(b"354 go on\r\n")
                data = b"".join(iter(self.rfile.readline, b".\r\n"))
                self.server.inbox.append(email.message_from_bytes(data, policy=email.policy.SMTP))
            self.wfile.write(answer + b"\r\n")


@pytest.fixture
def server(site):
    with socketserver.TCPServer(("127.0.0.1", 0), MailServer) as server:
        server.inbox, server.is_down = [], False
        site.installation.settings = Settings(
            url="https://plman.example.edu",
            smtp_url=f"smtp://127.0.0.1:{server.server_address[1]}",
            mail_from="PLMan <plman@example.edu>",
        )
        Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def test_a_link_works_once_and_is_not_used_up_by_opening_it(site, teacher):
    import_rows(teacher, ROWS)
    link = link_from(teacher, "1")
    for _time in range(2):
        assert "Íñigo Gil" in stranger(site).get(link).text
    assert not use(site, link, "short")
    assert use(site, link).get("/").location == "/courses/logic"
    assert stranger(site).get(link).status_code == 410
    assert not use(site, link, "another password")
    assert log_in(stranger(site), "1") == 302


def test_a_link_expires_is_replaced_and_is_stored_only_as_a_hash(site, teacher, ada):
    old, new = link_from(teacher, "ada"), link_from(teacher, "ada")
    assert [stranger(site).get(link).status_code for link in (old, new)] == [410, 200]
    with site.session.begin() as db:
        everything = [db.execute(select(table)).all() for table in Base.metadata.sorted_tables]
        assert new.removeprefix("/link/") not in str(everything)
        db.execute(update(Link).values(expires_at=utc_now() - timedelta(seconds=1)))
    assert not use(site, new)


def test_a_reset_ends_old_logins_and_tokens(site, teacher, ada):
    token = ada.post("/account").text.partition('id="token">')[2][:46]
    headers = {"Authorization": f"Bearer {token}"}
    assert stranger(site).get("/api/mazes", headers=headers).status_code == 200
    use(site, link_from(teacher, "ada"))
    assert ada.get("/api/mazes").status_code == 401
    assert stranger(site).get("/api/mazes", headers=headers).status_code == 401


def test_without_mail_a_list_is_handed_out_and_nobody_is_invited_twice(site, teacher):
    import_rows(teacher, ROWS)
    assert teacher.post(INVITATIONS, data={"way": "mail"}).status_code == 400
    first = links_in(teacher.post(INVITATIONS, data={"way": "slips", "group": 1}).text)
    _header, rest = read_table(teacher.post(INVITATIONS, data={"way": "file"}).data)
    assert (len(first), rest.cells[:4]) == (2, ["2", "Eva Sol", "", "B"])
    assert all(use(site, link) for link in (*first, *links_in(rest.cells[4])))


def test_invitations_are_mailed_and_a_bad_address_stops_no_other(site, teacher, server):
    import_rows(teacher, ROWS)
    teacher.post("/language", data={"language": "es"})
    teacher.post(INVITATIONS, data={"way": "mail"})
    site.work()
    [message] = server.inbox
    assert (message["To"], message["Subject"]) == ("inigo@ua.es", "Tu invitación a PLMan")
    assert "Íñigo Gil" in message.get_content()
    teacher.post("/language", data={"language": "en"})
    page = teacher.get(people()).text
    assert all(state in page for state in ("Invited", "Not invited", "Email refused"))
    assert use(site, *links_in(message.get_content()))


def test_a_class_is_mailed_through_a_server_that_limits_each_connection(site, teacher, server):
    import_rows(teacher, "".join(f"{n},Name {n},{n}@ua.es,\n" for n in range(45)))
    teacher.post(INVITATIONS, data={"way": "mail"})
    site.work()
    assert sorted(m["To"] for m in server.inbox) == sorted(f"{n}@ua.es" for n in range(45))


def test_mail_waits_for_a_server_that_is_down(site, teacher, server):
    import_rows(teacher, ROWS)
    server.is_down = True
    teacher.post(INVITATIONS, data={"way": "mail"})
    site.work()
    assert "come back later" in teacher.get(INVITATIONS).text
    server.is_down = False
    with site.session.begin() as db:
        db.execute(update(Job).values(due_at=utc_now()))
    site.work()
    assert len(server.inbox) == 1


def test_mail_to_another_machine_is_never_sent_in_the_clear(site, server, monkeypatch):
    monkeypatch.setattr(mail, "_THIS_MACHINE", ())
    with pytest.raises(OSError, match="STARTTLS"), mail.connected(site.installation.settings):
        pass


def test_a_forgotten_password_is_mailed_to_the_public_address(site, teacher, server):
    import_rows(teacher, ROWS)
    invitation = link_from(teacher, "1")
    visitor = stranger(site)

    def ask(login):
        page = visitor.post("/forgot", data={"login": login}, headers={"Host": "localhost:666"})
        return page.status_code, page.text.partition("<main")[2]

    assert ask("INIGO@ua.es") == ask("nobody")
    site.work()
    [text] = (message.get_content() for message in server.inbox)
    assert f"https://plman.example.edu{links_in(text)[0]}" in text
    assert visitor.get(invitation).status_code == 200
    assert use(site, *links_in(text))
    assert [ask("1")[0] for _time in range(4)] == [200, 200, 200, 429]


def test_changing_a_password_needs_the_old_one_and_ends_other_logins(site, teacher, ada):
    here, elsewhere = use(site, link_from(teacher, "ada")), site.logged_in("ada")
    form = {"current": "a guess", "password": "battery staple", "email": "ada@ua.es"}
    assert here.post("/account/password", data=form).status_code == 422
    here.post("/account/password", data=form | {"current": PASSWORD})
    assert "ada@ua.es" in here.get("/account").text
    assert elsewhere.get("/api/mazes").status_code == 401
    assert [log_in(stranger(site), "ada", p) for p in (PASSWORD, "battery staple")] == [401, 302]


def test_a_classmates_guesses_do_not_lock_out_a_browser_that_is_known(site, teacher, ada):
    use(site, link_from(teacher, "ada"))
    own, classmate = stranger(site), stranger(site)
    assert log_in(own, "ada") == 302
    assert [log_in(classmate, "ada", "guess") for _time in range(11)][-2:] == [401, 429]
    assert (log_in(classmate, "ada"), log_in(own, "ada")) == (429, 302)


def test_guesses_from_many_addresses_are_limited_too(site, teacher, ada):
    use(site, link_from(teacher, "ada"))
    guesser, answers = stranger(site), []
    for number in range(151):
        guesser.environ_base["REMOTE_ADDR"] = f"192.0.2.{number}"
        answers.append(log_in(guesser, "ada", "guess"))
    assert answers == [401] * 150 + [429]


def test_the_language_can_be_switched_after_a_login_has_expired(site):
    visitor, form = site.app.test_client(), {"language": "es", "next": "/courses/logic"}
    page = visitor.post("/language", data=form, follow_redirects=True)
    assert (page.status_code, page.request.path, 'lang="es"' in page.text) == (200, "/login", True)
    forged = visitor.post("/language", data=form, headers={"Sec-Fetch-Site": "cross-site"})
    assert forged.status_code == 400
