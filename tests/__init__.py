"""A package, so that it wins over the top-level "tests" that crapssim installs."""
