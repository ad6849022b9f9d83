"""Whether every number and sign is read exactly, judged by the text that the browser lays out."""
