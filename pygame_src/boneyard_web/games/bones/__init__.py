"""What is special to bones at the table."""
