"""The workbench, which F1 opens, shows what each enemy is thinking and tunes its settings."""
