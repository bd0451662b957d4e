"""Gives the package its dependencies, less the compiled ones that have no wheel for the Python that is installing it.

A marker cannot tell musl from glibc, or a 32-bit Python on a 64-bit system. The wheel tags of that Python can.
"""

from collections.abc import Iterable
from typing import Any

from packaging.requirements import Requirement
from packaging.tags import platform_tags


def dependencies(config: dict[str, Any], platforms: Iterable[str], markers: dict[str, str] | None = None) -> list[str]:
    """One that its marker leaves out here is kept, so that the package can still be taken to another system."""
    supported = set(platforms)

    def would_fail(requirement: Requirement) -> bool:
        wheels = config["wheels"].get(requirement.name)
        return bool(wheels and requirement.marker and requirement.marker.evaluate(markers)) and not supported & {
            *wheels
        }

    return [line for line in config["dependencies"] if not would_fail(Requirement(line))]


def get_metadata_hook() -> type:
    # Only a build has Hatchling, and the tests import this file too.
    from hatchling.metadata.plugin.interface import MetadataHookInterface

    class Hook(MetadataHookInterface):
        def update(self, metadata: dict[str, Any]) -> None:
            metadata["dependencies"] = dependencies(self.config, platform_tags())

    return Hook
