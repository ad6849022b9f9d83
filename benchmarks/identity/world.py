"""The records of a made-up application, and the ways in which it changes them."""

import itertools
import random

import attrs

SYLLABLES = {
    "latin": "ba ko ri mu len dor vi sa tel on ga pu ner zi fa lo",
    "cyrillic": "ба ко ри му лен дор ви са тел он га пу нер зи фа ло",
    "greek": "βα κο ρι μου λεν δορ βι σα τελ ον γα που νερ ζι φα λο",
    "devanagari": "बा को री मु लेन दोर वि सा तेल ओन गा पु नेर जी फा लो",
    "arabic": "با كو ري مو لن دور في سا تل ون غا بو نر زي فا لو",
    "han": "林 江 山 石 云 竹 松 海 川 月 星 田 花 风 雨 泉",
}
STATUS_LABELS = {
    "latin": "Status", "cyrillic": "Статус", "greek": "Κατάσταση", "devanagari": "स्थिति",
    "arabic": "الحالة", "han": "状态",
}  # fmt: skip
ENGLISH_STATUSES = (
    ("Queued", "Running", "Failed"),
    ("Open", "In progress", "Done"),
    ("Pending", "Paid", "Shipped"),
)
NAMINGS = ("word", "words", "numbered", "code", "long-number", "timestamp", "model", "file")
DETAILS = ("owner", "status", "count", "price", "clock")


@attrs.frozen
class Record:
    id: int
    name: str
    """What tells it from every other record. All else may be shared."""
    owner: str
    status: str
    count: int
    price: int
    clock: int
    note: str = ""


class World:
    """One application. A layout draws `records`, or `current` alone."""

    def __init__(self, chance: random.Random) -> None:
        self.chance = chance
        self.script = chance.choice(list(SYLLABLES))
        self._used: set[str] = set()
        self._labels: dict[str, str] = {}
        self._ids = itertools.count(chance.randrange(10, 800))
        self.aria = chance.random() < 0.5
        self.keys = chance.choice([None, None, "own", "counted"])
        """Whether a record's element has an attribute with its own id, its position, or none."""
        self.keyed = chance.random() < 0.3
        """Whether elements follow their records. Otherwise records move through the elements."""
        self.labelled = chance.random() < 0.5
        self.wrapping = chance.choice([None, None, None, None, "shadow", "frame"])
        self.naming = chance.choice(NAMINGS)
        self.fields = chance.sample(DETAILS, chance.randint(1, 4))
        self.fields.insert(chance.choice([0, 0, chance.randint(0, len(self.fields))]), "name")
        english = chance.random() < 0.5
        self.statuses = chance.choice(ENGLISH_STATUSES) if english else [self.word() for _ in "abc"]
        self._owners = [f"{self.word()} {self.word()}" for _ in range(chance.choice([2, 4, 12]))]
        self._ages = chance.random() < 0.5
        self.records = [self.new_record() for _ in range(chance.randint(1, 8))]
        self.current = chance.choice(self.records)
        self.total = chance.randint(3, 90)
        self.route = ""

    def word(self) -> str:
        while True:
            syllables = self.chance.choices(
                SYLLABLES[self.script].split(), k=self.chance.randint(2, 3)
            )
            if (word := "".join(syllables).capitalize()) not in self._used:
                self._used.add(word)
                return word

    def label(self, meaning: str) -> str:
        """Return the application's own fixed word for a heading, a button or a field."""
        if meaning not in self._labels:
            self._labels[meaning] = (
                STATUS_LABELS[self.script] if meaning == "status" else self.word()
            )
        return self._labels[meaning]

    def new_record(self, like: Record | None = None) -> Record:
        chance, number = self.chance, next(self._ids)
        name = {
            "word": self.word,
            "words": lambda: f"{self.word()} {self.word()}",
            "numbered": lambda: f"{self.label('kind')} {number}",
            "code": lambda: f"#{1000 + number}",
            "long-number": lambda: str(1_700_000_000_000 + number),
            "timestamp": lambda: f"2031-03-{number // 24 % 28 + 1:02} {number % 24:02}:00:00",
            "model": lambda: f"{self.label('kind')} {number}s",
            "file": lambda: f"{self.word().lower()}.pdf",
        }[self.naming]()
        if like:
            return attrs.evolve(like, id=number, name=name)
        owner, status = chance.choice(self._owners), chance.choice(self.statuses)
        figures = chance.randint(1, 99), chance.randint(100, 250_000), chance.randint(5, 50)
        return Record(number, name, owner, status, *figures)

    def text(self, record: Record, field: str) -> str:
        value = getattr(record, field)
        if field == "price":
            return f"{value / 100:,.2f}"
        if field == "clock":
            return f"{value} s ago" if self._ages else f"09:14:{value:02}"
        return str(value)

    def replace(self, old: Record, new: Record) -> None:
        self.records[self.records.index(old)] = new
        if self.current == old:
            self.current = new


def reuse(world: World) -> None:
    """The record's place goes to another, which half the time differs only in its name."""
    like = world.current if world.chance.random() < 0.5 else None
    world.replace(world.current, world.new_record(like))


def sort(world: World) -> None:
    at = world.records.index(world.current)
    if len(world.records) == 1:
        world.records.append(world.new_record())
    while world.records[at] == world.current:
        world.chance.shuffle(world.records)
    world.current = world.records[at]


def page(world: World) -> None:
    """All records are replaced. The one in hand keeps its owner and its status."""
    old = world.current
    for record in list(world.records):
        world.replace(record, world.new_record())
    world.replace(world.current, attrs.evolve(world.current, owner=old.owner, status=old.status))


def insert(world: World) -> None:
    at = world.records.index(world.current)
    world.records.insert(world.chance.randint(0, at), world.new_record())
    world.current = world.records[at]


def narrow(world: World) -> None:
    """A search leaves one other record."""
    others = [record for record in world.records if record != world.current]
    world.current = world.chance.choice(others) if others else world.new_record()
    world.records = [world.current]


def route(world: World) -> None:
    reuse(world)
    world.route = f"?id={world.current.id}"


def status(world: World) -> None:
    others = [each for each in world.statuses if each != world.current.status]
    world.replace(world.current, attrs.evolve(world.current, status=world.chance.choice(others)))


def count(world: World) -> None:
    world.total += 1
    world.replace(world.current, attrs.evolve(world.current, count=world.current.count + 1))


def price(world: World) -> None:
    now = world.current.price + world.chance.randint(1, 90_000)
    world.replace(world.current, attrs.evolve(world.current, price=now))


def clock(world: World) -> None:
    for record in list(world.records):
        world.replace(record, attrs.evolve(record, clock=record.clock + 1))


def edit(world: World) -> None:
    """The caller has typed into the record's field. The trial does the typing."""
    world.replace(world.current, attrs.evolve(world.current, note=world.word()))


HARMFUL = (reuse, sort, page, insert, narrow, route)
HARMLESS = (status, count, price, clock, edit)
