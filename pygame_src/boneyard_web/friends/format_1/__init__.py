"""Tables as format 1 stored and linked them, with deals that every device could work out."""
