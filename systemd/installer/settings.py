"""The two keys of the owner's configuration file that the installer looks after."""

import re
import tomllib
from typing import Any

from .machine import Refusal

FILE = "/etc/wondertris/config.toml"
NEW_FILE = """\
# Every key is optional: see docs/configuration.md.
# After a change: sudo systemctl restart wondertris

"""


def parse(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text.removeprefix("\ufeff"))
    except tomllib.TOMLDecodeError as error:
        raise Refusal(f"{FILE} is not valid TOML: {error}. Mend it, or move it away.") from None


def with_key(text: str, key: str, value: str) -> str:
    """The same file, comments and all, but for one key at its top level."""
    old = parse(text)
    if old.get(key) == value:
        return text
    setting = f'{key} = "{value}"'
    if key in old:
        assignment = rf"""^[ \t]*{key}[ \t]*=[ \t]*("[^"\n]*"|'[^'\n]*')"""
        new = re.sub(assignment, setting, text, count=1, flags=re.MULTILINE)
    else:
        # After the opening comment, and so before any table.
        new = re.sub(r"\A\ufeff?((#.*\n)+\r?\n)?", lambda top: f"{top[0]}{setting}\n", text)
    if parse(new) != old | {key: value}:
        raise Refusal(f"Cannot change {FILE} safely. Set {setting} in it yourself.")
    return new
