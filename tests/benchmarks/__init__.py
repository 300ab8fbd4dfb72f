"""The benchmark: `python -m tests.benchmarks`. It is apart from the tests, and nothing in it passes or fails."""
