import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect


@pytest.mark.parametrize("entry", ["streamlit", "command"])
def test_serving_a_class_asks_nothing_of_an_outside_host(start, entry):
    server = start("--server.address", "0.0.0.0", entry=entry)  # which is stubbed to loopback
    stream = server.url.replace("http", "ws") + "/_stcore/stream"
    with (
        pytest.raises(InvalidStatus, match="403"),
        connect(stream, origin="http://a.invalid", proxy=None),
    ):
        pass
    assert server.events == []
    assert (
        f"Others on this network can open {server.url}/" in (server.folder / "printed").read_text()
    )
