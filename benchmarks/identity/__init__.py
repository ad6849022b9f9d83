"""Generated trials of the promise that a ref acts on the record that was read, or on none."""
