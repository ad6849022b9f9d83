"""How much of AdminLTE an agent can reach, judged by the browser's own accessibility tree."""
