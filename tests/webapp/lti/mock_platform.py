"""An LMS on a loopback port, which is as strict as LTI 1.3, its security framework and AGS 2.0."""

import json
import re
import secrets
import time
from contextlib import contextmanager
from datetime import datetime
from functools import cache
from threading import Thread

import jwt
from cryptography.hazmat.primitives.asymmetric import rsa
from flask import Flask, abort, render_template_string, request
from werkzeug.serving import make_server

CLAIM = "https://purl.imsglobal.org/spec/lti/claim/"
AGS = "https://purl.imsglobal.org/spec/lti-ags/"
ROLE = "http://purl.imsglobal.org/vocab/lis/v2/membership"
LEARNER, INSTRUCTOR = f"{ROLE}#Learner", f"{ROLE}#Instructor"
CLIENT_ID = "plman-client"

_ACTIVITY = {"Initialized", "Started", "InProgress", "Submitted", "Completed"}
_GRADING = {"FullyGraded", "Pending", "PendingManual", "Failed", "NotReady"}
_POSTS_ITSELF = """<form method="post" action="{{ url }}">{% for name, value in form.items() %}
<input type="hidden" name="{{ name }}" value="{{ value }}">{% endfor %}</form>
<script>document.forms[0].submit()</script>"""


@cache
def key(_name):
    return rsa.generate_private_key(65537, 2048)


def person(subject, role=LEARNER, student_id=None, **claims):
    registry = {f"{CLAIM}lis": {"person_sourcedid": student_id}} if student_id else {}
    roles = [role] if isinstance(role, str) else role
    return {"sub": subject, "name": f"{subject} of LMS", f"{CLAIM}roles": roles} | registry | claims


class MockPlatform:
    def __init__(self, tool_url, tool_keys):
        self.tool_url, self.tool_keys = tool_url, tool_keys
        self.user = None
        """The claims of whoever is logged in."""
        self.scores = []
        """Each accepted score, with its `column`."""
        self.trouble = lambda _score: None
        """May return an answer to give in place of taking a score."""
        self._tokens, self._assertions = {}, set()
        self.app = Flask(__name__)
        self.app.get("/course")(self._course)
        self.app.get("/start")(self._start)
        self.app.get("/auth")(self._auth)
        self.app.get("/keys")(self._keys)
        self.app.post("/token")(self._token)
        self.app.post("/columns/<column>/scores")(self._score)

    @contextmanager
    def running(self, host="127.0.0.1"):
        server = make_server("127.0.0.1", 0, self.app, threaded=True)
        self.url = f"http://{host}:{server.port}"
        thread = Thread(target=server.serve_forever, args=[0.02])
        thread.start()
        try:
            yield self
        finally:
            server.shutdown()
            thread.join()

    def registration(self, **changes):
        urls = {f"{name}_url": f"{self.url}/{name}" for name in ("auth", "keys", "token")}
        ids = {"issuer": self.url, "client_id": CLIENT_ID, "deployment_ids": "d1, d2"}
        return {"name": "Campus", "vouches": "student_id"} | urls | ids | changes

    def login_request(self):
        return {
            "iss": self.url,
            "client_id": CLIENT_ID,
            "login_hint": self.user["sub"],
            "lti_message_hint": '{"a": "b&c"}',
            "target_link_uri": f"{self.tool_url}/lti/launch",
        }

    def claims_for(self, asked):
        """Checks an authentication request."""
        hints = {name: self.login_request()[name] for name in ("login_hint", "lti_message_hint")}
        assert asked == hints | {
            "scope": "openid",
            "response_type": "id_token",
            "response_mode": "form_post",
            "prompt": "none",
            "client_id": CLIENT_ID,
            "redirect_uri": f"{self.tool_url}/lti/launch",
            "state": asked["state"],
            "nonce": asked["nonce"],
        }
        return {
            "iss": self.url,
            "aud": CLIENT_ID,
            "iat": int(time.time()),
            "exp": int(time.time()) + 300,
            "nonce": asked["nonce"],
            f"{CLAIM}message_type": "LtiResourceLinkRequest",
            f"{CLAIM}version": "1.3.0",
            f"{CLAIM}deployment_id": "d1",
            f"{CLAIM}target_link_uri": f"{self.tool_url}/lti/launch",
            f"{CLAIM}context": {"id": "c1", "title": "Lógica 101"},
            **self.activity("1"),
        } | self.user

    def activity(self, name):
        column = f"{self.url}/columns/{name}?type=7"
        return {
            f"{CLAIM}resource_link": {"id": name, "title": f"Mazes {name}"},
            f"{AGS}claim/endpoint": {"scope": [f"{AGS}scope/score"], "lineitem": column},
        }

    def signed(self, claims, signer="platform", kid="k1"):
        given = {name: value for name, value in claims.items() if value is not None}
        return jwt.encode(given, key(signer), "RS256", {"kid": kid})

    def marks(self, column="1"):
        """What its gradebook shows now: (given, maximum) for each user."""
        last = {score["userId"]: score for score in self.scores if score["column"] == column}
        return {
            user: (score["scoreGiven"], score["scoreMaximum"])
            for user, score in last.items()
            if "scoreGiven" in score and score["gradingProgress"] == "FullyGraded"
        }

    def _course(self):
        page = self.app.make_response('<iframe src="/start" width="900" height="500"></iframe>')
        page.set_cookie("lms", "logged-in", samesite="Lax")
        return page

    def _start(self):
        url, form = f"{self.tool_url}/lti/login", self.login_request()
        return render_template_string(_POSTS_ITSELF, url=url, form=form)

    def _auth(self):
        assert request.cookies["lms"] == "logged-in"
        token = self.signed(self.claims_for(request.args.to_dict()))
        form = {"id_token": token, "state": request.args["state"]}
        return render_template_string(_POSTS_ITSELF, url=request.args["redirect_uri"], form=form)

    def _keys(self):
        public = jwt.algorithms.RSAAlgorithm.to_jwk(key("platform").public_key(), as_dict=True)
        return {"keys": [public | {"kid": "k1", "alg": "RS256"}]}

    def _token(self):
        form, assertion = request.form, request.form["client_assertion"]
        assert request.mimetype == "application/x-www-form-urlencoded"
        assert form["grant_type"] == "client_credentials"
        kind = "urn:ietf:params:oauth:client-assertion-type:jwt-bearer"
        assert form["client_assertion_type"] == kind
        assert form["scope"] == f"{AGS}scope/score"
        keys = jwt.PyJWKSet.from_dict(self.tool_keys())
        claims = jwt.decode(
            assertion,
            keys[jwt.get_unverified_header(assertion)["kid"]].key,
            ["RS256"],
            audience=f"{self.url}/token",
            issuer=CLIENT_ID,
            subject=CLIENT_ID,
            options={"require": ["sub", "iat", "exp", "jti"]},
        )
        assert claims["jti"] not in self._assertions
        self._assertions.add(claims["jti"])
        token = secrets.token_hex()
        self._tokens[token] = form["scope"]
        return {"access_token": token, "token_type": "Bearer", "expires_in": 3600}

    def _score(self, column):
        if self._tokens.get(request.authorization.token) != f"{AGS}scope/score":
            abort(401)
        if request.content_type != "application/vnd.ims.lis.v1.score+json":
            abort(415)
        score = json.loads(request.data) | {"column": column}
        assert request.args["type"] == "7"
        assert score["activityProgress"] in _ACTIVITY
        assert score["gradingProgress"] in _GRADING
        assert "scoreGiven" not in score or (score["scoreGiven"] >= 0 < score["scoreMaximum"])
        assert re.fullmatch(r"[\d-]{10}T[\d:]{8}\.\d+(Z|[+-]\d\d:\d\d)", score["timestamp"])
        moment = datetime.fromisoformat(score["timestamp"])
        own = [s for s in self.scores if (s["userId"], s["column"]) == (score["userId"], column)]
        if own and moment <= datetime.fromisoformat(own[-1]["timestamp"]):
            abort(409)
        if answer := self.trouble(score):
            return answer
        self.scores.append(score)
        return "", 204
