"""The `ml-playground` command: `streamlit run app.py`, from anywhere, with the same flags."""

import sys
from pathlib import Path

from streamlit.web import cli


def main() -> None:
    app = Path(__file__).parent.parent / "app.py"
    cli.main(["run", str(app), *sys.argv[1:]], prog_name="streamlit")
