"""Several test files share these fixtures, fakes and independent checkers."""
