"""Makes a site of pages that are written to be read in the repository."""

import logging
import os
import re
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page

ROOT = Path(__file__).resolve().parent.parent
DOCS = ROOT / "docs"
_FROM_THE_ROOT = {
    "index.md": ROOT / "README.md",
    "changelog.md": ROOT / "CHANGELOG.md",
    "contributing.md": ROOT / "CONTRIBUTING.md",
}
_RELATIVE_LINK = re.compile(r"\[([^\]]*)\]\(((?!\w+:)[^)#\s]+)(#[^)\s]*)?\)")
_CODE = re.compile(r"(^```.*?^```)", re.MULTILINE | re.DOTALL)
# How a tutorial tells its test which file a block belongs in.
_FILE_OF_A_BLOCK = re.compile(r"\A(```\w+) (?:file|append)=\S+")
# In strict mode a warning under this name fails the build.
_log = logging.getLogger("mkdocs.hooks")


def on_files(files: Files, config: MkDocsConfig) -> Files:
    for name, path in _FROM_THE_ROOT.items():
        files.append(File.generated(config, name, abs_src_path=str(path)))
    return files


def on_page_markdown(markdown: str, page: Page, **_: object) -> str:
    folder = ROOT if page.file.src_uri in _FROM_THE_ROOT else DOCS
    pages = {path: name for name, path in _FROM_THE_ROOT.items()}

    def on_the_site(link: re.Match[str]) -> str:
        text, target, anchor = link[1], Path(os.path.normpath(folder / link[2])), link[3] or ""
        if target in pages or target.is_relative_to(DOCS):
            return f"[{text}]({pages.get(target) or target.relative_to(DOCS).as_posix()}{anchor})"
        if not target.exists():
            _log.warning(f"{page.file.src_uri} links to {link[2]}, which does not exist")
        # The site holds no source code, so a link to some becomes its path.
        path = target.relative_to(ROOT).as_posix()
        return f"`{path}`" if text.strip("/") == path else f"{text} (`{path}`)"

    parts = _CODE.split(markdown)
    parts[::2] = [_RELATIVE_LINK.sub(on_the_site, prose) for prose in parts[::2]]
    parts[1::2] = [_FILE_OF_A_BLOCK.sub(r"\1", block) for block in parts[1::2]]
    return "".join(parts)
