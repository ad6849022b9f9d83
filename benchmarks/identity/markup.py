"""A page as plain data, which can be shown in a browser or handed to the core directly."""

from collections.abc import Iterator

import attrs


@attrs.define
class Tag:
    name: str
    attributes: dict[str, str]
    children: list["Tag | str"]
    key: object = None
    """Between two drawings, a tag keeps its element if it has the same key, or else the same place
    among its siblings without one."""
    serves: int | None = None
    """For the control under trial, the id of the record that it acts on. No page shows it."""

    def identified(self, path: str = "") -> Iterator[tuple[str, "Tag | str"]]:
        """Yield each child with a path that stands for its element."""
        unkeyed = 0
        for child in self.children:
            if isinstance(child, Tag) and child.key is not None:
                yield f"{path}/{child.name}={child.key}", child
            else:
                unkeyed += 1
                yield f"{path}/{getattr(child, 'name', '')}{unkeyed}", child

    def descendants(self) -> Iterator["Tag"]:
        for child in self.children:
            if isinstance(child, Tag):
                yield child
                yield from child.descendants()

    def to_json(self, path: str = "") -> dict[str, object]:
        children = [c if isinstance(c, str) else c.to_json(at) for at, c in self.identified(path)]
        fields = {"name": self.name, "attributes": self.attributes, "serves": self.serves}
        return {"path": path, "children": children, **fields}


def tag(name, /, *children, key=None, serves=None, **attributes) -> Tag:
    """`tag("a", "Home", href="/", aria_current="page")`. Lists are spread, and None is left out."""
    flat = [c for each in children for c in (each if isinstance(each, list) else [each])]
    named = {
        k.rstrip("_").replace("_", "-"): str(v) for k, v in attributes.items() if v is not None
    }
    return Tag(name, named, [child for child in flat if child is not None], key, serves)
