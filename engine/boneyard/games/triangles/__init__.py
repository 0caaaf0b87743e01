"""Games of triangles, laid edge to edge."""
