"""The `ml-playground` command: `streamlit run app.py`, from anywhere, with the same flags."""

from pathlib import Path
from typing import Any

import click
from streamlit.web import bootstrap, cli

from .classroom import Classroom  # relative: once installed, `ui` is not yet on the path

_APP = Path(__file__).parent.parent / "app.py"


@click.command()
@click.option("--classroom", is_flag=True, help="Let anyone on the local network use the app.")
@cli.configurator_options
def main(classroom: bool, **flags: Any) -> None:
    """Serve ML Playground, by default to this computer alone. The other flags are Streamlit's."""
    if classroom:
        room = Classroom.find(flags["server_address"])
        flags |= room.flags(flags["browser_serverAddress"], flags["server_allowedHosts"])
        # In place of Streamlit's greeting, which comes once a free port has been found.
        bootstrap._print_url = lambda is_running_hello: room.announce()
    click.get_current_context().invoke(cli.main_run, target=str(_APP), **flags)


if __name__ == "__main__":
    main()
