import os

# Our matrices are tiny. NumPy's threads would only spin, on cores that other workers need.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
