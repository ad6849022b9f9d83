"""The role tables, which are the injected script's own."""

from __future__ import annotations

from egosnap_script import tables

_TABLES = tables()

TAG_ROLES: dict[str, str] = _TABLES["tagRoles"]
INPUT_ROLES: dict[str, str] = _TABLES["inputRoles"]
ROLE_SYNONYMS: dict[str, str] = _TABLES["roleSynonyms"]
CONTROL_ROLES: frozenset[str] = frozenset(_TABLES["controlRoles"])
STRUCTURE_ROLES: frozenset[str] = frozenset(_TABLES["structureRoles"])
ARIA_ROLES: frozenset[str] = CONTROL_ROLES | STRUCTURE_ROLES | frozenset(_TABLES["plainRoles"])
RECORD_ROLES: frozenset[str] = frozenset(_TABLES["recordRoles"])
FIELD_ROLES: frozenset[str] = frozenset(_TABLES["fieldRoles"])
NAMED_FROM_CONTENT: frozenset[str] = frozenset(_TABLES["namedFromContent"])
SKIPPED_TAGS: frozenset[str] = frozenset(_TABLES["skippedTags"])
SHOWN_INPUT_TYPES: frozenset[str] = frozenset(_TABLES["shownInputTypes"])
SECRET_AUTOCOMPLETE: frozenset[str] = frozenset(_TABLES["secretAutocomplete"])
TEST_ID_ATTRIBUTES: list[str] = _TABLES["anchorAttributes"]
KEY_ATTRIBUTES: list[str] = _TABLES["keyAttributes"]
LONGEST_TEXT: int = _TABLES["longestText"]
LONGEST_FIELD: int = _TABLES["longestField"]
BOX_ROLES = frozenset({"checkbox", "radio", "switch"})
EMPTY_WORDS: frozenset[str] = frozenset(_TABLES["emptyWords"])
ACTION_WORDS: list[str] = _TABLES["actionWords"]
ICON_PREFIXES: list[str] = _TABLES["iconPrefixes"]
ICON_MODIFIERS: frozenset[str] = frozenset(_TABLES["iconModifiers"])


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())
