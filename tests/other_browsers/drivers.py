"""Firefox and WebKitGTK behind the same few calls. Playwright can drive only builds of its own."""

import os
import subprocess
from contextlib import ExitStack

from marionette_driver.marionette import Marionette
from selenium import webdriver
from selenium.webdriver.common.actions.action_builder import ActionBuilder

from tests.other_browsers.install import find

# Marionette turns off updates and telemetry. With no names to look up, nothing else can call home either.
_FIREFOX_SETTINGS = {"network.dns.disabled": True, "network.proxy.type": 0, "fission.autostart": False}


class Firefox:
    def __init__(self, folder, settings=None):
        self._browser = Marionette(
            app="fxdesktop",
            bin=find("firefox"),
            port=0,
            headless=True,
            prefs=_FIREFOX_SETTINGS | (settings or {}),
            workspace=str(folder),
            gecko_log=str(folder / "firefox.log"),
        )
        self._browser.start_session()

    def visit(self, address):
        self._browser.navigate(address)

    def reload(self):
        self._browser.refresh()

    def back(self):
        self._browser.go_back()

    def run(self, script, *arguments):
        """In the page's own world. A promise is awaited."""
        return self._browser.execute_script(script, arguments, sandbox=None)

    def press(self, start, *way):
        """Presses the mouse's button at one point, and lets go at the last of the others."""
        mouse = self._browser.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
        mouse.pointer_move(*start).pointer_down()
        for point in way:
            mouse.pointer_move(*point)
        mouse.pointer_up().perform()

    def resize(self, width, height):
        self._browser.set_window_rect(width=width, height=height)

    def screenshot(self):
        return self._browser.screenshot(format="binary", full=False)

    def close(self):
        self._browser.instance.close(clean=True)
        self._browser.delete_session(send_request=False)


class WebKit:
    def __init__(self, folder):
        with ExitStack() as started:
            # It has no headless mode. The display takes a free number, and prints it once it is ready.
            command = [find("xvfb"), "-displayfd", "1", "-screen", "0", "1400x1300x24", "-nolisten", "tcp"]
            display = started.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
            started.callback(display.terminate)
            environment = os.environ | {
                "DISPLAY": f":{int(display.stdout.readline())}",
                "GDK_BACKEND": "x11",
                "HOME": str(folder),
                "NO_AT_BRIDGE": "1",
            }
            log = str(folder / "webkit.log")
            service = webdriver.WebKitGTKService(find("webkit"), env=environment, log_output=log)
            self._browser = webdriver.WebKitGTK(service=service)
            started.callback(self._browser.quit)
            self.close = started.pop_all().close

    def visit(self, address):
        self._browser.get(address)

    def reload(self):
        self._browser.refresh()

    def back(self):
        self._browser.back()

    def run(self, script, *arguments):
        return self._browser.execute_script(script, *arguments)

    def press(self, start, *way):
        actions = ActionBuilder(self._browser, duration=0)
        mouse = actions.pointer_action
        mouse.move_to_location(*start).pointer_down()
        for point in way:
            mouse.move_to_location(*point)
        mouse.pointer_up()
        actions.perform()

    def resize(self, width, height):
        self._browser.set_window_size(width, height)

    def screenshot(self):
        return self._browser.get_screenshot_as_png()
