"""The HTML pages, as a real browser sees them."""

import html
import json
import os
import re
import shutil
import subprocess

import pytest

import spacy_wsd

BROWSER = shutil.which("chromium") or shutil.which("google-chrome")
MARKUP = "<script>window.broken = 1</script> <img src=x onerror='window.broken = 1'> &amp; </title>"


def browse(path, expression):
    """The value of a JavaScript expression once the page has loaded."""
    if not BROWSER:
        pytest.skip("needs Chromium on the PATH")
    probe = f"<script>onload = () => {{ document.title = JSON.stringify({expression}) }}</script>"
    path.write_text(path.read_text("utf-8") + probe, "utf-8")
    flags = "headless disable-gpu disable-quic no-first-run disable-background-networking"
    flags += " disable-component-update disable-sync dump-dom"
    flags += " no-sandbox" * (hasattr(os, "geteuid") and os.geteuid() == 0)
    command = [
        BROWSER,
        *(f"--{flag}" for flag in flags.split()),
        f"--user-data-dir={path.parent / 'profile'}",
    ]
    dom = subprocess.run(
        [*command, path.as_uri()], capture_output=True, text=True, timeout=120
    ).stdout
    return json.loads(html.unescape(re.search("<title>(.*?)</title>", dom)[1]))


def test_senses_show_on_focus_and_markup_stays_text(cli, tmp_path):
    (tmp_path / "a.txt").write_text(f"Geese swim. {MARKUP}")
    cli(
        "annotate",
        tmp_path / "a.txt",
        "--model",
        "fast",
        "--format",
        "html",
        "--output",
        tmp_path / "a.html",
    )
    hidden, shown, text, harmed = browse(
        tmp_path / "a.html",
        """(() => {
          const word = document.querySelectorAll(".wsd-word")[0], card = word.lastChild;
          const hidden = card.offsetHeight == 0;
          word.focus();
          const shown = card.offsetHeight > 0 && card.innerText;
          document.querySelectorAll(".wsd-card, .wsd-label").forEach(e => e.remove());
          return [hidden, shown, document.querySelector("p").textContent, !!window.broken];
        })()""",
    )
    assert hidden
    assert "%" in shown
    assert (text, harmed) == (f"Geese swim. {MARKUP}", False)


def test_the_reading_view_leaves_the_text_alone(cli, tmp_path):
    (tmp_path / "a.txt").write_text(text := f"Geese swim in the lake. {MARKUP}")
    cli("annotate", tmp_path / "a.txt", "--format", "reading", "--output", tmp_path / "a.html")
    seen, same_width, shown, harmed = browse(
        tmp_path / "a.html",
        """(() => {
          const passage = document.querySelector("p"), plain = passage.cloneNode();
          const seen = plain.textContent = passage.innerText;
          passage.after(plain);
          const widths = [passage, plain].map(p => (p.style.width = "max-content", p.offsetWidth));
          const word = passage.querySelector(".wsd-word");
          word.focus();
          return [seen, Math.abs(widths[0] - widths[1]) < 3, word.lastChild.innerText, !!window.broken];
        })()""",
    )
    assert (seen, same_width, harmed) == (text, True, False)
    assert "web-footed" in shown


def test_cluster_report(cli, tmp_path, java_rows, write_table):
    rows = [(f"{text} {MARKUP}", word, f"<b>{sense}") for text, word, sense in java_rows()]
    options = ("--pipeline", "blank:xx", "--clusters", 3, "--report", tmp_path / "a.html")
    cli("cluster", write_table(tmp_path / "a.csv", rows), *options)
    count = 'document.querySelectorAll("{}").length'.format
    probe = f"[{count('section')}, {count('circle')}, {count('.mapped')}, {count('img, th b, [src], link')}, !!window.broken]"
    assert browse(tmp_path / "a.html", probe) == [3, 45, 3, 0, False]


def test_render_shows_in_jupyter(fast):
    fragment = spacy_wsd.render(fast("Interest rates rose."))._repr_html_()
    assert ">Interest rates<" in fragment
    assert "<html" not in fragment and "In doubt" in fragment
