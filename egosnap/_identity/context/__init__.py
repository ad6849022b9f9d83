"""What a capture says about the record that a control serves."""
