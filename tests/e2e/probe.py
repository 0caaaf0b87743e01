# Appended to the page's main module by test_runtime.py. It reports in `window.found`.


def start():
    import collections
    import json
    import os
    import traceback
    from urllib.parse import unquote

    import js

    import boneyard

    found = {"imported": 0, "promises": []}
    os.chdir("/lib/python3.14")
    for package in ("boneyard", "boneyard_web"):
        for folder, _, names in os.walk(package):
            for name in names:
                dotted = f"{folder}/{name}".removesuffix(".pyc").removesuffix("/__init__")
                __import__(dotted.replace("/", "."))
                found["imported"] += 1

    record = boneyard.new_game("dominoes", seed=1).record().replace("moves:", "# é\nmoves:")
    wide = [f"utf-{bits}{order}" for bits in (16, 32) for order in ("", "-le", "-be")]
    files = [record.encode(codec) for codec in ("utf-8", "utf-8-sig", "cp1252", "latin-1", *wide)]
    clean = boneyard.read_record(record).record()
    found["read"] = [boneyard.read_record(file).record() == clean for file in files]
    found["link"] = unquote("%C3%A9%203-5")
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
