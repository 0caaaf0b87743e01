"""A page that is killed in the midst of a task, and what it leaves behind."""

from tests.e2e.database import storage_of

# The page stops dead just before the call for which `isTime` is first true.
_STOP = """{
  const real = %(method)s, isTime = %(when)s;
  let calls = 0;
  %(method)s = function (...given) {
    if (isTime(++calls, ...given)) for (console.info("stopped"); ; );
    return real.apply(this, given);
  };
}"""


def stopping_at(interface, method, when):
    """A script. `when` is a function of the call's number, from 1, and of its arguments."""
    return _STOP % {"method": f"{interface}.prototype.{method}", "when": when}


def kill_when_stopped(page, act):
    with page.expect_console_message(lambda message: message.text == "stopped"):
        act()
    page.close()


def storage_left(context, site):
    """Read from a blank page, which starts nothing."""
    with context.new_page() as page:
        page.route(site.url, lambda route: route.fulfill(content_type="text/html", body=""))
        page.goto(site.url)
        return storage_of(page)
