"""All of a user's work as one frozen value. Each transition returns the next one."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from tabular import ReadOptions
from tabular.model.explanation import House

from .lessons.lesson import MOST_STEPS, Lesson
from .settings import Settings
from .sources import SAMPLE_NAMES, File, sample_settings, source_name

MOST_PINS, MOST_TABLES, MOST_SET_ASIDE = 8, 24, 12
MAX_HELD_BYTES = 400 * 2**20


@dataclass(frozen=True)
class Pin:
    name: str
    settings: Settings


@dataclass(frozen=True)
class Pricing:
    """What was brought to Predict. Files go by their fingerprints."""

    houses: dict[str, House] = field(default_factory=dict)  # typed in, by table or loaded model
    model_file: str = ""
    houses_file: str = ""
    houses_reading: ReadOptions = ReadOptions()


@dataclass(frozen=True)
class Project:
    settings: Settings = Settings()
    files: tuple[File, ...] = ()  # the least recently used first
    tables: tuple[Settings, ...] = ()  # where each table was left, outside lessons
    set_aside: tuple[Settings, ...] = ()  # choices that another target or reading displaced
    pins: tuple[Pin, ...] = ()
    before_lesson: Settings = Settings()
    pricing: Pricing = Pricing()
    draft: Lesson = Lesson()  # the one that this user is writing
    given: Lesson = Lesson()  # the one that they last opened from a link, a file or their draft
    finished: frozenset[int] = frozenset()  # the course's lessons, by number

    def showing(self, settings: Settings) -> "Project":
        """Every change of screen goes through here, so what it leaves behind is never lost."""
        before = self.before_lesson if self.settings.view.lesson else self.settings
        tables = self.tables
        # A lesson spares the table that it began on. A file brought in later is the user's work.
        is_brought_in = settings.data.source == "upload" and settings.data.file != before.data.file
        if not settings.view.lesson or is_brought_in or not self.left_at(settings.data.table):
            tables = tuple(each for each in tables if each.data.table != settings.data.table)
            own = not settings.view.lesson or settings.data.source == "upload"
            tables = (*tables, *[settings.in_lesson(0)] * own)[-MOST_TABLES:]
        files = sorted(self.files, key=lambda file: file.fingerprint == settings.data.file)
        before = before if settings.view.lesson else Settings()
        return replace(
            self, settings=settings, tables=tables, files=tuple(files), before_lesson=before
        )._without_unwanted_files()

    def switched_to(self, table: str, lesson: int = 0, part: int = 1) -> "Project":
        """Another entry of the Data list, as it was left."""
        left = self.left_at(table) or sample_settings(next(s for s in SAMPLE_NAMES if s == table))
        return self.showing(replace(left, tabs=self.settings.tabs).in_lesson(lesson, part))

    def out_of_lesson(self) -> "Project":
        return self.showing(self.before_lesson) if self.settings.view.lesson else self

    def left_at(self, table: str) -> Settings | None:
        return next((each for each in self.tables if each.data.table == table), None)

    def setting_aside(self, settings: Settings) -> "Project":
        others = [each for each in self.set_aside if each != settings]
        return replace(self, set_aside=(*others, settings)[-MOST_SET_ASIDE:])

    def file(self, fingerprint: str) -> File | None:
        return next((file for file in self.files if file.fingerprint == fingerprint), None)

    def holding(self, *new: File) -> "Project":
        """Past the limit on memory, the rows of the oldest other files go. Their settings stay."""
        coming = {file.fingerprint: file for file in new}
        kept = [file for file in self.files if file.fingerprint not in coming]
        pinned = {pin.settings.data.file for pin in self.pins}
        spare = [file for file in kept if file.fingerprint != self.settings.data.file]
        for file in sorted(spare, key=lambda file: file.fingerprint in pinned):
            if sum(len(each.data) for each in (*kept, *coming.values())) > MAX_HELD_BYTES:
                kept.remove(file)
        return replace(self, files=(*kept, *coming.values()))

    def without_table(self, table: str) -> "Project":
        """Its rows, settings, pins and typed house all go. A lesson's steps wait for it."""

        def stays(settings: Settings) -> bool:
            return settings.data.table != table

        tables = tuple(filter(stays, self.tables))
        rest = replace(self.out_of_lesson(), tables=tables)
        if not stays(rest.settings):
            rest = rest.switched_to(tables[-1].data.table if tables else "generated")
        houses = {key: house for key, house in self.pricing.houses.items() if key != table}
        return replace(
            rest,
            files=tuple(
                file
                for file in self.files
                if f"upload {file.fingerprint}" != table or file.fingerprint in self._files_to_price
            ),
            set_aside=tuple(filter(stays, self.set_aside)),
            pins=tuple(pin for pin in self.pins if stays(pin.settings)),
        ).with_pricing(houses=houses)

    def with_pricing(self, **changes: object) -> "Project":
        changed = replace(self, pricing=replace(self.pricing, **changes))  # type: ignore[arg-type]
        return changed._without_unwanted_files()

    def _without_unwanted_files(self) -> "Project":
        wanted = self.wanted_files
        return replace(self, files=tuple(f for f in self.files if f.fingerprint in wanted))

    def crowded_out_by(self, later: "Project") -> list[str]:
        """The names of the tables that had to leave a full Data list."""
        if len(later.tables) < MOST_TABLES:
            return []
        return [source_name(each) for each in self.tables if not later.left_at(each.data.table)]

    @property
    def wanted_files(self) -> set[str]:
        """The fingerprints of the files that the work rests on, whether they are held or not."""
        screens = self.settings, self.before_lesson, *self.tables, *(p.settings for p in self.pins)
        tables = {each.data.file for each in screens if each.data.source == "upload"}
        return (tables | self.draft.files | self.given.files | self._files_to_price) - {""}

    @property
    def _files_to_price(self) -> set[str]:
        return {self.pricing.model_file, self.pricing.houses_file}

    @property
    def is_pinned(self) -> bool:
        return any(is_same_run(pin.settings, self.settings) for pin in self.pins)

    def pinning(self, settings: Settings) -> "Project":
        if any(is_same_run(pin.settings, settings) for pin in self.pins):
            return self
        return replace(self, pins=(*self.pins, _named(settings.in_lesson(0), self.pins)))

    def unpinning(self, name: str) -> "Project":
        return replace(self, pins=tuple(pin for pin in self.pins if pin.name != name))

    def with_pins_back(self, earlier: Sequence[Pin]) -> "Project":
        """Those that have been removed since return to their places. Newer pins stay."""
        pins = list(self.pins)
        for place, pin in enumerate(earlier):
            is_here = any(is_same_run(each.settings, pin.settings) for each in pins)
            if not is_here and len(pins) < 2 * MOST_PINS:
                pins.insert(place, _named(pin.settings, pins, pin.name))
        return replace(self, pins=tuple(pins))

    def joined_by(self, other: "Project") -> "Project":
        """The other's screen and work, with whatever of this one's it does not replace."""
        own = [each for each in self.tables if not other.left_at(each.data.table)]
        pricing = replace(other.pricing, houses=self.pricing.houses | other.pricing.houses)
        joined = replace(other, tables=(*own, *other.tables)[-MOST_TABLES:], files=self.files)
        steps = tuple(dict.fromkeys(other.draft.steps + self.draft.steps))[: 2 * MOST_STEPS]
        joined = replace(
            joined,
            draft=Lesson(other.draft.title or self.draft.title, steps)
            if self.draft
            else other.draft,
            given=other.given or self.given,
            finished=self.finished | other.finished,
        )
        for pin in self.pins[: 2 * MOST_PINS - len(other.pins)]:
            joined = joined.pinning(pin.settings)
        return joined.holding(*other.files).with_pricing(**vars(pricing))


def _named(settings: Settings, others: Sequence[Pin], *wanted: str) -> Pin:
    taken = {pin.name for pin in others}
    names = *wanted, *(f"Run {n}" for n in range(len(taken) + 1, 2 * len(taken) + 2))
    return Pin(next(name for name in names if name not in taken), settings)


def is_same_run(one: Settings, other: Settings) -> bool:
    return (one.problem, one.descent) == (other.problem, other.descent)
