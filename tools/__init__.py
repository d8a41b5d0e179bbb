"""Training, evaluation and benchmarks. Run as ``python -m tools.NAME``."""
