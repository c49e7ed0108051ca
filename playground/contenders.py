"""Who can enter Compare's contest of optimizers."""

from core.descent.optimizers import OPTIMIZERS

from .settings import Settings

BATCHES = {"mini-batch": ("Mini-batch of 32", 32), "stochastic": ("Stochastic", 1)}


def contender_names() -> dict[str, str]:
    names = {kind.key: kind.name for kind in OPTIMIZERS}
    return names | {key: name for key, (name, _) in BATCHES.items()}


def settings_for(key: str, settings: Settings) -> Settings:
    """Each has the sidebar's loss, schedule and start. An optimizer has its batch size too."""
    if key in BATCHES:
        return settings.changed(optimizer="gd", batch_size=BATCHES[key][1])
    return settings.changed(optimizer=key)
