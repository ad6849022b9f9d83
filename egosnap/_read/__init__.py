"""Reading a tab through its backend, and finding the element that a target means."""
