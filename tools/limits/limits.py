"""Usage: limits.py PROGRAM. Prints the figures of docs/limits.md, and fails if a refusal is slow or unclear."""

import os
import resource
import subprocess
import sys
from collections.abc import Callable, Iterator
from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

import files
from files import RAYS, SITES, scene

# A command, in which {} is the file; what that holds, or its size in zeros; and its extension.
Job = tuple[str, str | bytes | int, str]

SCENE = "scene --scene {}"
MODEL = "scene --model {}"
PICTURE = "scene --set surface.day_picture={}"
ALMANAC = "almanac --input {}"


def refusals() -> Iterator[tuple[Job, str]]:
    """Each with some words of its message."""
    yield ("render --size 32768x32768 -o a.png", "", ""), "at most 134217728"
    yield ("sequence --from 0 --to 1 --frames 1000001 -o #.png", "", ""), "1000000"
    yield ("light --from 2000-01-01T00:00Z --to 2100-01-01T00:00Z --step 1s", "", ""), "at most 1000000"
    yield (SCENE, 9_000_000, ""), "limit of 8 MB"
    yield (SCENE, scene("[[atmosphere.layer]]\n" * 90_000), ""), "at most 8"
    yield (SCENE, files.keyframes(10_000), ""), "at most 256"
    yield (SCENE, scene("atmosphere.wavelengths_nm = [" + "1," * 4_000_000 + "]"), ""), "at most 4096"
    yield (SCENE, scene("a = " + "[" * 4_000_000), ""), "depth of 16"
    yield (SCENE, scene("a." * 4_000_000 + "b = 1"), ""), "at most 16"
    yield (SCENE, scene("".join(f"t{i}.a = 1\nt{i}.b = 1\n" for i in range(250_000))), ""), "at most 200000"
    yield (ALMANAC, 101_000_000, ""), "limit of 100 MB"
    yield (ALMANAC, 99_000_000, ""), "no header"
    yield (ALMANAC, SITES + "\n" + "1,1,1,1\n" * 5_000_001, ""), "20000000 cells"
    yield (ALMANAC, SITES + "\n" + "," * 40_000_000, ""), "16384 columns"
    yield ("fit -o a.toml --rays {}", RAYS + ",measured_500\n" + "2,1,30,1,25,1\n" * 3_000_000, ""), "10000"
    yield ("scene --epw {}", 101_000_000, ""), "limit of 100 MB"
    yield ("scene --epw {}", files.epw(0) + "1,1,1,1\n" * 12_000_000, ""), "at most 2000000"
    yield ("scene --grade {}", files.cube(257, 1), ""), "2 to 256"
    yield ("scene --grade {}", files.cube(256, 1), ""), "ends after 1 rows"
    yield ("scene --grade {}", 599_000_000, ""), "line is longer"
    yield (PICTURE, files.png(100_000, 100_000, 1), ""), "at most 134217728"
    yield (PICTURE, files.png(16384, 8192, 1), ""), "damaged"
    yield (PICTURE, files.jpeg_head(65000, 65000), ""), "at most 134217728"
    yield (PICTURE, files.jpeg_head(16384, 8192), ""), "damaged"
    yield ("scene --terrain {}", files.tiff_head(100_000), ""), "2 to 8192"
    yield ("scene --terrain {}", files.tiff_head(8192), ""), "damaged"
    yield ("diff {} {}", files.exr_head(100_000, 100_000), ".exr"), "damaged"
    yield ("diff {} {}", files.exr_head(16384, 8192), ".exr"), "damaged"
    yield ("diff {} {}", "PF\n99999 99999\n-1\n", ".pfm"), "at most 134217728"
    yield (MODEL, 1_000_000_001, ""), "limit of 1000 MB"
    yield (MODEL, files.glb(10_000_001), ""), "at most 10000000"
    yield (MODEL, files.glb(1, [{"mesh": 0}] * 250_001), ""), "at most 250000"
    chain: list[files.Json] = [{"children": [i + 1]} for i in range(100_000)]
    yield (MODEL, files.glb(1, [*chain, {}]), ""), "256 deep"
    yield (MODEL, '{"a": ' + "[" * 10_000_000, ""), "64 deep"
    yield (MODEL, '{"a": [' + "[]," * 60_000_000, ""), "8000000 values"


def daylight_study(hours: int) -> Job:
    start, end = (f"{files.FIRST_HOUR + timedelta(hours=hour):%FT%R}Z" for hour in (1, hours))
    return (
        f"light --sky gradient --backend cpu --epw {{}} --from {start} --to {end} --step 1h",
        files.epw(hours),
        "",
    )


CPU = "--backend cpu --quality low --threads 1"
GROWTH: dict[str, tuple[int, Callable[[int], Job]]] = {
    "Pixels of `render`": (1_000_000, lambda n: (f"render {CPU} --size 2000x{n // 2000} -o a.png", "", "")),
    "Pixels of a PNG": (3_000_000, lambda n: (PICTURE, files.png(2000, n // 2000, n // 2000), "")),
    "Triangles read": (1_000_000, lambda n: (MODEL, files.glb(n), "")),
    "Nodes of a glTF": (25_000, lambda n: (MODEL, files.glb(1, [{"mesh": 0}] * n), "")),
    "Rows of `almanac`": (20_000, lambda n: (ALMANAC, SITES + "\n" + "2026-01-01T10:00,1,1,1\n" * n, "")),
    "Rows of `probe`": (
        50_000,
        lambda n: (f"probe {CPU} --rays {{}}", RAYS + "\n" + "2,1,30,1,25\n" * n, ""),
    ),
    "Rows of a `.cube`": (
        1_000_000,
        lambda n: ("scene --grade {}", files.cube(side := round(n ** (1 / 3)), side**3), ""),
    ),
    "Rows of an EPW file": (50_000, lambda n: ("scene --epw {}", files.epw(n), "")),
    "Hours of `light --epw`": (500, daylight_study),
    "Frames of 64x36": (
        100,
        lambda n: (f"sequence {CPU} --size 64x36 --from 0 --to 1 --frames {n} -o #.png", "", ""),
    ),
    "Keyframes": (25, lambda n: (SCENE, files.keyframes(n), "")),
}


def run(program: Path, job: Job, most_seconds: int) -> tuple[int, float, str]:
    """Its status, CPU-seconds and messages."""

    def cap() -> None:
        resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))
        resource.setrlimit(resource.RLIMIT_CPU, (most_seconds, most_seconds))

    command, content, extension = job
    with TemporaryDirectory() as folder:
        file = Path(folder, "input" + extension)
        file.write_bytes(
            b"" if isinstance(content, int) else content.encode() if isinstance(content, str) else content
        )
        if isinstance(content, int):
            os.truncate(file, content)
        words = [str(program), *command.replace("{}", file.name).split()]
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        result = subprocess.run(
            words, cwd=folder, preexec_fn=cap, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=False
        )
    seconds = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
    return result.returncode, seconds, result.stderr.decode(errors="replace")


def main() -> int:
    program = Path(sys.argv[1]).resolve()
    faults = []
    times = []
    for job, words in refusals():
        status, seconds, message = run(program, job, 10)
        times.append(seconds)
        if status != 2 or words not in message:
            faults.append(f"{job[0]}: status {status}, and not 2 with '{words}': {message}")
    print(f"The slowest of {len(times)} refusals takes {max(times):.1f} s.\n")
    print("| Input | Count | Its time | Ten times as many | Ratio |\n|---|---|---|---|---|")
    for name, (count, job_of) in GROWTH.items():
        small, large = (run(program, job_of(n), 100) for n in (count, 10 * count))
        faults += [f"{name}: {message}" for status, _, message in (small, large) if status != 0]
        print(f"| {name} | {count:,} | {small[1]:.2f} | {large[1]:.2f} | {large[1] / small[1]:.1f} |")
    print(*faults, sep="\n", file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
