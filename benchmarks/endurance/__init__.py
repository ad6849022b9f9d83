"""Long runs: clicks on a list that will not keep still, and memory over many steps."""
