"""Finding a browser, starting its driver here or on a Grid, and ending all of it."""
