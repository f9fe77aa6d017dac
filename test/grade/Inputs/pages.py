import csv
import re
import shutil
import subprocess
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

docs = Path(__file__).parents[3] / "docs"
MARKUP = "<img src=x onerror=alert(1)>&amp;{{name}}[a](b)*c*"
LONG = "W" * 150


def example(check, heading="Wrong"):
    page = (docs / f"checks/{check}.md").read_text()
    return re.search(rf"## {heading}\n\n```cuda\n(.*?)```", page, re.DOTALL)[1]


fence = f"/*\n```\n``````\n</div></pre><script>alert(1)</script>{MARKUP} {LONG}\n*/\n"
handed = {
    "Émile/a.cu": example("out-of-bounds"),
    "ann/a.cu": example("data-race"),
    "ann/b.cu": example("leak"),
    "bob/a.cu": example("data-race", "Right"),
    "cy/a.txt": "",
    "=1+1;@A1/a.cu": example("memcpy-size"),
    f"{LONG}/a.cu": example("leak"),
    f"{MARKUP}/{MARKUP}.cu": fence + example("same-address-write"),
}
for name, text in handed.items():
    Path("class", name).parent.mkdir(parents=True, exist_ok=True)
    Path("class", name).write_text(text)
names = {name.split("/")[0] for name in handed}
Path("rubric.yaml").write_text((docs / "examples/rubric.yaml").read_text() + "allow: [no-launch]\n")
for output in (["out"], ["hints", "--hints-only"]):
    command = ["cuvet", "grade", "class", "--rubric", "rubric.yaml", "-o", *output]
    assert subprocess.run(command, check=False).returncode == 1

with open("out/grades.csv", encoding="utf-8-sig", newline="") as file:
    rows = {row["student"]: row for row in csv.DictReader(file)}
assert rows.keys() == names - {"=1+1;@A1"} | {"'=1+1;'@A1"}


def shown(page):
    return page.locator("tbody tr:visible th a").all_inner_texts()


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def try_overview(page):
    assert set(shown(page)) == names and fits(page)
    assert page.locator(".bar").first.inner_text().split() == ["leak", "2"]
    widths = [bar.bounding_box()["width"] for bar in page.locator(".bar i").all()]
    assert abs(widths[0] - 2 * widths[-1]) < 2
    page.locator(".bar").first.click()
    assert shown(page) == ["ann", LONG]
    page.locator(".bar").first.click()
    page.fill("#search", "emi")
    assert shown(page) == ["Émile"]
    expect(page.locator("#shown")).to_have_text("1 of 7")
    page.fill("#search", "")
    page.select_option("#kind", "review")
    assert shown(page) == ["cy"]
    page.select_option("#kind", "")
    page.get_by_role("button", name="Score").click()
    assert shown(page)[-2:] == ["bob", "cy"]
    page.get_by_role("button", name="Score").click()
    assert shown(page)[0] == "bob" and shown(page)[-1] == "cy"


def try_feedback(page, name):
    expect(page.locator("h1")).to_have_text(f"Feedback for {name}")
    assert fits(page) and page.locator("img, script").count() == 0
    assert not any(other in page.content() for other in (names - {name}) & {"Émile", "=1+1;@A1"})
    if name == "Émile":
        finding = page.locator(".code:has(mark) + .finding")
        assert page.locator("mark").inner_text() == "values[i]"
        for part in (
            "A small overrun rarely faults",
            "How to mend it",
            "thread 232 of block 3 writes element 1000",
        ):
            expect(finding).to_contain_text(part)
        edge = finding.locator("svg .edge").bounding_box()["x"]
        assert all(
            cell.bounding_box()["x"] >= edge - 9
            for cell in finding.locator(".outside.touched").all()
        )
        assert (
            finding.locator("svg circle").count()
            == finding.locator(".outside.touched").count()
            == 3
        )
    if name == "ann":
        expect(page.locator("figcaption")).to_contain_text(
            re.compile(r"writes element (\d+).*reads element \1")
        )
    if name == MARKUP:
        lines = page.locator(".code > div").all_text_contents()
        assert lines == handed[f"{MARKUP}/{MARKUP}.cu"].splitlines()


with sync_playwright() as playwright:
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
    for width in (1200, 360):
        page = browser.new_page(viewport={"width": width, "height": 800})
        troubles, requests = [], []
        for event in ("pageerror", "dialog", "console"):
            page.on(event, lambda trouble, troubles=troubles: troubles.append(trouble))
        page.on(
            "request", lambda request, requests=requests: requests.append(request.resource_type)
        )
        for name in [None, *names]:
            page.goto(Path("out/index.html").resolve().as_uri())
            if name is None:
                try_overview(page)
            else:
                page.get_by_role("link", name=name, exact=True).click()
                try_feedback(page, name)
        assert not troubles and set(requests) == {"document"}, (troubles, requests)

    # Markdown, as a renderer that lets HTML through would show it.
    markdown = Path("out", rows[MARKUP]["feedback"]).with_suffix(".md")
    page.set_content(subprocess.check_output(["cmark", "--unsafe", markdown], text=True))
    expect(page.locator("h1")).to_have_text(f"Feedback for {MARKUP}")
    expect(page.locator("h2")).to_have_text([f"{MARKUP}.cu", "Your kernels"])
    expect(page.locator("pre").first).to_contain_text("<script>alert(1)</script>")
    assert page.locator("img, script, a, em").count() == 0

for extension in ("html", "md"):
    full, hints = (
        Path(folder, f"students/Émile.{extension}").read_text() for folder in ("out", "hints")
    )
    assert "keep the index below" in full and "A small overrun" in hints
    assert "keep the index below" not in hints and "i &lt; count" not in hints
