"""A table that is pasted or typed is a file like any other, known by its name."""

import re
from dataclasses import replace
from itertools import count

from core import InputError

from .choices import fitted_to
from .opening import open_table
from .project import Project
from .session import Session
from .sources import File

NAME = "Typed table"


def typed_file(project: Project) -> File | None:
    """The table in use, if it was typed."""
    data = project.settings.data
    is_typed = data.source == "upload" and re.fullmatch(rf"{NAME}( \d+)?", data.file_name)
    return project.file(data.file) if is_typed else None


def open_typed(session: Session, text: str) -> None:
    project = session.project
    taken = {each.data.file_name for each in project.tables if project.file(each.data.file)}
    names = (f"{NAME} {number}".removesuffix(" 1") for number in count(1))
    file = _file(next(name for name in names if name not in taken), text)
    open_table(session, project.file(file.fingerprint) or file)


def retype(session: Session, old: File, text: str) -> None:
    """The new text takes the old one's place, and its settings if the columns are the same."""
    file, before = _file(old.name, text), session.settings
    if file == old:
        return
    columns = session.workspace.table(before.data).kinds
    table = session.workspace.read(file, before.data.reading)
    if table.kinds == columns:
        settings, notices = fitted_to(before.changed(file=file.fingerprint, edits=()), table)
        if before["edits"]:
            notices.append("The edits by hand were to the old rows, and no longer apply.")
        session.adopt(session.project.showing(settings.unpaused).holding(file), *notices)
    else:
        open_table(session, file, before.data.reading)
    project = session.project
    if all(pin.settings.data.file != old.fingerprint for pin in project.pins):
        others = tuple(each for each in project.tables if each.data.file != old.fingerprint)
        session.adopt(replace(project, tables=others).showing(project.settings), *session.notices)


def _file(name: str, text: str) -> File:
    """The same cells are the same file, so a link finds them. Tabs at the ends are empty cells."""
    if not text.strip():
        raise InputError("The box is empty. Paste or type a row of names, and some rows under it.")
    return File.of(name, text.strip("\r\n").encode(errors="replace") + b"\n")
