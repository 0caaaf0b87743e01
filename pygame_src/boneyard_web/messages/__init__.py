"""Players' messages, on the device or through an ntfy server. See docs/messages.md."""
