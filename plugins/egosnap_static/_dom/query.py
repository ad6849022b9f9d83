"""Finding elements by CSS, XPath or text."""

import contextlib
import re
import threading

import attrs
from cssselect import ExpressionError, HTMLTranslator, SelectorError
from lxml import etree

from egosnap import MalformedTargetError
from egosnap_static._dom.roles import role_of
from egosnap_static._dom.tables import SETS
from egosnap_static._dom.text import collapse, squeeze
from egosnap_static._dom.tree import Node, Scope, elements

_not_xml = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


@attrs.define(eq=False)
class Finder:
    """Searches one document. Each of its scopes is copied into lxml when it is first searched."""

    root: Node
    _copies: dict[Node | Scope, etree._Element] = attrs.field(factory=dict)
    _originals: dict[etree._Element, Node] = attrs.field(factory=dict)
    _lock: threading.Lock = attrs.field(factory=threading.Lock)

    def css(self, selector: str, within: Node | None) -> list[Node]:
        try:
            path = HTMLTranslator().css_to_xpath(selector, prefix="descendant-or-self::")
            if within is None:
                return self._evaluate(path, self.root)
            inside = set(within.below())
            shadowed = self._evaluate(path, within.shadow) if within.shadow else []
            return shadowed + [
                node for node in self._evaluate(path, within.scope) if node in inside
            ]
        except ExpressionError as error:
            raise MalformedTargetError(
                f"{selector!r} is not a valid CSS selector for the static backend: {error}. "
                "Use a simpler one, or a browser."
            ) from None
        except (SelectorError, etree.XPathError, ValueError):
            raise _malformed(selector, "CSS selector") from None

    def xpath(self, path: str, within: Node | None) -> list[Node]:
        try:
            relative = f".{path}" if within and path.startswith("/") else path
            return self._evaluate(relative, within or self.root.scope)
        except (etree.XPathError, ValueError):
            raise _malformed(path, "XPath for elements") from None

    def text(self, wanted: str, within: Node | None) -> list[Node]:
        """Return the innermost visible elements that show it, or the controls around them."""
        wanted = collapse(wanted)
        order = [within or self.root]
        for node in order:
            order += filter(_has_text, elements(node.drawn))
        texts: dict[Node, str] = {}
        found, holders = [], set[Node | None]()
        for node in reversed(order):
            text = node.get("value") if node.matches("showsItsValue") else ""
            text += "".join(p if isinstance(p, str) else texts.get(p, "") for p in node.drawn)
            text = squeeze(text)
            if node in holders:
                holders.add(node.outer)
            elif node.rendered and text.strip() == wanted:
                found.append(node)
                holders.add(node.outer)
            # Past this length it cannot match, and neither can anything around it.
            text = text[: 2 * len(wanted) + 8]
            texts[node] = f" {text} " if node.style.boxed or node.tag == "br" else text
        return sorted(set(map(_control_around, found)), key=lambda node: node.handle)

    def _evaluate(self, path: str, context: Node | Scope) -> list[Node]:
        with self._lock:
            scope = context.scope if isinstance(context, Node) else context
            if scope not in self._copies:
                self._copy(scope)
            results = self._copies[context].xpath(path)
            if not isinstance(results, list):
                raise ValueError(path)
            found = (each for each in results if isinstance(each, etree._Element))
            return [self._originals[each] for each in found if each in self._originals]

    def _copy(self, scope: Scope) -> None:
        make = etree.HTMLParser().makeelement
        for node in scope.nodes:
            copy = self._copies[node] = make(re.sub(r"[^\w:.-]", "_", node.tag))
            self._originals[copy] = node
            for name, value in node.attributes.items():
                with contextlib.suppress(ValueError):  # No selector could spell such a name.
                    copy.set(name, _not_xml.sub(" ", value))
        if scope.host:
            self._copies[scope] = make("shadow-root")
            self._fill(self._copies[scope], scope.top)
        else:
            self._copies[scope] = self._copies[self.root]
        for node in scope.nodes:
            self._fill(self._copies[node], node.children)

    def _fill(self, copy: etree._Element, parts: list[Node | str]) -> None:
        last = None
        for part in parts:
            if isinstance(part, Node):
                copy.append(last := self._copies[part])
            elif last is None:
                copy.text = (copy.text or "") + _not_xml.sub(" ", part)
            else:
                last.tail = (last.tail or "") + _not_xml.sub(" ", part)


def _has_text(node: Node) -> bool:
    return (
        node.tag not in SETS["skippedTags"]
        and node.tag != "textarea"
        and node.style.display != "none"
    )


def _control_around(node: Node) -> Node:
    named = (n for n in node.lineage() if n.matches("takesItsText"))
    return next((each for each in named if role_of(each) in SETS["controlRoles"]), node)


def _malformed(body: str, language: str) -> MalformedTargetError:
    return MalformedTargetError(
        f"{body!r} is not a valid {language}. To find something by its words, "
        'use loc=text:… or loc=role:button[name="…"].'
    )
