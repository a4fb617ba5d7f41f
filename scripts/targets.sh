# What building for Windows and for the web needs. Other scripts source this file, from the project's folder.

source scripts/packages.sh

TARGET_DIR=$(realpath -m "${CARGO_TARGET_DIR:-target}")
WINDOWS=x86_64-pc-windows-gnu
WEB=wasm32-unknown-unknown

# Where Rust did not come from rustup, the target's standard library must be there already.
add_target() {
    [[ -d $(rustc --print target-libdir --target "$1") ]] || rustup target add "$1"
}

prepare_windows() {
    install_missing gcc-mingw-w64-x86-64-win32
    add_target $WINDOWS
}

# The FBX reader is C. It takes its mathematics and strings from wasi-libc, and its memory from the program.
prepare_web() {
    install_missing clang llvm wasi-libc
    add_target $WEB
    export CC_wasm32_unknown_unknown=clang AR_wasm32_unknown_unknown=llvm-ar
    export CFLAGS_wasm32_unknown_unknown="-isystem /usr/include/wasm32-wasi -D__wasi__ -O1 -DNDEBUG \
        -DUFBX_NO_STDIO -DUFBX_EXTERNAL_MALLOC"
    export CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS="-C target-feature=+simd128 \
        -C link-arg=/usr/lib/wasm32-wasi/libc.a"
}
