"""The anywidget models. docs/contribute/architecture.md follows a click through them."""
