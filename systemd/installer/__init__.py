"""The installer behind install.sh. It runs before anything is installed: standard library only."""
