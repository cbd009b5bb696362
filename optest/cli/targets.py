"""Whether a word on the command line is a pattern or a path."""

from pathlib import Path


def is_path(target: str) -> bool:
    if target.startswith((".", "/")) or target.endswith("/") or "::" in target:
        return True
    if target.lower().endswith((".yaml", ".yml", ".py")):
        return True
    if not Path(target).exists():
        return False
    # Only now, so that `optest run` can start its backend before the slow imports.
    from optest.catalog import catalog_files

    return target.partition("/")[0] not in catalog_files()
