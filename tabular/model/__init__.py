"""A fitted model: it predicts, explains and saves itself, and needs no training rows."""

from .model import Model, load_model, model_from_bytes

__all__ = ["Model", "load_model", "model_from_bytes"]
