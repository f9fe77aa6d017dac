"""How many `.cu` files of some folders cuvet analyses in full, with a toolkit and without."""

import argparse
from pathlib import Path

from report import check

ROOT = Path(__file__).resolve().parents[2]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--cuvet", default=str(ROOT / "build/bin/cuvet"))
    options = parser.parse_args()
    for folder in options.folders:
        for mode, flags in (("as found", []), ("no toolkit", ["--cuda-path", "none"])):
            report = check(options.cuvet, [folder, *flags])
            files = [file for file in report["files"] if file["path"].endswith(".cu")]
            rest = [file for file in files if file["status"] != "analysed"]
            print(f"{folder}, {mode}: {len(files) - len(rest)} of {len(files)} analysed")
            for file in rest:
                print(f"  {file['path']}: {file['status']}: {'; '.join(file['reasons'][:2])}")


if __name__ == "__main__":
    main()
