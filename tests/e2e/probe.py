# Appended to the page's main module by test_python.py. It reports in `window.found`.

import collections
import json
import traceback
from importlib import import_module as load  # so that the build does not ask what it imports
from urllib.parse import unquote

import js
import sitecustomize

import boneyard


async def start():
    found = {}
    ours = [path for path in sitecustomize.files if path.startswith("boneyard")]
    names = [path.removesuffix(".pyc").removesuffix("/__init__").replace("/", ".") for path in ours]
    found["documented"] = sum(bool(load(name).__doc__) for name in names)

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
    js.found = json.dumps(found)
