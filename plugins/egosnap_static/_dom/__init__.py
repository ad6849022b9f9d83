"""What a browser would know of a parsed document: its tree, styles, fields, roles and names."""
