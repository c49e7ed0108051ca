"""Past these sizes the work is refused before the memory is spent."""

MAX_FILE_BYTES = 200 * 1024 * 1024
MAX_ROWS = 5_000_000
MAX_COLUMNS = 2_000
MAX_TERMS = 1_000
MAX_POWER = 15
MAX_ITERATIONS = 10**12

# A run with no closed form keeps its parameters at every step.
MAX_RECORDED_STEPS = 1_000_000
MAX_RECORDED_VALUES = 25_000_000

# Rows × terms, where the app has to hold encoded columns in memory.
MAX_CELLS = 100_000_000

# Squares and their sums must stay inside float64.
MAX_MAGNITUDE = 1e140
