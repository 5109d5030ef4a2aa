"""pytmx, without the line about pygame that importing it logs."""

import logging

logging.getLogger("pytmx").setLevel(logging.CRITICAL)

from pytmx import pytmx  # noqa: E402

__all__ = ["pytmx"]
