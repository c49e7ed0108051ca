"""Say where the app can be opened. Streamlit's own greeting would ask an outside host."""

import streamlit as st

from . import internals

EVERY_ADDRESS = (None, "", "0.0.0.0", "::")


def greeting() -> str:
    address = st.get_option("server.address")
    if address not in EVERY_ADDRESS:
        return f"Regression Playground is at {_url(address)}"
    return (
        f"Regression Playground is at {_url('localhost')}\n"
        f"Others on this network can open {_url(internals.local_network_address() or 'localhost')}"
    )


def path_of(*parts: str) -> str:
    """For a route of the app's own, wherever the app is served."""
    return "/" + "/".join(filter(None, (st.get_option("server.baseUrlPath").strip("/"), *parts)))


def _url(host: str) -> str:
    scheme = "https" if st.get_option("server.sslCertFile") else "http"
    host = f"[{host}]" if ":" in host else host
    port, folder = st.get_option("server.port"), st.get_option("server.baseUrlPath").strip("/")
    return f"{scheme}://{host}:{port}/{folder}"
