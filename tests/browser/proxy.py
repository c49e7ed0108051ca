"""The app behind nginx, set up by the manual's own lines."""

import re
import shlex
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks.driver import ROOT, free_port, listening, serve, streamlit_command

NGINX = shutil.which("nginx")

# With a small send buffer, the browser is slower than the app, as it is across a real network.
AROUND = """daemon off; master_process off; pid nginx.pid; error_log errors.log warn;
events {{}}
http {{
  access_log off;
  {temporary}
  server {{ listen 127.0.0.1:{port} sndbuf=4k; {location} }}
}}"""


@contextmanager
def behind_nginx(folder: Path) -> Iterator[str]:
    """Gives the app's address. The test fails if nginx puts anything on disk."""
    manual = (ROOT / "docs/using.md").read_text("utf-8")
    options, location = re.search(
        r"```sh\nregression-playground ([^\n]*)\n```\s+```nginx\n(.*?)```", manual, re.DOTALL
    ).groups()
    kinds, port = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"), free_port()
    with serve([*streamlit_command(), *shlex.split(options)]) as app:
        configuration = AROUND.format(
            temporary="".join(f"{kind}_temp_path {kind};" for kind in kinds),
            port=port,
            location=location.replace("http://127.0.0.1:8501", app.url),
        )
        (folder / "nginx.conf").write_text(configuration, "utf-8")
        with listening([NGINX, "-p", str(folder), "-c", "nginx.conf"], port, folder):
            yield f"http://127.0.0.1:{port}" + re.search(r"location (\S+)/ ", location)[1]
    warnings = (folder / "errors.log").read_text("utf-8")
    assert "temporary file" not in warnings, warnings
