"""A stand-in for npm."""

import io
import tarfile


def giving(files, package="pyodide@314.0.7", archive="pyodide-314.0.7.tgz"):
    """The script of an npm that has these files in its package."""
    with tarfile.open("package.tar", "w") as tar:
        for name, content in files.items():
            member = tarfile.TarInfo(f"package/{name}")
            member.size = len(content)
            tar.addfile(member, io.BytesIO(content))
    return f'[ "$2" = {package} ] && cp "{tar.name}" {archive}'
