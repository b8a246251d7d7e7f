"""`lastcard serve --share`: a tunnel program that runs beside the server."""
