"""What is special to Mexican Train at the table."""
