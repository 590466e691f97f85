"""What a launch must prove."""

import time
from datetime import timedelta

import jwt
from sqlalchemy import func, select, update

from tests.webapp.lti.mock_platform import CLAIM, CLIENT_ID, person
from tests.webapp.sites import Site
from webapp.models import Handshake, LmsIdentity, Platform, utc_now

EVE = person("eve", student_id="007")


def test_a_token_that_is_wrong_in_any_way_opens_nothing(site, lms):
    now = int(time.time())
    wrong_claims = {
        "Audience": {"aud": "another-tool"},
        "another tool": {"aud": [CLIENT_ID, "another-tool"]},
        "issued to another": {"azp": "another-tool"},
        "issuer": {"iss": "https://other.example"},
        "deployment ID": {f"{CLAIM}deployment_id": "d3"},
        "expired": {"exp": now - 120},
        "exp&#34;": {"exp": None},
        "not yet valid": {"iat": now + 3600},
        "nonce": {"nonce": "guessed"},
        "version": {f"{CLAIM}version": "1.1"},
        "deep linking": {f"{CLAIM}message_type": "LtiDeepLinkingRequest"},
        "sub": {"sub": None},
        "context": {f"{CLAIM}context": None},
        "array": {f"{CLAIM}roles": "Instructor"},
    }
    forgeries = {
        "Signature verification": lambda claims: lms.signed(claims, signer="forger"),
        "No key": lambda claims: lms.signed(claims, kid="k2"),
        "fits the token": lambda claims: jwt.encode(claims, None, "none", {"kid": "k1"}),
        "No key at": lambda claims: jwt.encode(claims, "k" * 32, "HS256", {"kid": "k1"}),
        "segments": lambda _claims: "rubbish",
    } | {
        cause: lambda claims, change=change: lms.signed(claims | change)
        for cause, change in wrong_claims.items()
    }
    for cause, forge in forgeries.items():
        state, claims = lms.begin(lms.browser(), EVE)
        answer = lms.post(state, forge(claims))
        assert (answer.status_code, cause in answer.text) == (400, True), cause
    with site.session() as db:
        assert not db.scalar(select(func.count(Handshake.launch)))
        assert not db.scalar(select(LmsIdentity))


def test_a_clock_that_is_a_little_ahead_and_a_list_of_audiences_are_accepted(lms):
    ahead = {"iat": int(time.time()) + 30, "aud": ["other", CLIENT_ID], "azp": CLIENT_ID}
    assert lms.login_of(lms.launch(EVE | ahead)) == "007"


def test_a_launch_is_used_once_whichever_process_gets_it(site, lms, sandboxes):
    browser = lms.browser()
    state, claims = lms.begin(browser, EVE)
    token, other = lms.signed(claims), Site(site.installation.folder, sandboxes)
    onward = other.app.test_client().post("/lti/launch", data={"state": state, "id_token": token})
    other.installation.engine.dispose()
    assert "already used" in lms.post(state, token).text
    assert browser.get(onward.location).location == "/courses/logic"
    assert "already used" in browser.get(onward.location).text
    fresh_state, _claims = lms.begin(browser, EVE)
    assert "nonce" in lms.post(fresh_state, token).text


def test_a_launch_ends_only_in_the_browser_that_began_it(lms):
    victim = lms.browser()
    state, claims = lms.begin(lms.browser(), EVE)
    assert "another browser" in victim.get(lms.post(state, lms.signed(claims)).location).text
    assert lms.login_of(victim) is None


def test_the_state_alone_does_not_collect_anothers_launch(lms):
    thief = lms.browser()
    state, claims = lms.begin(thief, EVE)
    lms.post(state, lms.signed(claims))
    for guess in ("", state, "%00"):
        assert thief.get(f"/lti/arrive?ticket={guess}").status_code == 400


def test_a_launch_expires_and_is_cleared_away(site, lms):
    state, claims = lms.begin(lms.browser(), EVE)
    with site.session.begin() as db:
        db.execute(update(Handshake).values(expires_at=utc_now() - timedelta(seconds=1)))
    assert "expired" in lms.post(state, lms.signed(claims)).text
    lms.begin(lms.browser(), EVE)
    with site.session() as db:
        assert db.scalar(select(func.count(Handshake.id))) == 1


def test_a_key_set_that_is_not_one_is_named_and_not_quoted(site, lms):
    with site.session.begin() as db:
        db.execute(update(Platform).values(keys_url=f"{lms.url}/course"))
    state, claims = lms.begin(lms.browser(), EVE)
    page = lms.post(state, lms.signed(claims)).text
    assert "No key at" in page
    assert "iframe" not in page


def test_only_the_hand_off_may_be_framed_and_it_starts_nothing(site, lms):
    lms.user, browser = EVE, lms.browser()
    framed = browser.post("/lti/login", data=lms.login_request())
    assert "frame-ancestors *" in framed.headers["Content-Security-Policy"]
    assert "Set-Cookie" not in framed.headers
    assert "<form" not in framed.text
    assert "frame-ancestors 'none'" in browser.get("/login").headers["Content-Security-Policy"]


def test_an_unknown_platform_is_not_redirected_to(lms):
    lms.user = EVE
    for change in ({"iss": "https://other.example"}, {"client_id": "other"}):
        query = lms.login_request() | change | {"in": "document"}
        assert "not registered" in lms.browser().get("/lti/login", query_string=query).text


def test_a_registration_is_checked_and_comes_back_as_typed(unlinked, admin):
    wrong = {
        "keys_url": "http://lms.example/keys",
        "auth_url": "javascript:alert(1)",
        "deployment_ids": " , ",
        "client_id": CLIENT_ID,
    }
    page = admin.post("/admin/lms", data=unlinked.registration(**wrong))
    assert page.status_code == 422
    assert all(f'id="{name}-error"' in page.text for name in wrong)
    assert 'value="http://lms.example/keys"' in page.text
    [published] = unlinked.tool_keys()["keys"]
    assert set(published) == {"alg", "e", "kid", "kty", "n", "use"}


def test_removing_a_platform_ends_its_launches_and_keeps_the_students(lms, admin, teacher):
    lms.launch(EVE)
    assert admin.post("/admin/lms/1", data={"remove": "1"}).status_code == 302
    assert "not registered" in lms.browser().post("/lti/login", data=lms.login_request()).text
    assert "eve of LMS" in teacher.get("/courses/logic/staff").text
