"""Lets a checkout be imported by the name that it has once installed."""

from pathlib import Path

__path__ = [str(Path(__file__).parent)]
