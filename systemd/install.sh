#!/bin/sh
# Install, upgrade or remove the Wondertris service. Try: systemd/install.sh --help
set -eu

if ! python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))'; then
    echo "Wondertris needs Python 3.11 or later. Use Raspberry Pi OS 12 (Bookworm) or later." >&2
    exit 2
fi

# -B, or root would leave files in the clone that its owner cannot delete.
PYTHONPATH=$(dirname "$(readlink -f "$0")") exec python3 -B -P -m installer "$@"
