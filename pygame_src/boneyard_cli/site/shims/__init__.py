"""What the build puts into the runtime's library: `archives.SHIMS` says under which names.

They are written for the pinned runtime, and docs/speed.md says what each is for.
"""
