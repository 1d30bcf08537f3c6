"""The page and its HTTP server. It runs beside the loop, and never touches the referee."""
