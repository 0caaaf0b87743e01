# Appended to the page's main module by test_runtime.py. It reports in `window.found`.


def start():
    import collections
    import json
    import os
    import traceback

    import js

    found = {"imported": 0, "promises": []}
    os.chdir("/lib/python3.14")
    for package in ("boneyard", "boneyard_web"):
        for folder, _, names in os.walk(package):
            for name in names:
                dotted = f"{folder}/{name}".removesuffix(".pyc").removesuffix("/__init__")
                __import__(dotted.replace("/", "."))
                found["imported"] += 1

    codecs = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "ascii")
    found["decoded"] = ["3-5".encode(codec).decode(codec) for codec in codecs]
    found["most common"] = collections.Counter("aab").most_common(1)[0][0]  # imports heapq
    try:
        [].apend(1)
    except AttributeError:
        found["traceback"] = traceback.format_exc()

    def fail(error):
        raise error

    def note_error(error):
        note(type(error).__name__)

    note = found["promises"].append
    js.Response.new("").text().then(lambda _: fail(LookupError("unheard")))
    (
        js.Response.new("text")
        .text()
        .then(note)
        .then(lambda _: js.Response.new("not JSON").json())
        .then(note, note_error)
        .then(lambda _: fail(ValueError()))
        .finally_(lambda: note("finally"))
        .then(note)
        .catch(note_error)
        .then(lambda _: js.Promise.resolve(3))
        .then(note)
        .then(lambda _: setattr(js, "found", json.dumps(found)))
    )
