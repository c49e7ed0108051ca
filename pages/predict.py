"""Price one house, or a file of them."""

import streamlit as st

from ui.sections import batch, one_house, saved_model

model = saved_model.choose()

one, many = st.tabs(["One house", "A file of houses"], key="predict tab", on_change="rerun")
if one.open:
    with one:
        one_house.show(model)
if many.open:
    with many:
        batch.show(model)
