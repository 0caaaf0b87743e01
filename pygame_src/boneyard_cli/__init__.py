"""The `boneyard` command. Internal: only the command line itself is public."""
