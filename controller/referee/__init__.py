"""The referee: scans, commands and time go in; a View comes out. No I/O."""
