import os
import shutil

_USUAL_COMMANDS = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
)


def find_chromium() -> str | None:
    if chosen := os.environ.get("HERMES_CHROMIUM"):
        return shutil.which(chosen)
    return next(filter(None, map(shutil.which, _USUAL_COMMANDS)), None)
