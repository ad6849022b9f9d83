"""The jobs in WordPress."""

from benchmarks.jobs.applications.wordpress.serving import PASSWORD, USER
from benchmarks.jobs.scripts._targets import button, field, link, named
from benchmarks.jobs.site import Site
from egosnap import Page


def _search(page: Page, address: str, things: str, words: str) -> None:
    page.goto(f"/wp-admin/{address}")
    page.fill(field(f"Search {things}:"), words)
    page.click(button(f"Search {things}"))


def _edit(page: Page, kind: str, title: str) -> None:
    _search(page, f"edit.php?post_type={kind}", f"{kind.title()}s", title)
    page.click(link(f"“{title}” (Edit)"))


def _expand(page: Page, panel: str) -> None:
    page.wait(button(panel))  # The editor draws some panels later than the rest.
    if "collapsed" in page.inspect(button(panel)).states:
        page.click(button(panel))


def _apply_to_all(page: Page, action: str) -> None:
    page.check(f"{named('checkbox', 'Select All')} >> nth=0")
    page.select("css:#bulk-action-selector-top", action)
    page.click("css:#doaction")


def sign_in(page: Page, site: Site) -> None:
    page.goto("/wp-admin/")
    page.fill(field("Username or Email Address"), USER)
    page.fill(field("Password"), PASSWORD)
    page.click(button("Log In"))
    page.click(link("New"))
    page.click(button("Close dialog"))  # The editor's guide, which is shown once.


def count_guides(page: Page, site: Site) -> str:
    page.goto("/wp-admin/edit.php")
    page.click(f"{link('fernleaf')} >> nth=0")
    page.select(named("combobox", "Filter by category"), "Growing guides")
    page.click(button("Filter"))
    return str(sum(row["Date"].startswith("Published") for row in page.rows("role:table")))


def find_donor(page: Page, site: Site) -> str:
    _search(page, "edit-comments.php", "Comments", "wheelbarrow")
    return page.inspect('role:row[has="donate"] >> role:link[name*="@"]').name


def publish_post(page: Page, site: Site) -> None:
    page.goto("/wp-admin/post-new.php")
    page.fill(field("Add title"), "Pruning day")
    _expand(page, "Categories")
    page.check(named("checkbox", "Workshops"))
    _expand(page, "Tags")
    page.type(named("combobox", "Add New Tag"), "orchard")
    page.press("Enter")
    page.click(button("Add default block"))
    page.type(None, "Meet at the shed at ten.")
    blocks = {"What to bring": "## ", "Gloves": "* ", "Secateurs": "", "Lunch": ""}
    for words, mark in blocks.items():
        page.press("Enter")
        for key in mark:  # It turns the block into one of another kind.
            page.press(key.strip() or "Space")
        page.type(None, words)
    page.click(button("Publish"))
    page.click(f"{named('region', 'Editor publish')} >> {button('Publish')}")
    page.wait(text="Post published.")


def change_hours(page: Page, site: Site) -> None:
    _edit(page, "page", "Opening hours")
    winter = "role:table >> nth=1"
    page.fill(f'{winter} >> role:input[for="Saturday"] >> nth=-1', "10:00-15:30")
    page.click(button("Update"))
    page.wait(text="Page updated.")


def featured_image(page: Page, site: Site) -> None:
    _edit(page, "post", "The new pond is finished")
    _expand(page, "Featured image")
    page.click(button("Set featured image"))
    page.upload('role:button[name*="Select Files"]', site.files / "pond-at-dawn.jpg")
    page.wait(link("Edit Image"))
    page.fill(field("Alt Text"), "Mist over the new pond")
    page.click(f"role:dialog >> {button('Set featured image')}")
    page.click(button("Update"))
    page.wait(text="Post updated.")


def schedule_draft(page: Page, site: Site) -> None:
    _edit(page, "post", "Spring newsletter")
    page.click('role:button[name*="Change date"]')
    page.select(named("combobox", "Month"), "March")
    for name, value in {"Year": "2035", "Day": "20", "Hours": "8", "Minutes": "30"}.items():
        page.fill(field(name), value)
    page.click(button("AM"))
    page.click(button("Schedule…"))
    page.click(button("Schedule"))
    page.wait(text="Post scheduled.")


def archive_posts(page: Page, site: Site) -> None:
    _search(page, "edit-tags.php?taxonomy=post_tag", "Tags", "plant sale 2022")
    page.click('role:row[has="plant sale 2022"] >> role:link[column="Count"]')
    _apply_to_all(page, "Edit")
    page.check(named("checkbox", "Archive"))
    page.select(named("combobox", "Comments"), "Do not allow")
    page.click(button("Update"))
    page.wait(text="posts updated.")


def reply_to_comment(page: Page, site: Site) -> None:
    _search(page, "edit-comments.php", "Comments", "honeyguide")
    page.click(f'role:row[has="children"] >> {button("Reply to this comment")}')
    page.fill(field("Comment"), "Yes, on any open Saturday.")
    page.click(button("Approve and Reply"))
    page.wait(text="In reply to")


def mark_spam(page: Page, site: Site) -> None:
    _search(page, "edit-comments.php", "Comments", "bargain-barn")
    _apply_to_all(page, "Mark as spam")
    page.wait(text="marked as spam")


def add_to_menu(page: Page, site: Site) -> None:
    page.goto("/wp-admin/nav-menus.php")
    page.select(named("combobox", "Select a menu to edit:"), "Main menu")
    page.click(button("Select"))
    page.check(named("checkbox", "Volunteer"))
    page.click(button("Add to Menu"))
    item = 'role:clickable[name*="Volunteer"]'
    page.drag(item, 'role:clickable[name*="Donate"]', place="before")
    page.click(f"{item} >> role:link")
    for outdent in page.snapshot().find("button", "Move out from under Rent a plot"):
        page.click(outdent)
    page.click(button("Save Menu"))
    page.wait(text="has been updated.")
