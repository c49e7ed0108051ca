"""Start the real server, and note in a folder what it does. No connection can leave it.

Usage: watched_server.py FOLDER (streamlit | command) [arguments]
"""

import runpy
import socket
import sys
import tempfile
import time
import weakref
from pathlib import Path

import requests
from threadpoolctl import ThreadpoolController

sys.path.insert(0, str(Path(__file__).parents[2]))

from playground import sources, workspace
from ui import cli
from ui.server import memory, runs, startup

folder, entry = Path(sys.argv.pop(1)), sys.argv.pop(1)


def note(event):
    with (folder / "events").open("a") as events:
        print(event, file=events)


def refuse_request(_session, request, **_options):
    note(f"request to {request.url}")
    raise requests.ConnectionError


def refuse_connection(self, address):
    if self.type == socket.SOCK_STREAM:  # connecting a datagram socket sends nothing
        note(f"request to {address}")
    raise OSError


def bind_to_loopback(self, address, bind=socket.socket.bind):
    bind(self, ("::1" if self.family == socket.AF_INET6 else "127.0.0.1", address[1]))


def temporary_file(*arguments, make=tempfile.TemporaryFile, **options):
    note("temporary file")
    return make(*arguments, **options)


def read_table(*arguments, read=workspace.read_table):
    note("reading")
    for pool in ThreadpoolController().select(user_api="blas").info():
        note(f"{pool['num_threads']} BLAS threads")
    while (folder / "hold").exists():
        time.sleep(0.01)
    table = read(*arguments)
    weakref.finalize(table.frame, note, "table freed")
    return table


def new_file(name, data, make=sources.File.of):
    weakref.finalize(file := make(name, data), note, "upload freed")
    return file


def new_run(take_turn=runs.one_run_at_a_time):
    note("run")
    return take_turn()


requests.Session.send = refuse_request
socket.socket.connect = refuse_connection
socket.socket.bind = bind_to_loopback
tempfile.TemporaryFile = temporary_file
workspace.read_table = read_table
sources.File.of = new_file
runs.one_run_at_a_time = new_run
memory.SWEEP_SECONDS, startup.DOWNLOAD_SECONDS = 0.2, 3
sys.stdout = (folder / "printed").open("w")

if entry == "command":
    cli.version = lambda _name: "0"  # the package need not be installed
    cli.main()
else:
    runpy.run_module("streamlit", run_name="__main__")
