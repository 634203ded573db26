# Cross-compiles with the packages of `scripts/install-deps cross`.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_C_COMPILER aarch64-linux-gnu-gcc)
set(CMAKE_CXX_COMPILER aarch64-linux-gnu-g++)
set(CMAKE_CROSSCOMPILING_EMULATOR
    qemu-aarch64 -L /usr/aarch64-linux-gnu -E LD_LIBRARY_PATH=/usr/aarch64-linux-gnu/lib)

# These are only headers, so the build machine's packages serve.
set(packages /usr/lib/${CMAKE_HOST_SYSTEM_PROCESSOR}-linux-gnu/cmake)
file(GLOB boost ${packages}/Boost-*)
set(Boost_DIR ${boost} CACHE PATH "")
set(fmt_DIR ${packages}/fmt CACHE PATH "")
