# What building and packing for each system needs. Other scripts source this file, from the project's folder.

source scripts/packages.sh

TARGET_DIR=${CARGO_TARGET_DIR:-target}
[[ $TARGET_DIR == /* ]] || TARGET_DIR=$PWD/$TARGET_DIR
WINDOWS=x86_64-pc-windows-gnu
WEB=wasm32-unknown-unknown

add_target() {
    [[ -d $(rustc --print target-libdir --target "$1") ]] || rustup target add "$1" || use_standard_library_source
}

# Where rustup cannot add a target, Cargo compiles the standard library too, from conda-forge's copy of its source.
use_standard_library_source() {
    local version prefix
    version=$(rustc --version | cut -d' ' -f2)
    prefix=$TARGET_DIR/rust-src-$version
    if ! [[ -d $prefix ]] && ! micromamba create --yes --quiet --no-deps -p "$prefix" -c conda-forge "rust-src=$version"; then
        echo "Install Rust with rustup, which can add targets, or install micromamba." >&2
        return 1
    fi
    export RUSTC_BOOTSTRAP=1 CARGO_UNSTABLE_BUILD_STD=std,panic_abort
    export __CARGO_TESTS_ONLY_SRC_ROOT=$prefix/lib/rustlib/src/rust/library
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
}

# copy_licences TARGET FOLDER. The Blender extension takes its copy from dist.
copy_licences() {
    mkdir -p dist "$2"
    scripts/licences "$1" >dist/THIRD-PARTY.txt
    cp LICENSE-APACHE LICENSE-MIT dist/THIRD-PARTY.txt "$2"
}

# copy_documents TARGET FOLDER: what every download holds beside its program.
copy_documents() {
    copy_licences "$1" "$2/licences"
    mkdir -p "$2/samples"
    cp data/*.x data/knight*.png data/knight_walk.json "$2/samples"
    cp -R docs "$2"
}
