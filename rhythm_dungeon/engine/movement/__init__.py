"""These modules decide where enemies want to step, and which of them gets each tile."""
