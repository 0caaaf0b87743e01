"""`boneyard build`: writes the static site to a folder."""

import argparse
from pathlib import Path

from boneyard_cli.site import folder
from boneyard_cli.site.builder import Builder
from boneyard_cli.site.options import SiteOptions, add_options, site_address


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--out", type=Path, default=Path("dist"), metavar="DIR", help="where to (default: dist)"
    )
    add_options(parser)
    parser.add_argument(
        "--address",
        type=site_address,
        metavar="URL",
        help="where the site will be, so that a shared link can show its picture",
    )
    parser.add_argument(
        "--require-bytecode",
        action="store_true",
        help="with neither Python 3.14 nor Node, fail rather than build a site that starts slowly",
    )


def run(args: argparse.Namespace) -> int:
    options = SiteOptions(
        args.messages,
        args.pyodide,
        require_bytecode=args.require_bytecode,
        address=args.address or "",
        relays=args.relays,
        strangers=args.strangers == "on",
    )
    folder.check(args.out)
    with Builder(options) as builder:
        files = builder.build()
    folder.write(args.out, files)
    print(f"Built the site in {args.out}")
    return 0
