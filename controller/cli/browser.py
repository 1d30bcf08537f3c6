"""Opens the page, if this machine has a browser with a window."""

import os
import webbrowser
from contextlib import suppress


def browse(url: str) -> None:
    with suppress(webbrowser.Error):
        # Not `webbrowser.open`: when one browser fails, it goes on to those of the terminal.
        browser = webbrowser.get()
        takes_the_terminal = type(browser) in (webbrowser.GenericBrowser, webbrowser.Elinks)
        if "BROWSER" in os.environ or not takes_the_terminal:
            browser.open(url)
