"""The record and the trace, to and from text."""
