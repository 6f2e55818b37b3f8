"""What stands between the pages and the network: settings, servers, headers and limits."""
