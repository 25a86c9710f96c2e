"""Installs a wheel, and then this repository by its git URL, and uses each from outside it."""

import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import httpx

ROOT = Path(__file__).resolve().parent.parent
ADVENTURES = sorted(path.stem for path in ROOT.glob("src/*/rulesets/*/adventures/*.toml"))


def run(*command: str | Path, cwd: Path) -> str:
    return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout


def use(program: Path, folder: Path) -> None:
    folder.mkdir()
    for adventure in ADVENTURES:
        fight = json.loads(run(program, "fight", adventure, "--seed", "1", "--json", cwd=folder))
        assert fight["winner"], adventure
        print(f"  {adventure}: {fight['winner']} won in {fight['rounds']} rounds")
    command = [program, "serve", ADVENTURES[0], "--port", "0", "--save", "game.db", "--json"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            visit(json.loads(server.stdout.readline()))
        finally:
            server.terminate()


def visit(links: dict[str, str]) -> None:
    token = {"Authorization": f"Bearer {links['gm_token']}"}
    with httpx.Client(
        base_url=links["base_url"], headers=token, follow_redirects=True, trust_env=False
    ) as client:
        page = client.get(links["gm_url"]).raise_for_status().text
        parts = re.findall(r'(?:src|href)="(/[^"]+\.(?:js|css))"', page)
        assert parts
        for part in parts:
            client.get(part).raise_for_status()
        assert client.post("/api/commands", json={"line": "round"}).json()["state"]["round"] == 1
    print("  the browser table served its page and took a command")


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        home = Path(scratch)
        run(sys.executable, "-m", "build", "--quiet", "--outdir", home, ROOT, cwd=home)
        run(sys.executable, "-m", "venv", "env", cwd=home)
        install = [home / "env/bin/pip", "install", "--quiet"]
        print("From a wheel:")
        run(*install, *home.glob("*.whl"), cwd=home)
        use(home / "env/bin/rulewright", home / "wheel")
        print("From a git URL:")
        run(*install, "--force-reinstall", "--no-deps", f"git+{ROOT.as_uri()}", cwd=home)
        use(home / "env/bin/rulewright", home / "git")


if __name__ == "__main__":
    main()
