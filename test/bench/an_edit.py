"""Times an edit in an editor: from the changed text to its diagnostics, in cuvet and in clangd.

Each edit adds a statement to the file's first kernel, so no cached result answers it. The servers
take turns. It fails if cuvet's median is above the target.
"""

import argparse
import os
import re
import statistics
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "test/support"))
from lsp import Client  # noqa: E402

MOST_SECONDS = 0.3


def edited(text: str, number: int) -> str:
    return re.sub(r"__global__[^{;]*{", rf"\g<0> static_cast<void>({number});", text, count=1)


def measure(client: Client, file: Path, text: str) -> tuple[float, list[str]]:
    start = time.perf_counter()
    diagnostics = client.check(file, text)
    return time.perf_counter() - start, [diagnostic["message"] for diagnostic in diagnostics]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    examples = sorted(ROOT.glob("docs/examples/*.cu"))
    parser.add_argument("files", type=Path, nargs="*", default=examples)
    parser.add_argument("--cuvet", default=str(ROOT / "build/bin/cuvet"))
    parser.add_argument("--clangd", default="clangd-22")
    parser.add_argument("--cuda-path", type=Path, default=Path("/usr/local/cuda"))
    parser.add_argument("--edits", type=int, default=30)
    options = parser.parse_args()

    slowest = 0.0
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["XDG_CACHE_HOME"] = f"{scratch}/cache"
        flags = ["-xcuda", "--cuda-host-only", f"--cuda-path={options.cuda_path}", "-w"]
        flags += ["-isystem", f"{options.cuda_path}/include/cccl"]
        for number, source in enumerate(options.files):
            file, text = Path(scratch, str(number), source.name), source.read_text()
            file.parent.mkdir()
            file.write_text(text)
            file.with_name("compile_flags.txt").write_text("\n".join(flags))
            ours = Client(options.cuvet, "server").start()
            peer = Client(options.clangd, "--background-index=false").start()
            opening, findings = measure(ours, file, text)
            if errors := measure(peer, file, text)[1]:
                sys.exit(f"clangd cannot read {source}: {errors[0]}")
            times: dict[Client, list[float]] = {ours: [], peer: []}
            for edit in range(options.edits):
                for client, expected in ((ours, findings), (peer, [])):
                    seconds, messages = measure(client, file, edited(text, edit))
                    assert messages == expected, messages
                    times[client].append(seconds)
            median, peers = (statistics.median(times[client]) for client in (ours, peer))
            slowest = max(slowest, median)
            print(
                f"{source.name}: median {median:.3f} s, worst {max(times[ours]):.3f} s, "
                f"{median / peers:.2f} of clangd's {peers:.3f} s; opened in {opening:.2f} s"
            )
            ours.stop()
            peer.stop()
    print(f"load {os.getloadavg()[0]:.1f} on {os.cpu_count()} processors")
    if slowest > MOST_SECONDS:
        sys.exit(f"an edit should take at most {MOST_SECONDS} s")


if __name__ == "__main__":
    main()
