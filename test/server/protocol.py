"""Talks to `cuvet server` as an editor does. Each `test_` function gets a project of its own."""

import os
import re
import subprocess
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "support"))
from lsp import Client

FAULTY = (Path(__file__).parent / "Inputs/scale.cu").read_text()
GUARDED = FAULTY.replace("y[i] =", "if (i < n) y[i] =")
BOTH = ["out-of-bounds", "unchecked-launch"]


def start(*options, **capabilities):
    return Client("cuvet", "server", *options).start(**capabilities)


def codes(diagnostics):
    return [diagnostic.get("code") for diagnostic in diagnostics]


def offset(text, position):
    lines = text.splitlines(keepends=True) + [""]
    start = lines[position["line"]].encode("utf-16-le")[: 2 * position["character"]]
    return sum(map(len, lines[: position["line"]])) + len(start.decode("utf-16-le"))


def marked(text, span):
    return text[offset(text, span["start"]) : offset(text, span["end"])]


def actions(client, file, line, **context):
    at = {"line": line, "character": 0}
    return client.ask(
        "textDocument/codeAction",
        textDocument={"uri": file.as_uri()},
        range={"start": at, "end": at},
        context={"diagnostics": [], **context},
    )["result"]


def applied(text, action):
    (edits,) = action["edit"]["changes"].values()
    for edit in reversed(edits):
        start, end = (offset(text, edit["range"][side]) for side in ("start", "end"))
        text = text[:start] + edit["newText"] + text[end:]
    return text


def hover(client, file, line, character):
    at = {"line": line, "character": character}
    return client.ask("textDocument/hover", textDocument={"uri": file.as_uri()}, position=at)[
        "result"
    ]


def test_findings_follow_the_buffer(folder):
    file = folder / "not saved #1 é.cu"
    client = start(textDocument={"publishDiagnostics": {"relatedInformation": True}})
    overrun, launch = client.check(file, FAULTY)
    assert codes([overrun, launch]) == BOTH
    assert marked(FAULTY, overrun["range"]) == "y[i]"
    assert re.match(r"'y\[i\]' writes past the end of 'y'\nhelp: ", overrun["message"])
    note = overrun["relatedInformation"][0]
    assert note["message"].startswith("launched here") and note["location"]["uri"] == file.as_uri()
    assert marked(FAULTY, note["location"]["range"]).startswith("scale")
    assert codes(client.check(file, GUARDED)) == ["unchecked-launch"]
    assert client.check(file, "") == []
    client.check(file, FAULTY)
    client.send(method="textDocument/didClose", params={"textDocument": {"uri": file.as_uri()}})
    assert client.wait_for(bool)["params"] == {"uri": file.as_uri(), "diagnostics": []}
    assert client.stop() == 0 and not file.exists()


def test_notes_go_into_the_message_of_a_plain_editor(folder):
    overrun, _ = start().check(folder / "a.cu", FAULTY)
    assert "\nnote: line 7: launched here" in overrun["message"]
    assert "relatedInformation" not in overrun


def test_actions(folder):
    client, file = start(), folder / "a.cu"
    one_line = FAULTY.replace("\n", " ")
    for text, line in ((FAULTY, 6), (FAULTY.replace("\n", "\r\n"), 6), ("\ufeff" + one_line, 0)):
        assert marked(text, client.check(file, text)[0]["range"]) == "y[i]"
        fix, *_, accept = actions(client, file, line)
        assert actions(client, file, line, only=["source.fixAll"]) == []
        assert actions(client, file, 4) == []
        file.write_bytes(text.encode())
        subprocess.run(["cuvet", "check", "--fix", file], capture_output=True, check=False)
        assert text != applied(text, fix) == file.read_bytes().decode()
        assert accept["title"] == "Accept with NOLINT(unchecked-launch)"
        assert codes(client.check(file, applied(text, accept))) == ["out-of-bounds"]


def test_nolint_on_a_continued_line(folder):
    client, file = start(), folder / "a.cu"
    text = FAULTY.replace("y[i] = ", "y[i] = \\\n")
    client.check(file, text)
    (accept,) = actions(client, file, 2)
    assert "y[i] = /* NOLINT(out-of-bounds) */ \\\n" in applied(text, accept)


def test_hover(folder):
    client, file = start(), folder / "a.cu"
    client.check(file, FAULTY)
    assert "bounds: faulty" in hover(client, file, 0, 16)["contents"]["value"]
    client.check(file, GUARDED)
    at_launch = hover(client, file, 6, 13)
    assert marked(GUARDED, at_launch["range"]) == "scale"
    account = at_launch["contents"]["value"]
    assert account.startswith("kernel 'scale'\nbounds: proved\nraces: proved\nassumes: "), account
    for line, character in ((6, 12), (6, 8), (1, 9), (4, 0), (99, 0), (-1, -1), (2, 999)):
        assert hover(client, file, line, character) is None, (line, character)
    templated = "namespace ns { template <int n> __global__ void k() {} }\n"
    client.check(file, templated + "void f() { ns::k<1><<<1, 1>>>(); }\n")
    assert "bounds: proved" in hover(client, file, 1, 15)["contents"]["value"]


def test_configuration(folder):
    watches = {"didChangeWatchedFiles": {"dynamicRegistration": True}}
    client, file = start(workspace=watches), folder / "a.cu"
    request = client.wait_for(lambda message: "id" in message)
    assert request["params"]["registrations"][0]["method"] == "workspace/didChangeWatchedFiles"
    client.send(id=request["id"], result=None)
    assert client.check(file, f"#ifdef ON\n{FAULTY}#else\n#error off\n#endif\n")

    def with_config(text):
        (folder / ".cuvet.yaml").write_text(text)
        client.send(method="workspace/didChangeWatchedFiles", params={"changes": []})
        return client.diagnostics(file)

    (only,) = with_config("defines: [ON]\ndisable: [status]\nseverity: {out-of-bounds: hint}\n")
    assert (only["code"], only["severity"]) == ("out-of-bounds", 4)
    (only,) = with_config("dissable: [status]\n")
    assert re.match(r"this file is not checked: .*\.cuvet\.yaml.*dissable", only["message"]), only
    assert with_config("exclude: [a.cu]\n") == []


def test_options(folder):
    file, baseline = folder / "a.cu", folder / "baseline.json"
    assert codes(start("--disable", "kernel").check(file, FAULTY)) == ["unchecked-launch"]
    file.write_text(GUARDED)
    subprocess.run(["cuvet", "check", file, "--write-baseline", baseline], check=True)
    assert codes(start("--baseline", str(baseline)).check(file, FAULTY)) == ["out-of-bounds"]


def test_an_unsaved_header(folder):
    header, file = folder / "include/fill.cuh", folder / "src/a.cu"
    kernel = "__global__ void fill() { __shared__ int tile[64]; tile[threadIdx.x] = 1; }\n"
    host = '#include "../include/fill.cuh"\nint main() { fill<<<1, 64>>>(); }\n'
    for path, text in ((header, kernel), (file, host)):
        path.parent.mkdir()
        path.write_text(text)
    client = start("--disable", "status")
    assert client.check(file, host) == []
    client.type(header, kernel.replace("64", "32"))
    (overrun,) = client.diagnostics(file)
    assert overrun["message"].startswith("in fill.cuh, line 1: 'tile[threadIdx.x]' writes past")
    assert marked(host, overrun["range"]).startswith("fill")
    client.send(method="textDocument/didClose", params={"textDocument": {"uri": header.as_uri()}})
    assert client.diagnostics(file) == []


def test_other_files(folder):
    client = start()
    assert client.check(folder / "plain.cpp", "int main() { oops }") == []
    assert codes(client.check(folder / "plain.cpp", FAULTY)) == BOTH
    (loss,) = client.check(
        folder / "a.cu", "__global__ void k(int *p) {\n  p[threadIdx.x + ] = 1;\n}"
    )
    assert loss["message"].startswith("not checked: ") and loss["range"]["start"]["line"] == 1
    unclosed = "void f() { for (;;) {\n}\nint main() {\n" + "  cudaFree(0);\n" * 4 + "}"
    assert len(client.check(folder / "a.cu", unclosed)) == 1
    assert "binary" in client.check(folder / "a.cu", "\0")[0]["message"]
    manual = (Path(__file__).parents[2] / "docs/python.md").read_text()
    script = re.search(r"(?s)```python\n(.*?)```", manual)[1]
    assert codes(client.check(folder / "a.py", script)) == ["out-of-bounds"]
    assert actions(client, folder / "a.py", 4) == []


def descendants(process):
    try:
        children = Path(f"/proc/{process}/task/{process}/children").read_text().split()
    except OSError:
        return []
    return children + [grandchild for child in children for grandchild in descendants(child)]


def is_running(process):
    try:
        return Path(f"/proc/{process}/stat").read_text().split(") ")[1][0] != "Z"
    except OSError:
        return False


def until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_a_stale_analysis_is_cancelled(folder):
    # The preprocessor would take hours over this.
    macros = "".join(f"#define M{n + 1} (M{n} + M{n})\n" for n in range(50))
    endless = f"#define M0 1\n{macros}#if M50\n#endif\n{FAULTY}"
    client, file = start("--timeout", "1000"), folder / "a.cu"
    client.type(file, endless)
    until(lambda: len(descendants(client.process.pid)) >= 2)
    stale = descendants(client.process.pid)
    assert hover(client, file, 0, 0) is None
    assert codes(client.check(file, FAULTY)) == BOTH
    until(lambda: not any(map(is_running, stale)))
    assert [m["params"]["version"] for m in client.heard if "method" in m] == [2]

    client.type(file, endless)
    until(lambda: len(descendants(client.process.pid)) >= 2)
    orphans = descendants(client.process.pid)
    client.process.stdin.close()
    assert client.process.wait() == 1
    until(lambda: not any(map(is_running, orphans)))


def test_bad_messages(folder):
    client, file = Client("cuvet", "server"), folder / "a.cu"
    assert client.ask("shutdown")["error"]["code"] == -32002
    client.start()
    assert client.ask("initialize", capabilities={})["error"]["code"] == -32600
    for body, code in (
        (b"{", -32700),
        (b"[" * 1_000_000, -32700),
        (b"[]", -32600),
        (b'{"method": "exit"}', -32600),
        (b'{"jsonrpc": "2.0"}', -32600),
        (b'{"jsonrpc": "2.0", "id": 1, "method": 7}', -32600),
    ):
        client.write(body)
        assert client.wait_for(bool)["error"]["code"] == code, body[:50]
    client.process.stdin.write(b"Content-Length: many\r\n\r\n")
    client.send(id="never asked", result=None)
    client.send(method="$/cancelRequest", params={"id": 1})
    client.send(method="textDocument/didOpen", params={"textDocument": {"uri": "untitled:1"}})
    client.send(method="textDocument/didChange", params=7)
    assert client.ask("textDocument/rename")["error"]["code"] == -32601
    assert client.ask("textDocument/hover", position="here")["error"]["code"] == -32602
    assert hover(client, file, 0, 0) is None
    assert codes(client.check(file, os.fsdecode(b"// caf\xe9\n") + FAULTY)) == BOTH
    client.send(method="exit")
    assert client.process.wait() == 1


for name, test in list(globals().items()):
    if name.startswith("test_"):
        subprocess.run(["git", "init", "-q", Path(sys.argv[1], name)], check=True)
        test(Path(sys.argv[1], name))
