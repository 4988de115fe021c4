"""The one component that shows every chart."""
