"""Every page that a GET opens has no serious accessibility fault, and doesn't scroll sideways."""

from importlib.resources import files

import pytest
from django.conf import settings
from django.contrib.auth.models import User

from tests.people import client_of
from tests.site import OWNER, address, routes, sample_values

AXE = (files("axe_playwright_python") / "axe.min.js").read_text(encoding="utf-8")
FAULTS = """async (runOnly) => {
  const options = { resultTypes: ["violations"], preload: false, iframes: false, ...(runOnly && { runOnly }) };
  const { violations } = await axe.run(options);
  const faults = violations
    .filter(({ impact }) => ["serious", "critical"].includes(impact))
    .map(({ id, nodes }) => `${id}: ${nodes.slice(0, 3).map(({ target }) => target).join(" | ")}`);
  const { scrollWidth, clientWidth } = document.documentElement;
  return scrollWidth > clientWidth ? [...faults, `scrolls sideways to ${scrollWidth} px`] : faults;
}"""
# The second look is tried only on the rules that colours and width can change.
LOOKS = [("light", 1280, None), ("dark", 375, ["color-contrast", "link-in-text-block", "scrollable-region-focusable"])]
# What a route's sample address doesn't show.
OTHER_STATES = ["/runs/{skipped_run_id}", "/c/{slug}/setup/profile?edit=section.wanted"]


def is_whole_page(reply):
    return reply.status_code == 200 and reply.getvalue().lower().lstrip().startswith(b"<!doctype html")


@pytest.fixture
def values(transactional_db, candidate, run_posting):
    return sample_values(candidate, run_posting)


def test_every_page_is_accessible_and_fits(values, page, live_server):
    owner = client_of(User.objects.get(username=OWNER))
    paths = [address(route, values) for route in routes()]
    paths = [path for path in paths if is_whole_page(owner.get(path))]
    paths += [state.format(**values) for state in OTHER_STATES]
    session = owner.cookies[settings.SESSION_COOKIE_NAME]
    page.context.add_cookies([{"name": session.key, "value": session.value, "url": live_server.url}])

    faults = []
    for path in paths:
        page.goto(path)
        # Evaluated through the debugger, so the page's content security policy stays as it is.
        page.evaluate(AXE)
        for scheme, width, rules in LOOKS:
            page.emulate_media(color_scheme=scheme)
            page.set_viewport_size({"width": width, "height": 900})
            faults += [f"{path} ({scheme}, {width} px) {fault}" for fault in page.evaluate(FAULTS, rules)]

    assert {"/", "/sign-in", f"/runs/{values['run_id']}"} <= set(paths)
    assert not faults, "\n".join(faults)

    page.evaluate("document.body.append(Object.assign(document.createElement('iframe'), { width: 900 }))")
    assert [fault.split()[0] for fault in page.evaluate(FAULTS)] == ["frame-title:", "scrolls"], "The checks are blind."
