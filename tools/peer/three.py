"""Draws a toon turntable with three.js in headless Chromium, and measures it. Linux only."""

import contextlib
import json
import os
import shutil
import signal
import statistics
import struct
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from dataclasses import dataclass
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "celwright"
THREE, THREE_VRM = "0.188.0", "3.5.5"
TIMEOUT_S = 600
# The stage of `celwright bench`. The light is in camera space and points at the sun.
STAGE = {"fov": 30, "fill": 0.9, "fps": 30, "light": [-0.6, 0.6, 0.6], "background": [0.8, 0.8, 0.8],
         "shade": 0.4, "shadow_map": 2048}

Json = dict[str, Any]


@dataclass
class Meter:
    """The memory of one process and all that it starts."""

    leader: int = -1
    peak_mib: float = 0.0

    def sample(self) -> None:
        private, shared = 0, 0
        for pid in filter(str.isdigit, os.listdir("/proc")):
            with contextlib.suppress(OSError):  # A process may end at any moment.
                if os.getsid(int(pid)) == self.leader:
                    resident, mapped = map(int, Path(f"/proc/{pid}/statm").read_text().split()[1:3])
                    private, shared = private + resident - mapped, max(shared, mapped)
        self.peak_mib = max(self.peak_mib, (private + shared) * os.sysconf("SC_PAGE_SIZE") / 2**20)


def need(program: str) -> str:
    return shutil.which(program) or sys.exit(f"{program} is not on PATH")


def vrm_version(model: Path) -> int | None:
    data = model.read_bytes()
    if data.startswith(b"glTF"):
        data = data[20:20 + struct.unpack_from("<I", data, 12)[0]]
    extensions = json.loads(data).get("extensions", {})
    return 1 if "VRMC_vrm" in extensions else 0 if "VRM" in extensions else None


def node_modules() -> Path:
    prefix = CACHE / f"three-{THREE}-vrm-{THREE_VRM}"
    if not (prefix / "installed").exists():
        subprocess.run([need("npm"), "install", "--prefix", prefix, "--no-package-lock", "--ignore-scripts",
                        "--no-audit", "--no-fund", f"three@{THREE}", f"@pixiv/three-vrm@{THREE_VRM}"],
                       check=True, stdout=sys.stderr)
        (prefix / "installed").touch()
    return prefix / "node_modules"


@contextlib.contextmanager
def browser(job: Json) -> Iterator[list[str]]:
    """Serve the page, the libraries and the model on loopback, and yield the browser's command."""
    roots = {"page": HERE, "lib": node_modules(), "model": Path(job["model"]).parent}

    class Handler(SimpleHTTPRequestHandler):
        def translate_path(self, path: str) -> str:
            root, _, rest = path.lstrip("/").partition("/")
            self.directory = str(roots.get(root, HERE))
            return super().translate_path(rest)

        def do_POST(self) -> None:
            body = self.rfile.read(int(self.headers["Content-Length"]))
            verb, _, frame = self.path.lstrip("/").partition("/")
            if verb == "frame":
                Path(job["out"], f"frame-{int(frame):04}.png").write_bytes(body)
            elif verb == "report":
                draft = Path(job["report"] + ".part")
                draft.write_bytes(body)
                draft.rename(job["report"])
            self.send_response(200)
            self.end_headers()
            self.wfile.write(json.dumps(job if verb == "job" else None).encode())

        def log_message(self, format: str, *args: Any) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield [need(os.environ.get("CHROMIUM", "chromium")), "--headless", "--no-first-run", "--disable-quic",
               "--disable-background-networking", "--disable-component-update", "--disable-sync",
               "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server",
               "--enable-gpu", "--ignore-gpu-blocklist", "--enable-unsafe-swiftshader",
               "--disable-gpu-compositing", "--disable-gpu-watchdog", "--use-angle=gl",
               f"--user-data-dir={Path(job['report']).with_name('profile')}",
               *(["--no-sandbox"] if os.geteuid() == 0 else []),
               f"http://127.0.0.1:{server.server_port}/page/three.html"]
        server.shutdown()


def measure(job: Json) -> Json:
    """Run the browser until it has written its report, then end it."""
    meter, out, report_file = Meter(), Path(job["out"]), Path(job["report"])
    with browser(job) as command, (out / "peer.log").open("w") as log:
        start = time.time()
        process = subprocess.Popen(command, stdout=log, stderr=log, start_new_session=True,
                                   env=os.environ | {"TMPDIR": str(report_file.parent)})
        meter.leader = process.pid
        try:
            while process.poll() is None and not report_file.exists() and time.time() - start < TIMEOUT_S:
                time.sleep(0.1)
                meter.sample()
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()
    report: Json = json.loads(report_file.read_text()) if report_file.exists() else {"error": "ended or timed out"}
    if "error" in report:
        sys.exit(f"three.js: {report['error']} \n{(out / 'peer.log').read_text()}")

    def written(frame: int) -> float:
        return round((out / f"frame-{frame:04}.png").stat().st_mtime - start, 2)

    return {"version": report["version"], "renderer": report["renderer"], "first_image_s": written(0),
            "frame_ms": statistics.median(report["frame_ms"][1:]), "sequence_s": written(job["frames"] - 1),
            "peak_mib": meter.peak_mib}


def run(model: Path, size: tuple[int, int], frames: int, out: Path) -> Json:
    """Draw one turn of the model into `out`, and return the times and the peak memory."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        job = {"model": str(model.absolute()), "vrm": vrm_version(model), "size": size, "frames": frames,
               "out": str(out), "report": f"{scratch}/report.json"}
        return measure(STAGE | job)
