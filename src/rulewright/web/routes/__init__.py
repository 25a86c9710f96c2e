"""The server's addresses, a module for each part of the page."""
