import subprocess
import sys
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "support"))
from classroom import export, students, zipped
from graded import results_in

START = b"#include <cstdio>\n#include <cstdlib>\n#include <unistd.h>\n"
ENDLESS = b"""__global__ void spin(volatile int *flag) { while (*flag == 0) {} }
int main() {
    int *flag;
    if (cudaMalloc(&flag, 4) || cudaMemset(flag, 0, 4)) return 1;
    spin<<<1, 32>>>(flag);
    return cudaGetLastError() || cudaDeviceSynchronize() || cudaFree(flag);
}
"""
CRASH = b"int main(int n, char **) { if (cudaFree(0) == cudaSuccess && n) abort(); }\n"
# Only a run shows this overrun, since the index comes from the input.
OVERRUN = b"""__global__ void put(int *out, const int *at) { out[*at] = 1; }
int main() {
    int at = getchar(), *out, *index;
    if (cudaMalloc(&out, 40) || cudaMalloc(&index, 4)) return 1;
    if (cudaMemcpy(index, &at, 4, cudaMemcpyHostToDevice)) return 1;
    put<<<1, 1>>>(out, index);
    return cudaGetLastError() || cudaDeviceSynchronize() || cudaFree(out) || cudaFree(index);
}
"""


def grade(folder, *arguments):
    command = [
        "timeout",
        "500",
        "cuvet",
        "grade",
        "--confirm",
        "--device",
        "gpu",
        *arguments,
        "-o",
        folder,
    ]
    assert subprocess.run(command, check=False).returncode == 1
    return {entry["name"]: entry for entry in results_in(Path(folder))}


everyone = list(students(50))
files = export(everyone)
for number, (name, source) in enumerate({"endless": ENDLESS, "crash": CRASH}.items(), 1):
    files[f"{name}_{number}_{number}_main.cu"] = START + source
Path("class.zip").write_bytes(zipped(files))
# Some programs of the corpus only copy memory.
Path("corpus.yaml").write_text("allow: [no-launch]\n")
graded = grade("out", "class.zip", "--timeout", "20", "--rubric", "corpus.yaml")

assert graded["endless"]["reasons"] == ["its program was stopped after 20 seconds"]
assert graded["crash"]["reasons"] == ["its program was killed by signal 6 (Aborted)"]
verdicts = Counter()
for student in everyone:
    entry = graded[student.name]
    assert entry["status"] == student.manner.status, entry
    if entry["status"] != "analysed":
        continue
    assert entry["run"]["observed"], entry
    assert "timeout" not in entry["run"]["end"], entry
    if student.original.name == "fixed.cu":
        assert not entry["findings"] and not entry["needs_review"], entry
    verdicts.update(finding["runtime"] for finding in entry["findings"])
print(sum(entry.get("run", {}).get("observed", 0) for entry in graded.values()), "ran;", verdicts)
assert verdicts["confirmed"] >= 15, verdicts

# With the rubric's own build, which asks for no debug information.
Path("made/ann").mkdir(parents=True)
Path("made/ann/put.cu").write_bytes(START + OVERRUN)
Path("made/ann/Makefile").write_text("put: put.cu\n\tnvcc -O2 -o $@ $<\n")
Path("rubric.yaml").write_text(
    "points: 10\ndeductions: {error: 3}\nbuild: make\nprogram: put\nstdin: ' '\n"
)
entry = grade("second", "made", "--rubric", "rubric.yaml")["ann"]
found = [(f["check"], f["path"], f["line"], f["runtime"]) for f in entry["findings"]]
assert found == [("out-of-bounds", "put.cu", 4, "confirmed")] and entry["score"] == 7, entry
