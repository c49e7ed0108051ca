"""Usage: python -m benchmarks [PART ...]. Run it on an otherwise idle machine."""

import sys
from importlib import import_module

PARTS = (
    "library",
    "improving",
    "reading",
    "features",
    "player",
    "hand",
    "waits",
    "actions",
    "classroom",
)

if not set(sys.argv[1:]) <= set(PARTS):
    sys.exit(f"The parts are: {', '.join(PARTS)}.")
for part in sys.argv[1:] or PARTS:
    print(f"\n== {part}", flush=True)
    import_module(f"benchmarks.{part}").main()
