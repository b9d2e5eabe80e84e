"""With a public HTTPS address: the site behind a real nginx, configured as the docs have it."""

import re
import shutil
import socket
from email import message_from_bytes, policy
from importlib.util import find_spec
from types import SimpleNamespace

import pytest
from aiosmtpd.controller import Controller

from dorasite.middleware import LARGEST_REQUEST
from quizzes.tests.person import PASSWORD
from scripts.load.browser import PRACTICE, Browser
from scripts.load.servers import Site, find_program, free_port, has_ipv6, nginx


@pytest.fixture(scope="module", params=["serve", "granian"])
def public(request, prepared, tmp_path_factory, lacking):
    granian = request.param == "granian"
    if not (find_program("nginx") and find_program("openssl")) or (granian and not find_spec("granian")):
        lacking("no nginx or openssl, or the `granian` extra is not installed")
    folder, port, mail = tmp_path_factory.mktemp("public"), free_port(), []

    class Inbox:
        async def handle_DATA(self, server, session, envelope):
            mail.append(message_from_bytes(envelope.content, policy=policy.default))
            return "250 OK"

    smtp = Controller(Inbox(), hostname="127.0.0.1", port=free_port(), ready_timeout=30)
    settings = {
        "DORASITE_URL": f"https://localhost:{port}",
        "DORASITE_PROXIES": "127.0.0.1",
        "DORASITE_MAIL": f"smtp://127.0.0.1:{smtp.port}",
    }
    site = Site(shutil.copytree(prepared, folder / "data"), settings, granian=granian)
    smtp.start()
    with site, nginx(folder, port, site) as certificate:
        yield SimpleNamespace(
            site=site,
            port=port,
            url=settings["DORASITE_URL"],
            mail=mail,
            visit=lambda source="127.0.0.5": Browser(port, certificate, source),
        )
    smtp.stop()


def test_the_deployment_check_is_clean(public):
    assert "no issues" in public.site.manage("check", "--deploy", "--fail-level", "WARNING").stdout


def test_cookies_are_secure_and_practice_works(public):
    browser = public.visit()
    replies = [browser.fetch(PRACTICE), browser.sign_up("secure")]
    cookies = [cookie for reply in replies for cookie in reply.headers.get_all("Set-Cookie")]
    assert {"guest", "csrftoken", "sessionid"} <= {cookie.partition("=")[0] for cookie in cookies}
    assert all("Secure" in cookie for cookie in cookies)
    assert replies[0].headers["Strict-Transport-Security"] == "max-age=31536000"
    browser.play(2)
    assert browser.stored() == 2


@pytest.mark.parametrize("public", ["serve"], indirect=True)
def test_an_upload_over_nginxs_limit_is_refused_in_the_visitors_language(public, browser, tmp_path):
    with (tmp_path / "film.mp4").open("wb") as film:
        film.truncate(2 * LARGEST_REQUEST)
    with browser.new_context(java_script_enabled=False, ignore_https_errors=True, locale="ja") as context:
        page = context.new_page()
        page.goto(f"{public.url}/games/")
        page.set_input_files("[type=file]", film.name)
        page.click("#bring button.primary")
        page.wait_for_url("**/too-large/")
        assert "大きすぎる" in page.inner_text("main")


@pytest.mark.skipif(not has_ipv6(), reason="this machine has no IPv6")
def test_nginx_listens_on_ipv6(public):
    with socket.create_connection(("::1", public.port)) as connection:
        connection.sendall(b"GET / HTTP/1.0\r\n\r\n")
        assert connection.recv(8) == b"HTTP/1.1"


def test_a_form_from_another_origin_is_refused(public):
    browser = public.visit()
    form = {"ticket": browser.ask().ticket, "answer": "1"}
    assert browser.fetch(PRACTICE, form, {"Origin": "https://elsewhere.example"}).status == 403
    assert browser.fetch(PRACTICE, form | {"csrfmiddlewaretoken": "x" * 32}).status == 403
    assert browser.stored() == 0


def test_links_in_qr_codes_and_mail_use_the_public_address(public):
    teacher = public.visit()
    teacher.submit("/accounts/signup/", username="teacher", password=PASSWORD, email="teacher@example.org")
    page = teacher.submit("/classes/new/", name="Club").headers["Location"].partition("?")[0]
    assert f"{public.url}/join/" in teacher.fetch(page + "code/", headers={"Host": "127.0.0.1"}).text
    public.visit().submit("/accounts/forgot/", who="teacher")
    link = re.search(r"\S+/accounts/reset/\S+", public.mail[-1].get_content())[0]
    assert link.startswith(public.url + "/")


def test_the_clients_address_is_taken_from_the_proxy_and_not_from_the_client(public):
    browser = public.visit("127.0.0.9")
    browser.fetch("/accounts/login/")
    browser.fetch("/accounts/login/", {"username": "nobody", "password": "hunter2"}, {"X-Forwarded-For": "127.0.0.77"})
    log = public.site.log.read_text()
    assert "Refused a sign-in from 127.0.0.9" in log
    assert "127.0.0.77" not in log
    assert "hunter2" not in log


def test_nginx_logs_a_failure_without_the_token_in_its_path_or_referrer(public, tmp_path):
    with nginx(tmp_path, port := free_port(), Site(tmp_path / "not-running")) as certificate:
        browser, link = Browser(port, certificate), "/accounts/reset/1/TOKEN/"
        assert browser.fetch(link).status == browser.fetch("/", headers={"Referer": link}).status == 502
    logged = "".join(log.read_text() for log in tmp_path.glob("*.log"))
    assert "502" in logged
    assert "TOKEN" not in logged


def test_forwarding_headers_from_anybody_else_are_ignored(public):
    direct = Browser(public.site.port, source="127.0.0.9")
    reply = direct.fetch("/", headers={"X-Forwarded-Proto": "https"})
    assert (reply.status, reply.headers["Location"]) == (301, public.url + "/")
    assert direct.fetch("/healthz").status == 200
