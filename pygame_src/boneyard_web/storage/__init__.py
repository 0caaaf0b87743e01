"""What is kept on the device. docs/storage.md describes each format."""
