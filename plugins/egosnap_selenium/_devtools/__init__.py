"""Direct sockets to Chromium's DevTools protocol, for what its BiDi does slowly or wrongly."""
