"""Waiting for the next release's service worker to take over."""

import time

from tests.browser.player import eventually

_IDLE_SECONDS = 2


def after_upgrade(tab, read, wanted):
    """As `eventually`, with the browser's idle timer made short.

    A request that comes as the old worker retires wakes it again, and the new one then waits until Chromium stops the
    old for idling. That takes 30 s for a player, and never happens under a test's tools.
    """
    versions, waiting_since = {}, {}

    def note(event):
        versions.update({version["versionId"]: version for version in event["versions"]})

    def read_and_stop_idle():
        now = time.monotonic()
        waiting = {version["registrationId"] for version in versions.values() if version["status"] == "installed"}
        for version in list(versions.values()):
            is_in_the_way = version["status"] == "activated" and version["registrationId"] in waiting
            if is_in_the_way and now - waiting_since.setdefault(version["versionId"], now) > _IDLE_SECONDS:
                waiting_since.clear()
                tab.devices.send("ServiceWorker.stopWorker", {"versionId": version["versionId"]})
        return read()

    tab.devices.on("ServiceWorker.workerVersionUpdated", note)
    tab.devices.send("ServiceWorker.enable")
    eventually(read_and_stop_idle, wanted)
    tab.devices.send("ServiceWorker.disable")
