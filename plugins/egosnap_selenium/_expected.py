"""The conformance tests that the classic backend fails, with the causes."""

_CLASSIC_EVERYWHERE = {
    "test_dialogs.py::test_a_page_that_asks_before_leaving_is_not_left": (
        "plain WebDriver accepts beforeunload dialogs by itself"
    ),
    "test_looking.py::test_the_whole_page": "plain WebDriver captures only the viewport",
}
_CLASSIC_CHROMIUM = {
    "test_pointer.py::test_a_slider_dragged_to_coordinates": (
        "chromedriver lets go of a native slider if the press and the moves come in two calls"
    ),
    "test_sliders.py::test_fill_sets_a_drawn_slider[pointer]": (
        "chromedriver ends a pointer capture if the press and the moves come in two calls"
    ),
    "test_snapshot_format.py::test_reading_changes_nothing": (
        "chromedriver writes a cd_frame_id_ attribute on each frame element that it enters"
    ),
}
_CLASSIC = {
    **dict.fromkeys(("auto", "chrome", "edge"), _CLASSIC_CHROMIUM),
    "webkit": {
        "test_click.py::test_other_kinds_of_click[right]": (
            "WebKitWebDriver cannot release the right button, so the script makes that click"
        ),
        "test_hostile_pages.py::test_a_frame_that_holds_the_browsers_error_page_is_a_gap": (
            "WebKit leaves a frame that it refused to load blank, with no sign of why"
        ),
        "test_sight_reach.py::test_an_object_and_a_frameset_are_read_like_an_iframe": (
            "WebKitWebDriver cannot enter an <object>"
        ),
        "test_transfers.py::test_a_download_that_is_cut_off_gives_no_path": (
            "WebKit keeps a download that the server cut off as if it were complete"
        ),
        "test_snapshot_format.py::test_reading_changes_nothing": (
            "WebKitWebDriver focuses each frame that it enters, which fires blur and focus"
        ),
    },
}


def classic_failures(browser: str) -> dict[str, str]:
    return _CLASSIC_EVERYWHERE | _CLASSIC.get(browser, {})
