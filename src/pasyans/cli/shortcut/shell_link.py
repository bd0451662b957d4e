"""Has Windows write a .lnk file, through IShellLinkW. WScript.Shell loses letters outside the system's code page."""

import ctypes
import sys
from contextlib import ExitStack
from ctypes import byref, c_int, c_void_p, c_wchar_p
from pathlib import Path
from typing import Any
from uuid import UUID

_SHELL_LINK = UUID("00021401-0000-0000-c000-000000000046").bytes_le
_I_SHELL_LINK_W = UUID("000214f9-0000-0000-c000-000000000046").bytes_le
_I_PERSIST_FILE = UUID("0000010b-0000-0000-c000-000000000046").bytes_le
_IN_PROCESS = 1

# Places in the interfaces' tables of methods.
_QUERY_INTERFACE, _RELEASE = 0, 2
_SET_ARGUMENTS, _SET_ICON_LOCATION, _SET_PATH = 11, 17, 20
_SAVE = 6

if sys.platform == "win32":

    def save_link(path: Path, target: Path, arguments: str, icon: Path) -> None:
        """Raises `OSError` if Windows refuses."""
        link, file = c_void_p(), c_void_p()
        with ExitStack() as held:
            ctypes.oledll.ole32.CoInitialize(None)
            held.callback(ctypes.windll.ole32.CoUninitialize)
            ctypes.oledll.ole32.CoCreateInstance(_SHELL_LINK, None, _IN_PROCESS, _I_SHELL_LINK_W, byref(link))
            held.callback(_call, link, _RELEASE)
            _call(link, _SET_PATH, c_wchar_p(str(target)))
            _call(link, _SET_ARGUMENTS, c_wchar_p(arguments))
            _call(link, _SET_ICON_LOCATION, c_wchar_p(str(icon)), c_int(0))
            _call(link, _QUERY_INTERFACE, ctypes.c_char_p(_I_PERSIST_FILE), ctypes.pointer(file))
            held.callback(_call, file, _RELEASE)
            _call(file, _SAVE, c_wchar_p(str(path)), c_int(1))

    def _call(interface: c_void_p, method: int, *arguments: Any) -> None:  # noqa: ANN401
        table = ctypes.cast(interface, ctypes.POINTER(ctypes.POINTER(c_void_p)))[0]
        ctypes.WINFUNCTYPE(ctypes.HRESULT, c_void_p, *map(type, arguments))(table[method])(interface, *arguments)

else:

    def save_link(path: Path, target: Path, arguments: str, icon: Path) -> None:
        raise NotImplementedError("Only Windows writes .lnk files.")
