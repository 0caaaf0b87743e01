"""Small modules that the build ships in place of large ones in the runtime's library.

Together they save about a third of Python's start-up, and half of the library's bytes. They are
written for the pinned runtime: `archives.SHIMS` says which replaces what.
"""
