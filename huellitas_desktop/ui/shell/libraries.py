"""Names the system packages that Qt needs and lacks. Qt itself would only abort.

`python -m huellitas_desktop.ui.shell.libraries` checks those needed to run without a screen.
"""

import ctypes
import os
import sys

from huellitas_desktop.base.i18n import _

# Library: its package on Debian and Ubuntu, and on Fedora.
ALWAYS = {
    "libGL.so.1": ("libgl1", "mesa-libGL"),
    "libEGL.so.1": ("libegl1", "mesa-libEGL"),
    "libglib-2.0.so.0": ("libglib2.0-0", "glib2"),
    "libfontconfig.so.1": ("libfontconfig1", "fontconfig"),
    "libdbus-1.so.3": ("libdbus-1-3", "dbus-libs"),
    "libxkbcommon.so.0": ("libxkbcommon0", "libxkbcommon"),
}
FOR_X11 = {
    "libSM.so.6": ("libsm6", "libSM"),
    "libX11-xcb.so.1": ("libx11-xcb1", "libX11-xcb"),
    "libxkbcommon-x11.so.0": ("libxkbcommon-x11-0", "libxkbcommon-x11"),
    "libxcb-cursor.so.0": ("libxcb-cursor0", "xcb-util-cursor"),
    "libxcb-icccm.so.4": ("libxcb-icccm4", "xcb-util-wm"),
    "libxcb-image.so.0": ("libxcb-image0", "xcb-util-image"),
    "libxcb-keysyms.so.1": ("libxcb-keysyms1", "xcb-util-keysyms"),
    "libxcb-randr.so.0": ("libxcb-randr0", "libxcb"),
    "libxcb-render-util.so.0": ("libxcb-render-util0", "xcb-util-renderutil"),
    "libxcb-shape.so.0": ("libxcb-shape0", "libxcb"),
    "libxcb-sync.so.1": ("libxcb-sync1", "libxcb"),
    "libxcb-xfixes.so.0": ("libxcb-xfixes0", "libxcb"),
}


def what_is_missing(libraries: dict[str, tuple[str, str]]) -> str | None:
    if sys.platform != "linux":
        return None
    missing = {name: packages for name, packages in libraries.items() if not _loads(name)}
    if not missing:
        return None
    debian, fedora = (" ".join(dict.fromkeys(side)) for side in zip(*missing.values(), strict=True))
    return _(
        "The window needs system libraries that are not installed: {libraries}.\n"
        "  Debian or Ubuntu:  sudo apt install {debian}\n"
        "  Fedora:            sudo dnf install {fedora}"
    ).format(libraries=", ".join(missing), debian=debian, fedora=fedora)


def why_no_window() -> str | None:
    platform = os.environ.get("QT_QPA_PLATFORM", "")
    if not platform and sys.platform == "linux":
        if not os.environ.get("DISPLAY") and not os.environ.get("WAYLAND_DISPLAY"):
            return _("There is no screen to open the window on. See: huellitas --help")
        platform = "wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb"
    return what_is_missing(ALWAYS | FOR_X11 if platform == "xcb" else ALWAYS)


def _loads(name: str) -> bool:
    try:
        ctypes.CDLL(name)
    except OSError:
        return False
    return True


if __name__ == "__main__":
    sys.exit(what_is_missing(ALWAYS))
