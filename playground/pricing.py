"""What a user brings to Predict: a typed house, a file of houses, a saved model."""

from dataclasses import replace
from typing import Any

from tabular import Model, ReadOptions
from tabular.model import model_from_bytes
from tabular.model.explanation import House

from .session import Session
from .sources import File


def loaded_model(session: Session) -> tuple[File, Model] | None:
    file = session.project.file(session.project.pricing.model_file)
    return (file, _read(session, file)) if file else None


def load_model(session: Session, file: File) -> None:
    _read(session, file)
    session.adopt(session.project.holding(file).with_pricing(model_file=file.fingerprint))


def unload_model(session: Session) -> None:
    session.adopt(session.project.with_pricing(model_file=""))


def typed_house(session: Session) -> House:
    return session.project.pricing.houses.get(_owner(session), {})


def type_house(session: Session, house: House, name: str, value: Any) -> None:
    """Keep the whole house, so that it stays the same one when the model changes."""
    typed = typed_house(session) | house | {name: value}
    houses = session.project.pricing.houses | {_owner(session): typed}
    session.adopt(session.project.with_pricing(houses=houses))


def bring_houses(session: Session, file: File) -> None:
    project = session.project.holding(file)
    session.adopt(project.with_pricing(houses_file=file.fingerprint, houses_reading=ReadOptions()))


def correct_houses(session: Session, **changes: Any) -> None:
    reading = replace(session.project.pricing.houses_reading, **changes)
    session.adopt(session.project.with_pricing(houses_reading=reading))


def _owner(session: Session) -> str:
    loaded = session.project.file(session.project.pricing.model_file)
    return f"model {loaded.fingerprint}" if loaded else session.settings.data.table


def _read(session: Session, file: File) -> Model:
    return session.workspace.remember("loaded model", file, lambda: model_from_bytes(file.data))
