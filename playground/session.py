"""What a user can do. Each action moves their project on, or says why not and changes nothing."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from core import InputError
from tabular import Table
from tabular.datasets.houses import Shape
from tabular.edits import Edit
from tabular.prepare import Selection
from tabular.reading.wording import listed
from tabular.table import PREDICTABLE

from . import links
from .choices import fitted_to, starting_over, without_what_no_longer_applies
from .lessons.course import AUTHORED, lesson_numbered
from .lessons.lesson import Lesson, Step
from .lessons.stored import LINK_KEY, lesson_in_link, read_link
from .project import MOST_PINS, MOST_TABLES, Pin, Project, is_same_run
from .settings import Settings, checked
from .workspace import Workspace

SHAPE_FEATURES: dict[Shape, tuple[str, ...]] = {
    "linear": Settings().selection.features,
    "product": ("frontage", "depth"),
    "root": ("size",),
    "cubic": ("size",),
}


@dataclass(eq=False)
class Session:
    project: Project = field(default_factory=Project)
    workspace: Workspace = field(default_factory=Workspace)
    notices: list[str] = field(default_factory=list)  # shown until the next change
    # Each table's edits, with those that Back has undone, since a link has only their number.
    _trails: dict[str, tuple[Edit, ...]] = field(default_factory=dict)
    _taken: Settings | None = None  # the latest model from Improve
    page_wanted: str = ""  # by the latest action, until the app has gone there

    @property
    def settings(self) -> Settings:
        return self.project.settings

    @property
    def lesson(self) -> Lesson:
        """The one that is open. It has no steps if none is."""
        return self._lesson(self.settings.view.lesson)

    @property
    def step(self) -> Step | None:
        return self.lesson.step(self.settings.view.part)

    @property
    def is_concealed(self) -> bool:
        """Whether an exercise is keeping its answers back."""
        return bool(self.step and self.step.conceals and not self.settings.view.revealed)

    @property
    def place_on_own_data(self) -> tuple[int, int]:
        """The lesson and the step to stay in when the table changes; otherwise none."""
        view = self.settings.view
        return (view.lesson, view.part) if self.step and not self.step.settings else (0, 1)

    def adopt(self, project: Project, *notices: str) -> None:
        gone = [file for file in self.project.files if not project.file(file.fingerprint)]
        dropped = [file.name for file in gone if file.fingerprint in project.wanted_files]
        forgotten = self.project.crowded_out_by(project)
        self.project, self.notices, self.workspace.files = project, list(notices), project.files
        table, edits = self.settings.data.table, self.settings["edits"]
        if self._trails.get(table, ())[: len(edits)] != edits:
            self._trails[table] = edits
        if forgotten:
            self.notices.append(
                f"Only {MOST_TABLES} tables are kept, so the least recently used was forgotten, "
                f"with its settings: {listed(forgotten)}."
            )
        if dropped:
            self.notices.append(
                f"To stay within the limit on memory, the rows of {listed(dropped)} were "
                "let go. Upload a file again to carry on with its settings."
            )

    def show(self, settings: Settings, *notices: str) -> None:
        """Another model starts at its end, not at an old pause."""
        if settings.problem != self.settings.problem:
            settings = without_what_no_longer_applies(settings, self.settings).unpaused
        self.adopt(self.project.showing(settings), *notices)

    def change(self, **values: Any) -> None:
        self.show(self.settings.changed(**values))

    def change_checked(self, **raw: Any) -> None:
        self.change(**{name: checked(name, value) for name, value in raw.items()})

    def try_change(self, **raw: Any) -> None:
        """Apply the JSON-like values that are valid, and name the others."""
        values, complaints = {}, []
        for name, value in raw.items():
            try:
                values[name] = checked(name, value)
            except InputError as error:
                complaints.append(str(error))
        if complaint := self._past_the_step_limit(values.get("iterations")):
            complaints.append(complaint)
            del values["iterations"]
        self.show(self.settings.changed(**values), *complaints)

    def open_link(self, query: Mapping[str, str]) -> None:
        """Also what Back, Forward and a reload do."""
        settings, complaints = links.from_query(query)
        is_bare = settings == Settings().changed(lesson=settings.view.lesson)
        if LINK_KEY in query:
            try:
                self.project = replace(self.project, given=read_link(query[LINK_KEY]))
                settings = settings.changed(lesson=AUTHORED)
            except InputError as error:
                complaints.append(str(error))
        # As in ?lesson=4. An address that the app wrote has its version, and all that it needs.
        is_short = is_bare and query.get("v") != links.VERSION
        if is_short and (first := self._lesson(settings.view.lesson).step(1)):
            settings = (first.settings or settings).in_lesson(settings.view.lesson)
            self.page_wanted = first.page
        self.open_settings(settings, *complaints)

    def open_settings(self, settings: Settings, *complaints: str) -> None:
        dropped: list[str] = []
        known, count = self._edits_of(settings.data.table), settings["edits_elsewhere"]
        if 0 < count <= len(known):
            settings = settings.changed(edits=known[:count], edits_elsewhere=0)
        with suppress(InputError):  # the page says so if the link's file is still to come
            settings, dropped = fitted_to(settings, self.workspace.table(settings.data))
        self.adopt(self.project.showing(settings), *complaints, *dropped)

    def address(self) -> str:
        columns: list[str] = []
        with suppress(InputError):
            columns = list(self._table().kinds)
        address = links.address(self.settings, columns)
        is_authored = self.settings.view.lesson == AUTHORED and self.project.given
        lesson = lesson_in_link(self.project.given, len(address)) if is_authored else ""
        return "&".join(filter(None, [address, lesson]))

    def switch_to(self, table: str) -> None:
        self.adopt(self.project.switched_to(table, *self.place_on_own_data))

    def remove_table(self) -> None:
        self.adopt(self.project.without_table(self.settings.data.table))
        self.notices = []  # nothing was let go for want of memory
        self.workspace.forget()

    def reshape(self, shape: Shape) -> None:
        selection = Selection("price", SHAPE_FEATURES[shape], held_out=self.settings["held_out"])
        self.show(starting_over(self.settings, selection).changed(shape=shape))

    def choose_features(self, names: tuple[str, ...]) -> None:
        """A feature that goes takes its terms with it."""
        self.show(fitted_to(self.settings.changed(features=names), self._table())[0])

    def take_model(self, settings: Settings) -> None:
        """From Improve. The user's own settings are kept for `give_model_back`."""
        was_taken = self.settings["shrinkage"] or (
            self._taken and is_same_run(self._taken, self.settings)
        )
        if was_taken and self.displaced():
            self.show(settings)
        else:
            self._displace(settings)
        self._taken = self.settings

    def give_model_back(self) -> None:
        if earlier := self.displaced():
            self.show(replace(earlier, tabs=self.settings.tabs, view=self.settings.view))

    def displaced(self) -> Settings | None:
        same = [each for each in self._set_aside() if each["target"] == self.settings["target"]]
        return same[-1] if same and not is_same_run(same[-1], self.settings) else None

    def choose_target(self, target: str) -> None:
        """Going back to a target brings back the features and terms that it had."""
        wanted = self.settings.changed(target=target)
        earlier = [each for each in self._set_aside() if each.selection.target == target]
        if earlier:
            wanted = replace(wanted, terms=earlier[-1].terms).changed(
                features=earlier[-1]["features"]
            )
        self._displace(fitted_to(wanted, self._table())[0])

    def correct_reading(self, **changes: Any) -> None:
        """Undoing a correction brings back the choices that it displaced."""
        target, wanted = self.settings.selection.target, self.settings.changed(**changes)
        if dict(wanted.data.kinds).get(target, "number") not in PREDICTABLE:
            self.notices = [
                f"{target} is the target, so it must be a number. Choose another first."
            ]
            return
        try:
            blocked = [each for each in self._set_aside() if not _fits(each, self._table())]
            table = self.workspace.table(wanted.data)
            if freed := [each for each in blocked if _fits(each, table)]:
                wanted = replace(wanted, selection=freed[-1].selection, terms=freed[-1].terms)
            fitted, notices = fitted_to(wanted, table)
        except InputError as error:
            self.notices = [f"The correction was not applied. {error}"]
        else:
            self._displace(fitted, *notices)

    def open_lesson(self, number: int, part: int = 1) -> None:
        """0 leaves the lesson, and brings back what was on screen before it."""
        is_same = number == self.settings.view.lesson != 0
        project = self.project if is_same else self.project.out_of_lesson()
        self.adopt(project)
        if step := self._lesson(number).step(part):
            self.open_settings((step.settings or project.settings).in_lesson(number, part))
            self.page_wanted = step.page

    def pin(self) -> None:
        if len(self.project.pins) < MOST_PINS:
            self.adopt(self.project.pinning(self.settings))

    def unpin(self, pin: Pin) -> None:
        self.adopt(self.project.unpinning(pin.name))

    def restore(self, pin: Pin) -> None:
        self.show(replace(pin.settings, compare=self.settings.compare, tabs=self.settings.tabs))

    def _lesson(self, number: int) -> Lesson:
        return self.project.given if number == AUTHORED else lesson_numbered(number)

    def _table(self) -> Table:
        return self.workspace.table(self.settings.data)

    def _edits_of(self, table: str) -> tuple[Edit, ...]:
        left = self.project.left_at(table)
        return self._trails.get(table) or (left["edits"] if left else ())

    def _past_the_step_limit(self, iterations: int | None) -> str:
        with suppress(InputError):
            if iterations and iterations > (
                most := self.workspace.descent(self.settings).most_steps
            ):
                return (
                    f"iterations cannot be {iterations:,}. These steps are taken one by one, so "
                    f"the limit on this data is {most:,}."
                )
        return ""

    def _set_aside(self) -> list[Settings]:
        table = self.settings.data.table
        return [each for each in self.project.set_aside if each.data.table == table]

    def _displace(self, settings: Settings, *notices: str) -> None:
        self.project = self.project.setting_aside(self.settings)
        self.show(settings, *notices)


def _fits(settings: Settings, table: Table) -> bool:
    target = settings.selection.target
    return table.kinds.get(target) in PREDICTABLE and not fitted_to(settings, table)[1]
