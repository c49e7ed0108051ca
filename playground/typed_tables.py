"""A table that is pasted or typed is a file like any other, known by its name."""

import re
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
    open_table(session, _file(session.project, text))


def retype(session: Session, text: str) -> None:
    """The old table stays in the list, for Back. The new one has its settings, if they fit."""
    file, before = _file(session.project, text), session.settings
    columns = session.workspace.table(before.data).kinds
    table = session.workspace.read(file, before.data.reading)
    if session.project.file(file.fingerprint) or table.kinds != columns:
        open_table(session, file, before.data.reading)
        return
    own = before.changed(file=file.fingerprint, file_name=file.name, edits=())
    settings, notices = fitted_to(own, table)
    if before["edits"]:
        notices.append("The edits by hand were to the old rows, and no longer apply.")
    session.adopt(session.project.showing(settings.unpaused).holding(file), *notices)


def _file(project: Project, text: str) -> File:
    """The same cells are the same file, so a link finds them. Tabs at the ends are empty cells."""
    if not text.strip():
        raise InputError("The box is empty. Paste or type a row of names, and some rows under it.")
    taken = {each.data.file_name for each in project.tables if project.file(each.data.file)}
    names = (f"{NAME} {number}".removesuffix(" 1") for number in count(1))
    data = text.strip("\r\n").encode(errors="replace") + b"\n"
    file = File.of(next(name for name in names if name not in taken), data)
    return project.file(file.fingerprint) or file
