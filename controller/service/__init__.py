"""The loop, the store and the configuration."""
