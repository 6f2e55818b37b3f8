"""The code between the pages and the network: settings, the server, headers and limits."""
