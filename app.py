"""ML Playground. Start it with `streamlit run app.py`."""

import streamlit as st

from pages import PAGES
from ui import server, shell


def main() -> None:
    shell.run(PAGES)


# A callable, not a script: beside a folder named `pages`, Streamlit would skip a plain script
# on the first deep link after a start.
app = st.App(
    main,
    routes=server.routes(PAGES),
    lifespan=server.warm_up(PAGES),
    on_script_error=shell.apologise,
)
