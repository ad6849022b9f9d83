"""The pages in apps/. `python -m tests.kits.site` serves them until Enter is pressed."""

from pathlib import Path

from benchmarks.server import serve_folder
from tests.bundling import built_site

PACKAGES = (
    "@codemirror/lang-javascript@6.2.5",
    "@dnd-kit/core@6.3.1",
    "@dnd-kit/sortable@10.0.0",
    "@dnd-kit/utilities@3.2.2",
    "@emotion/react@11.14.0",
    "@emotion/styled@11.14.1",
    "@hello-pangea/dnd@18.0.1",
    "@lexical/history@0.53.0",
    "@lexical/rich-text@0.53.0",
    "@mui/material@9.6.0",
    "@radix-ui/themes@3.3.0",
    "ace-builds@1.45.2",
    "antd@6.7.5",
    "codemirror@6.0.2",
    "codemirror5@npm:codemirror@5.65.21",
    "dayjs@1.11.23",
    "draft-js@0.11.7",
    "esbuild@0.28.2",
    "flatpickr@4.6.13",
    "jquery@3.8.0",
    "jquery-ui@1.14.2",
    "lexical@0.53.0",
    "monaco-editor@0.54.0",
    "nouislider@15.8.1",
    "prosemirror-commands@1.7.2",
    "prosemirror-history@1.5.3",
    "prosemirror-keymap@1.2.3",
    "prosemirror-model@1.25.13",
    "prosemirror-schema-basic@1.2.5",
    "prosemirror-state@1.4.4",
    "prosemirror-view@1.44.4",
    "quill@2.0.3",
    "radix-ui@1.9.1",
    "react@19.3.1",
    "react-dom@19.3.1",
    "react-select@5.10.2",
    "select2@4.0.13",
    "sortablejs@1.15.7",
    "vue@3.5.48",
    "vuetify@3.13.8",
)


def built():
    return built_site(Path(__file__).with_name("apps"), PACKAGES, minified=True)


if __name__ == "__main__":
    with serve_folder(built()) as url:
        input(f"Serving {url}\n")
