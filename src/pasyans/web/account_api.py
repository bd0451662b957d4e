"""A player's devices and data, for our own page alone."""

from fastapi import APIRouter

router = APIRouter(prefix="/api/page", include_in_schema=False)
