"""Pure functions behind every page. Nothing here knows Streamlit or Plotly."""
