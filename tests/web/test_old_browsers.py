"""Every script and style against the oldest browsers that docs/web.md names.

esbuild judges the scripts' syntax, and MDN's compatibility data all the rest.
"""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from shutbox.web.server import STATIC

OLDEST = {"chrome": 85, "safari": 15, "firefox": 98}
OLDEST_TV = {"chrome": 69}
DATA = Path("/usr/share/nodejs/@mdn/browser-compat-data/data.json")

FILES = sorted(STATIC.parents[1].glob("*/static/*.*"))
TV_PAGES = [path for path in FILES if path.name in ("tv.html", "night-tv.html", "league.html")]
# A page works without these, and only looks a little plainer.
ORNAMENTS = {
    "accent-color", "color-scheme", "text-underline-offset", "overflow-wrap", ":focus-visible",
    "::backdrop", "::marker", "user-select", "backface-visibility", "print-color-adjust",
    "appearance", "overscroll-behavior", "scrollbar-width", "scroll-behavior", "hyphens",
    "-webkit-tap-highlight-color", "outline",  # an old outline only has square corners
}  # fmt: skip
# What the data lacks, or keeps under a name that is not the one in a style.
TOO_NEW = re.compile(r"\d(?:cq|[dsl]v)[whib]\b|@container|@layer|color-mix\(|:not\([^)]*,")
PROVIDED = set(re.findall(r'provide\([\w.]+, "(\w+)"', (STATIC / "older.js").read_text("utf-8")))
INTERFACES = ("Element", "HTMLElement", "Document", "Node", "HTMLFormElement", "HTMLDialogElement")
BUILT_INS = ("Array", "String", "Object", "Promise")


def need(present, package):
    if not present:
        why = f"apt install {package}"
        pytest.fail(why) if os.environ.get("SHUTBOX_TEST_ALL") else pytest.skip(why)


@pytest.fixture(scope="module")
def mdn():
    need(DATA.exists(), "node-mdn-browser-compat-data")
    return json.loads(DATA.read_bytes())


def lacking(feature, browsers):
    def has(support, version):
        added = str(support["version_added"]).lstrip("≤")
        plain = not support.keys() & {"flags", "prefix", "alternative_name", "version_removed"}
        return plain and (added == "True" or (added[0].isdigit() and float(added) <= version))

    support = (feature or {}).get("__compat", {}).get("support")
    return bool(support) and not all(
        any(has(each, version) for each in (ways if isinstance(ways, list) else [ways]))
        for ways, version in ((support[name], version) for name, version in browsers.items())
    )


def loaded_by(pages):
    """Their styles and scripts, and all that those import."""
    found, waiting = set(), list(pages)
    while waiting:
        path = waiting.pop()
        for prefix, name in re.findall(r'([\w.]+)/([\w-]+\.(?:js|css))"', path.read_text("utf-8")):
            named = (STATIC if prefix == "static" else path.parent) / name
            if named.exists() and named not in found:
                found.add(named)
                waiting.append(named)
    return sorted(found)


def too_new_in_style(source, mdn, browsers):
    css = mdn["css"]
    source = re.sub(r"/\*.*?\*/", "", source, flags=re.DOTALL)
    # Of a property that is given twice running, an old browser takes the first.
    source = re.sub(r"(\b([a-z-]+):[^;{}]+;)\s*\2:[^;{}]+;", r"\1", source)
    selectors = " ".join(re.findall(r"([^{};]+)\{", source))
    properties = re.findall(r"[{;]\s*([a-z-]+): (?!none;)", source)
    used = {name: css["properties"].get(name) for name in properties}
    used |= {n: css["selectors"].get(n.lstrip(":")) for n in re.findall("::?[a-z-]+", selectors)}
    used |= {n: css["types"].get(n) for n in re.findall(r"[ (]([a-z-]+)\(", source)}
    found = {name for name, feature in used.items() if lacking(feature, browsers)}
    return (found - ORNAMENTS) | set(TOO_NEW.findall(source))


def too_new_in_script(source, mdn, browsers):
    """A method counts if everything that has one of that name got it too late."""
    owners = [mdn["api"][name] for name in INTERFACES]
    owners += [mdn["javascript"]["builtins"][name] for name in BUILT_INS]
    return {
        name
        for name in set(re.findall(r"\.(\w+)\(", source)) - PROVIDED
        if (known := [owner[name] for owner in owners if name in owner])
        and all(lacking(feature, browsers) for feature in known)
    }


def too_new_in_syntax(scripts, browsers, folder):
    """The scripts that esbuild would have to rewrite."""
    need(shutil.which("esbuild"), "esbuild")
    targets = ",".join(f"{name}{version}" for name, version in browsers.items())
    builds = []
    for target in ("esnext", targets):
        out = folder / str(len(builds))
        options = [f"--target={target}", f"--outdir={out}", "--minify-whitespace"]
        if browsers["chrome"] >= 80:  # esbuild holds out for 91, over a bug with `a?.(...b)`
            options.append("--supported:optional-chain=true")
        subprocess.run(["esbuild", *scripts, *options], check=True, capture_output=True)
        builds.append({path.relative_to(out): path.read_bytes() for path in out.rglob("*.js")})
    return [path.name for path, built in builds[0].items() if built != builds[1][path]]


@pytest.mark.parametrize(
    ("files", "browsers"), [(FILES, OLDEST), (loaded_by(TV_PAGES), OLDEST_TV)], ids=["all", "tv"]
)
def test_the_pages_use_nothing_that_the_oldest_browsers_lack(files, browsers, mdn, tmp_path):
    checks = {".css": too_new_in_style, ".js": too_new_in_script}
    found = {
        path.name: checks[path.suffix](path.read_text("utf-8"), mdn, browsers)
        for path in files
        if path.suffix in checks
    }
    assert {"base.css", "dom.js"} <= found.keys()
    found["syntax"] = too_new_in_syntax([f for f in files if f.suffix == ".js"], browsers, tmp_path)
    assert {name: each for name, each in found.items() if each} == {}


def test_the_checks_notice_what_is_too_new(mdn, tmp_path):
    style = "a:has(b) { inset: 0; width: 3cqw; height: 9vh; height: 9dvh; }"
    assert too_new_in_style(style, mdn, OLDEST) == {":has", "inset", "3cqw"}
    assert too_new_in_script("Object.hasOwn(a.map(f))", mdn, OLDEST) == {"hasOwn"}
    (script := tmp_path / "new.js").write_text("export const f = (a) => a?.b;")
    assert too_new_in_syntax([script], OLDEST_TV, tmp_path) == ["new.js"]
