//! Links the optimised program for Linux with the code of short commands in one place. See `scripts/order-code`.

use std::env;

const SCRIPT: &str = "packaging/linux/code-order.ld";

fn main() {
    println!("cargo::rerun-if-changed={SCRIPT}");
    let setting = |name: &str| env::var(name).unwrap_or_default();
    // mold and gold refuse such a script.
    let may_choose_linker = !setting("RUSTC_LINKER").is_empty() || setting("CARGO_ENCODED_RUSTFLAGS").contains("link");
    if setting("CARGO_CFG_TARGET_OS") == "linux" && setting("OPT_LEVEL") != "0" && !may_choose_linker {
        println!("cargo::rustc-link-arg-bin=xplay=-T{}/{SCRIPT}", setting("CARGO_MANIFEST_DIR"));
    }
}
