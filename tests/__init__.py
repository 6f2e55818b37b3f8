"""The tests are a package, so that they are found before the "tests" that crapssim installs."""
