"""Code editors and rich text editors hold exactly what was filled, typed or selected."""

import pytest

from tests.kits.steps import control

CODE = ["monaco-textarea", "monaco-editcontext", "codemirror5", "codemirror6", "ace"]
RICH = ["quill", "prosemirror", "lexical", "draft"]
TEXTS = {
    "short": "Hello there",
    "lines": (
        'function greet(name) {\n    if (name) {\n        say(["Grüße", \'नमस्ते\', "你好 🙂"]);\n'
        '    }\n\n\n  return "<b>a</b>  &amp; (b";\n}'
    ),
    "long": "\n".join(f"{'  ' * (n % 3)}line({n});" for n in range(300)),
    "empty": "",
}
EDITOR = control("textbox")
every_editor = pytest.mark.parametrize("name", CODE + RICH)


@every_editor
def test_there_is_one_textbox(kit, name):
    kit.open(name)
    snapshot = kit.page.snapshot()
    assert [node.role for node in snapshot.refs.values()].count("textbox") == 1, str(snapshot)


@pytest.mark.parametrize("text", TEXTS)
@every_editor
def test_fill_replaces_the_document(kit, name, text):
    kit.open(name)
    kit.check("fill", EDITOR, TEXTS[text], expect=TEXTS[text])
    if text == "long":
        # The lines that are not drawn must go too.
        kit.check("fill", EDITOR, "Done", expect="Done")


@pytest.mark.parametrize("name", CODE)
def test_a_scrolled_editor_shows_only_lines_of_its_document(kit, name):
    kit.open(name)
    kit.check("fill", EDITOR, TEXTS["long"], expect=TEXTS["long"])
    # Some pin the outer lines over the text, after a pause.
    kit.page.evaluate("new Promise((done) => setTimeout(done, 1500))")
    (editor,) = kit.page.snapshot().find("textbox")
    assert "".join(editor.value[:300].split()) in "".join(TEXTS["long"].split())


@every_editor
def test_type_adds_to_the_end(kit, name):
    start = kit.open(name)
    kit.check("type", EDITOR, "abc", expect=start + "abc")


@every_editor
def test_type_with_no_target_goes_to_the_caret(kit, name):
    start = kit.open(name)
    kit.do("press", "ControlOrMeta+Home", EDITOR)
    kit.check("type", None, "x", expect="x" + start)


@every_editor
def test_selected_words_are_typed_over(kit, name):
    text = kit.open(name)
    for words, new in [("epsilon", "eta"), ("beta gamma", "theta")]:
        kit.check("select_text", EDITOR, words, read="[model(), selected()]", expect=[text, words])
        text = text.replace(words, new)
        kit.check("type", None, new, expect=text)


@pytest.mark.parametrize("name", CODE)
def test_a_change_by_auto_indent_is_reported(kit, name):
    typed = ";\nif (a) {\nb();\n}"
    naive = kit.open(name) + typed

    def kept_or_noted(model, outcome):
        """the text as typed, or a note that the page changed it"""
        return model == naive or (outcome is not None and bool(outcome.notes))

    kit.check("type", EDITOR, typed, expect=kept_or_noted)
