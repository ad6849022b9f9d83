"""Handing elements to and from a Selenium suite."""

import pytest

from egosnap import Capability, StaleRefError
from egosnap_conformance.helpers import frame, ref, run

pytestmark = pytest.mark.needs(Capability.WEB_ELEMENTS)


@pytest.mark.quick
def test_a_ref_in_a_frame_yields_its_element_which_is_a_target(show, site):
    inner = site.add("""<button id="pay" onclick="this.textContent = 'Paid'">Pay</button>""")
    page = show("<title>Outer</title>" + frame(site.other_url(inner)))
    with page.element("iframe") as outer:
        driver = outer.parent
    depth = "return window === top"
    with page.element(ref(page, "Pay")) as element:
        assert element.get_attribute("id") == "pay"
        assert driver.execute_script(depth) is False
    assert driver.execute_script(depth) is True
    assert '[button] "Paid"' in str(page.click(element).changes)


def test_an_element_that_has_gone_is_refused(show):
    page = show("<button>Old</button>")
    with page.element("button") as element:
        run(page, "document.body.innerHTML = '<button>Old</button>'")
    with pytest.raises(StaleRefError):
        page.click(element)
