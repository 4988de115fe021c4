"""The visitor's own table."""

import streamlit as st

from ui import my_data
from ui.prose import Prose
from ui.site import Links


def show(prose: Prose, links: Links) -> None:
    my_data.uploader()
    if table := my_data.mine().table:
        st.dataframe(table.frame.head(200))
