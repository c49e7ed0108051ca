"""Price one house, or a file of them."""

from ui.sections import batch, one_house, saved_model
from ui.widgets import tabs

model = saved_model.choose()
tabs(
    "predict_tab",
    {"One house": lambda: one_house.show(model), "A file of houses": lambda: batch.show(model)},
)
