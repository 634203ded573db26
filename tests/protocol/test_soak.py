"""A short, seeded soak."""
from soak import Soak  # noqa: F401
