"""The least that a Streamlit page with a flat chart and a 3D chart can be."""

import streamlit as st

points = {"x": [1, 2, 3], "y": [2, 1, 3], "mode": "markers"}
st.set_page_config(layout="wide")
flat, solid = st.columns(2)
flat.plotly_chart({"data": [points]})
solid.plotly_chart({"data": [points | {"type": "scatter3d", "z": [3, 1, 2]}]})
