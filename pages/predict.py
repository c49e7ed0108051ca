"""Price one house, or a file of them."""

from ui.sections import batch, one_house, saved_model
from ui.state import tabs

model = saved_model.choose()
tabs("predict_tab", lambda: one_house.show(model), lambda: batch.show(model))
