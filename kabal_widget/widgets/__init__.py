"""The anywidget models. docs/architecture.md follows a click through them."""
