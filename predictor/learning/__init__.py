"""The players that learn a maze. All of this runs in the sandbox, beside the engine."""

import os

# NumPy's pool of threads is of no use here, and a confined process could not start it again.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
