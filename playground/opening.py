"""Taking a file in: a table, a saved project or a model. A refused file changes nothing."""

from dataclasses import replace
from pathlib import PurePath

from core import InputError
from tabular import ReadOptions
from tabular.guess import doubts_about, guess_selection
from tabular.model.schema import MODEL_FORMAT
from tabular.reading.wording import listed

from . import pricing
from .choices import fitted_to, starting_over
from .project import Project
from .project_file import Opened, is_project, read_project
from .session import Session
from .settings import Settings
from .sources import File


def open_file(session: Session, file: File, options: ReadOptions | None = None) -> str | None:
    """Returns the page that the file belongs on, if it has one. `options` correct a refusal."""
    if is_project(file.data):
        opened = read_project(file.data)
        joined = session.project.joined_by(opened.project)
        if joined.settings.view.lesson and not opened.project.tables:  # a lesson, and nothing more
            joined = replace(joined, before_lesson=session.project.out_of_lesson().settings)
        session.adopt(joined, *opened.notices)
        return opened.page
    if f'"{MODEL_FORMAT.name}"'.encode() in file.data[:200]:
        pricing.load_model(session, file)
        return "predict"
    open_table(session, file, options)
    return None


def recovered(opened: Opened, files: list[File]) -> tuple[Project, list[str]]:
    """What a browser tab kept, with the files that could be found, and a word on the others."""
    project = opened.project.holding(*files)
    if not (lost := [name for key, name in opened.names.items() if not project.file(key)]):
        return project, opened.notices
    return project, [
        f"Your settings and pins are back. The rows of {listed(lost)} are not, as they are "
        "only ever kept in memory. Upload them again to carry on.",
        *opened.notices,
    ]


def open_table(session: Session, file: File, options: ReadOptions | None = None) -> None:
    project, now = session.project, session.settings
    own = {"source": "upload", "file": file.fingerprint, "file_name": file.name}
    is_awaited = now.data.source == "upload" and not project.file(now.data.file)
    known = (
        now if now.data.file == file.fingerprint else project.left_at(f"upload {file.fingerprint}")
    )
    if known:
        reading = options or known.data.reading
        wanted = known.changed(**own, **vars(reading))
        settings, notices = fitted_to(wanted, session.workspace.read(file, reading))
    elif is_awaited and not options and _is_a_newer_copy(session, file):
        settings = now.changed(**own)
        project = replace(project, given=project.given.with_file(now.data.file, **own))
        notices = [f"This {file.name} differs from the one before, so the numbers may differ too."]
    else:
        table = session.workspace.read(file, reading := options or ReadOptions())
        guess = guess_selection(table)
        settings = starting_over(Settings().changed(**own, **vars(reading)), guess)
        notices = doubts_about(table, guess)
        if is_awaited:
            name = now.data.file_name or "the link's file"
            notices.insert(
                0, f"This is another file, so it starts fresh. The settings for {name} wait for it."
            )
    if not (is_awaited and now.view.lesson and settings.view == now.view):  # a lesson's own file
        settings = replace(settings, tabs=now.tabs).in_lesson(*session.place_on_own_data)
    session.adopt(project.showing(settings).holding(file), *notices)


def _is_a_newer_copy(session: Session, file: File) -> bool:
    """Whether it has the awaited file's name, and every column that the settings use."""
    now = session.settings
    stem, awaited = (PurePath(name).stem.casefold() for name in (file.name, now.data.file_name))
    if not stem.startswith(awaited) or now.selection.by_place:
        return False
    try:
        return not fitted_to(now, session.workspace.read(file, now.data.reading))[1]
    except InputError:
        return False
