"""From source files in any language to a command that runs them."""
