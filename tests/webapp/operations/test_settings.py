import pytest
from flask import request

from plman.errors import InputError
from tests.webapp.sites import Site
from webapp.settings import FILE_NAME, Settings, read_settings, write_settings


def test_the_file_is_read_back_and_the_environment_overrides_it(tmp_path, monkeypatch):
    written = Settings(url=" https://a.example/ ", smtp_url="smtp://m", mail_from='"Ñu" <a@b.c>')
    write_settings(tmp_path, written)
    assert read_settings(tmp_path) == written
    assert (written.url, (tmp_path / FILE_NAME).stat().st_mode & 0o77) == ("https://a.example", 0)
    monkeypatch.setenv("PLMAN_PROXIES", "2")
    monkeypatch.setenv("PLMAN_URL", "")
    monkeypatch.setenv("PLMAN_SMTP_URL", "")
    assert (read_settings(tmp_path).proxies, read_settings(tmp_path).url) == (2, "")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_each_example_works_however_the_file_is_saved(tmp_path, encoding):
    write_settings(tmp_path, Settings())
    lines = (tmp_path / FILE_NAME).read_text().splitlines()
    used = [line.removeprefix("# ") if " = " in line else f"{line} # é" for line in lines]
    (tmp_path / FILE_NAME).write_bytes("\r\n".join(used).encode(encoding))
    settings = read_settings(tmp_path)
    assert all(getattr(settings, name) for name in Settings.__struct_fields__)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("url = https://a.example", "line 1"),
        ('url = "a.example"', "must start with https://"),
        ('url = "https://a.example/plman"', "no path"),
        ('databse_url = ""', "unknown field `databse_url`"),
        ('database_url = "postgresql://me:hunter2/x@host/db"', "wrong host or port"),
        ('database_url = "postgresql:/me:hunter2@host/db"', "must start with postgresql://"),
        ('database_url = "postgresql://me:x@hunter2@host/db"', "write @ as %40"),
        ('redis_url = "redis://:12/hunter2@host"', "/ as %2F"),
        ('url = "https://a. example"', "names no host"),
        ('smtp_url = "smtp://me:hunter2@host"', "mail_from"),
        ('proxies = "some"', "proxies"),
    ],
)
def test_a_wrong_setting_is_named_without_its_password(tmp_path, line, cause):
    (tmp_path / FILE_NAME).write_text(line + "\n")
    with pytest.raises(InputError, match=cause) as refusal:
        read_settings(tmp_path)
    assert "hunter2" not in str(refusal.value)


def test_https_gives_secure_cookies_and_only_a_declared_proxy_is_believed(
    site, sandboxes, monkeypatch
):
    def visit(app):
        with app.test_client() as client:
            answer = client.get("/login", headers={"X-Forwarded-For": "192.0.2.1, 192.0.2.2"})
            return "Secure" in answer.headers["Set-Cookie"], request.remote_addr

    assert visit(site.app) == (False, "127.0.0.1")
    monkeypatch.setenv("PLMAN_URL", "https://plman.example")
    monkeypatch.setenv("PLMAN_PROXIES", "1")
    assert visit(Site(site.installation.folder, sandboxes).app) == (True, "192.0.2.2")
