"""Simulated learners on real Streamlit connections."""
