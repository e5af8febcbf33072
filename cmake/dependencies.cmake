# The libraries that the engine links.
find_package(Threads REQUIRED)
find_package(TBB REQUIRED)
find_package(fmt REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(KTOUR_GMP REQUIRED IMPORTED_TARGET gmpxx gmp)
pkg_check_modules(KTOUR_ZSTD REQUIRED IMPORTED_TARGET libzstd)
pkg_check_modules(KTOUR_XXHASH REQUIRED IMPORTED_TARGET libxxhash)
