//! `bindgen PROGRAM.wasm FOLDER` writes the module that a page imports.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, program, folder] = &std::env::args_os().collect::<Vec<_>>()[..] else {
        return Err("usage: bindgen PROGRAM.wasm FOLDER".into());
    };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(program).web(true)?.remove_name_section(true).generate(folder)?;
    Ok(())
}
