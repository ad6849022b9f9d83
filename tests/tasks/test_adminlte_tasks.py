"""Widgets that we did not write, by refs alone."""

from egosnap import NotActionableError
from egosnap_conformance.helpers import ref, refused


def hinted(page, hint):
    return next(node.ref for node in page.snapshot().refs.values() if node.hint == hint)


def test_select2_and_masks(browser, adminlte):
    page = browser.page
    page.goto(adminlte + "pages/forms/advanced.html")
    page.select(ref(page, "Alabama", "combobox"), "Texas")
    page.select(hinted(page, "Multiple"), ["Texas", "Alaska"])
    chosen = "[$('select.select2').first().val(), $('select.select2[multiple]').first().val()]"
    assert page.evaluate(chosen) == ["Texas", ["Alaska", "Texas"]]

    outcome = page.fill(hinted(page, "US phone mask"), "5551234567")
    assert 'reformatted it as "(555) 123-4567"' in str(outcome)
    with refused(page, NotActionableError, "did not keep the text"):
        page.fill(hinted(page, "US phone mask"), "555123456789")


def test_summernote(browser, adminlte):
    page = browser.page
    page.goto(adminlte + "pages/forms/editors.html")
    [editor] = [n for n in page.snapshot().refs.values() if n.value == "Place some text here"]
    page.fill(editor.ref, "नमस्ते 👋\nSecond line")
    saved = page.evaluate("$('#summernote').summernote('code')")
    assert "नमस्ते 👋" in saved
    assert "Second line" in saved
    assert "Place" not in saved


def test_datatable(browser, adminlte):
    page = browser.page
    page.goto(adminlte + "pages/tables/data.html")
    page.fill(ref(page, "Search:"), "gecko")
    page.wait(text="Showing 1 to 10 of 20 entries")
    outcome = page.click(ref(page, "Next", nth=1))
    assert "Showing 11 to 20 of 20 entries" in str(outcome.changes)


def test_bootstrap_modal(browser, adminlte):
    page = browser.page
    page.goto(adminlte + "pages/UI/modals.html")
    behind = ref(page, "Launch Large Modal")
    page.click(ref(page, "Launch Default Modal"))
    page.wait(text="One fine body")
    with refused(page, NotActionableError, "covered by|moving"):
        page.click(behind)
    page.click(ref(page, "Close", nth=1))
    page.wait(text="One fine body", gone=True)
    assert ref(page, "Launch Large Modal") == behind
