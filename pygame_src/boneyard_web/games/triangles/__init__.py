"""What is special to triangles at the table."""
